"""Use cases: creating a tournament, its rules, and its end."""

import uuid
from pathlib import Path
from typing import Annotated, Any

from tournament.domain import events
from tournament.domain.draw import entries, rounds
from tournament.domain.draw.field import Field
from tournament.domain.events import Fact
from tournament.domain.occasion import Occasion
from tournament.domain.play.summary import count_matches
from tournament.domain.rules import Rules
from tournament.domain.settings import resolve
from tournament.domain.standings.prize_options import PrizeOptions, set_prizes
from tournament.domain.standings.table import winners
from tournament.domain.text import tidy
from tournament.messages import Label
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.access.staleness import require_unchanged
from tournament.service.core.competition import heading_of, series_holding
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.hashes import public_hash
from tournament.service.core.receipts.next_step import advice, next_step
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt, TournamentView
from tournament.service.core.references import parse
from tournament.service.core.slugs import claim, slug_for
from tournament.service.core.unit_of_work import optional_reason
from tournament.service.tournaments.availability import Availability
from tournament.service.tournaments.entrants import entrant_views
from tournament.service.tournaments.entries import Entries
from tournament.service.tournaments.presets import preset_for
from tournament.service.tournaments.rulings import Rulings


class Tournaments(Entries, Availability, Rulings):
    @writes(DIRECTOR)
    def create(
        self,
        /,
        slug: str | None = None,
        *,
        name: str | None = None,
        rules: str | Path | None = None,
        date: str | None = None,
        venue: str | None = None,
        arbiter: str | None = None,
        **settings: Annotated[Any, Rules, PrizeOptions],
    ) -> Receipt:
        """Create a tournament. Settings, such as `max_guesses`, override the preset in `rules`.

        Without a `slug`, one is made from the name.
        """
        prizes = set_prizes(Field(), PrizeOptions.taken_from(settings))
        resolved = resolve(settings, preset_for(self._session, rules))
        created = events.TournamentCreated(str(uuid.uuid4()), _title(name), resolved)
        occasion = _occasion_set(Occasion(), date, venue, arbiter)
        choose = slug_for(slug, created.name, "tournament")
        with self._session.writing(create=True) as work:
            slug = choose(work)
            claim(work, slug, "tournament", created.uuid)
            with self._session.within(work).changing(slug) as stream:
                return record(stream, [Fact(None, created), *occasion, *prizes])

    @writes(DIRECTOR, within="slug")
    def amend(
        self,
        /,
        slug: str,
        *,
        name: str | None = None,
        rules: str | Path | None = None,
        date: str | None = None,
        venue: str | None = None,
        arbiter: str | None = None,
        reason: str | None = None,
        **settings: Annotated[Any, Rules, PrizeOptions],
    ) -> Receipt:
        """Change the settings. The start fixes all but the rounds, top cut, boards and tables."""
        preset = preset_for(self._session, rules)
        options = PrizeOptions.taken_from(settings)
        with self._session.changing(slug) as stream:
            state = stream.state
            title = state.field.name if name is None else _title(name)
            amended = resolve(settings, preset, state.rules)
            facts = entries.amend(state, title, amended, optional_reason(reason))
            facts += _occasion_set(state.field.occasion, date, venue, arbiter)
            facts += set_prizes(state.field, options)
            return record(stream, facts)

    @writes(DIRECTOR, within="slug", slow=True)
    def finish(self, slug: str, *, now: bool = False, reason: str | None = None) -> Receipt:
        """End a tournament early, or an arena. Its matches in play end first, unless `now`."""
        with self._session.changing(slug) as stream:
            facts = rounds.finish(stream.state, optional_reason(reason), now=now)
            return record(stream, facts)

    @writes(DIRECTOR, within="slug")
    def cancel(self, slug: str, *, reason: str | None = None) -> Receipt:
        """Take a tournament out of the lists, the pages, careers and the ladder. Its log stays."""
        with self._session.changing(slug) as stream:
            cancelled = events.TournamentCancelled(optional_reason(reason))
            return record(stream, [Fact(None, cancelled)])

    @writes(DIRECTOR, within="slug")
    def reopen(self, slug: str, *, reason: str | None = None) -> Receipt:
        """Undo `cancel`, or else `finish`."""
        with self._session.changing(slug, even_if_cancelled=True) as stream:
            unfinished = stream.before(lambda field: field.finished_early)
            facts = rounds.reopen(stream.state, unfinished, optional_reason(reason))
            return record(stream, facts)

    def require_unchanged(self, slug_or_match: str, expected_seq: int) -> None:
        """Refuse if the match, or the tournament's draw or field, has changed since that event.

        In a batch, that holds for the writes that follow it.
        """
        slug, match, _ = parse(slug_or_match, most=1)
        with self._session.viewing(slug) as stream:
            require_unchanged(stream, match, expected_seq, self._session.signature.actor)

    def rules(self, slug: str) -> Rules:
        """`slug` may also be a match or a game."""
        with self._session.viewing(slug.partition("/")[0]) as stream:
            return stream.state.rules

    @reads(within="slug")
    def show(self, slug: str) -> TournamentView:
        with self._session.viewing(slug) as stream:
            return tournament_view(stream)

    @reads()
    def all(self, *, cancelled_too: bool = False) -> list[TournamentView]:
        with self._session.reading() as work:
            listed = (each for each in work.every_stream() if cancelled_too or not each.cancelled)
            return list(map(tournament_view, listed))


def _occasion_set(
    old: Occasion, date: str | None, venue: str | None, arbiter: str | None
) -> list[Fact]:
    new = old.edited(date, venue, arbiter)
    return [] if new == old else [Fact(None, events.OccasionSet(new))]


def _title(name: str | None) -> str | None:
    return tidy(name, Label("what was typed", "tournament's name")) if name else None


def tournament_view(stream: EventStream) -> TournamentView:
    rules, field, names = stream.state.rules, stream.state.field, stream.names
    holding = series_holding(stream)
    matches, finished, _ = count_matches(stream.summaries())
    status, step = stream.status, next_step(stream)
    return TournamentView(
        slug=stream.slug,
        name=stream.title,
        format=rules.format,
        status=status,
        rules=rules,
        entrants=entrant_views(stream, field.entrants),
        round=len(field.rounds) or None,
        matches=matches,
        matches_finished=finished,
        winners=names.each(winners(stream.standings())) if status == "finished" else [],
        next=stream.reader.say(advice(step, stream)),
        seq=stream.head.seq,
        head=public_hash(stream, stream.head),
        next_step=step,
        ending=field.finished_early and status == "running",
        left_out=entrant_views(stream, field.left_out),
        festival=next((each.slug for each in holding if each.kind == "festival"), None),
        seasons=[each.slug for each in holding if each.kind == "season"],
        **heading_of(stream),
    )
