"""One file that gives every school's heat the same rules and age groups."""

import uuid
from dataclasses import asdict, replace

from tournament.domain.events import Event, Fact, TournamentCreated
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.rules import OF_THE_HALL, Rules
from tournament.domain.series.events import SeriesCreated, TournamentAdded
from tournament.domain.series.series import Series
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.tournament import Tournament
from tournament.messages import Message
from tournament.service.archives.archived import Archive
from tournament.service.core.competition import Competition, age_groups
from tournament.service.core.event_stream import EventStream, Signature
from tournament.service.core.slugs import free_slug, stem
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.service.series.festivals import Festivals
from tournament.service.series.sections import require_sections
from tournament.service.tournaments.tournaments import Tournaments
from tournament.store.chain import Head, seal


def template_of(model: Competition, signature: Signature) -> Archive:
    """It has no player, date or venue, and none of the settings of one hall."""
    require_sections(model)

    def archive(slug: str, *events: Event) -> Archive:
        log = seal(Head(), (Fact(None, e) for e in events), signature.now(), "template", "desk")
        return Archive(slug, [], list(log), is_a_template=True)

    def heat(stream: EventStream) -> Archive:
        usual = {key: getattr(Rules(), key) for key in OF_THE_HALL}
        rules = replace(stream.state.field.chosen_rules, **usual)
        return archive(stream.slug, TournamentCreated(str(uuid.uuid4()), stream.title, rules))

    heats = list(map(heat, model.tournaments))
    if model.kind == "tournament":
        return heats[0]
    settings = SeriesSettings(model.title, model.settings.best, model.settings.places)
    added = (TournamentAdded(e.uuid, age_groups(e.slug, model.categories[e.slug])) for e in heats)
    created = SeriesCreated(str(uuid.uuid4()), "festival", settings)
    return archive(model.slug, created, *added)._replace(tournaments=heats)


def set_up(
    session: Session, work: UnitOfWork, template: Archive, slug: str | None, name: str | None
) -> list[str]:
    """Gives the slugs of the new event and of its sections."""
    if not name:
        asked = Message(
            "This file sets up a heat. What is your school called? The heat takes its name."
        )
        raise Undecided(
            "which-school", Question(asked, [Answer(Message("Set up the heat"), "name", "")])
        )
    if isinstance(template.state, Tournament):
        return [_heat(session, template, slug, name)]
    assert isinstance(template.state, Series)
    festivals, settings = Festivals(session), template.state.settings
    made = [
        festivals.create(
            slug, name=name, best=settings.best or "all", places=settings.places or None
        ).slug
    ]
    for each in template.tournaments:
        ending = each.slug.removeprefix(f"{template.slug}-")
        made.append(
            _heat(session, each, free_slug(work, f"{stem(made[0])}-{stem(ending, 24)}"), None)
        )
        festivals.add(made[0], made[-1], categories=template.state.members[each.uuid])
    return made


def _heat(session: Session, template: Archive, slug: str | None, name: str | None) -> str:
    assert isinstance(template.state, Tournament)
    field = template.state.field
    made = Tournaments(session).create(slug, name=name or field.name, **asdict(field.chosen_rules))
    return made.tournament
