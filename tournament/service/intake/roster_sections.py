"""Which section of a festival each row of a roster goes to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from tournament.domain.series.series import section_for
from tournament.messages import Message, Way, command
from tournament.service.intake.faults import Faults
from tournament.service.intake.reading import Reading
from tournament.service.presentation.combined_wording import notes_on_clubs
from tournament.service.series.sections import (
    Entered,
    enter_sections,
    entries_by_player,
    require_sections,
)
from tournament.service.transaction.gathering import Gathering, gathering
from tournament.service.transaction.unit_of_work import Session, UnitOfWork
from tournament.store import register
from tournament.store.register import Player


def admission(
    work: UnitOfWork, festival: str, without_category: Iterable[str]
) -> Callable[[Player], None]:
    """A check for each row, so that one which fits no section is told of with the other bad rows.

    A row with no category is let by if its name is registered, as the register may have one.
    """
    day = gathering(work, festival, "festival")
    require_sections(day)
    known = register.called(work.transaction, without_category)

    def admit(player: Player) -> None:
        if player.details.category or register.key_of(player.name or "") not in known:
            section_for(player.details.category, day.categories)

    return admit


def send_to_sections(
    session: Session,
    day: Gathering,
    rows: Mapping[int, Player],
    registered: Mapping[int, Player],
    reading: Reading,
) -> tuple[Entered, list[Message]]:
    """Enter each row's registered player, and give notes. One who has an entry is left as they are.

    A new entry has the row's details, since the register's may be last year's.
    """
    entered, faults, notes = entries_by_player(day), Faults(reading), []
    sent: dict[str, dict[int, Player]] = defaultdict(dict)
    for row, player in registered.items():
        with faults.at(row):
            details = player.details.edited(*rows[row].details)
            if player.id not in entered:
                section = section_for(details.category, day.categories)
                sent[section][player.id] = player._replace(details=details)
            elif rows[row].details.category:
                ledger, entrant = entered[player.id]
                if section_for(details.category, day.categories) != ledger.slug:
                    notes.append(_stays(row, ledger.names(entrant), ledger.slug, day.slug))
    faults.refuse_if_any()
    done = enter_sections(
        session, {slug: list(sent[slug].values()) for slug in day.categories if sent[slug]}
    )
    clubs = [ledger.names.details(entrant).club for ledger, entrant in day.entries()]
    return done, [*notes, *notes_on_clubs(list(filter(None, clubs)))]


def _stays(row: int, name: str, section: str, festival: str) -> Message:
    return Message(
        "Row {row}: {name} is already in {section}, and stays there.",
        Way("To change sections, use {how}.", command("festivals.move")),
        row=row,
        name=name,
        section=section,
        slug=festival,
    )
