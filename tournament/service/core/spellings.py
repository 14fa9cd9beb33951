"""How clubs and categories are written throughout a tournament, or throughout its festival."""

from contextlib import suppress

from tournament.domain.errors import StorageFault
from tournament.domain.people import Details, Spelling
from tournament.projections import members
from tournament.store import entry_details
from tournament.store.entry_details import UNSEALED
from tournament.store.log import Log
from tournament.store.transaction import Transaction


def spelling_in(transaction: Transaction, tournament: int) -> Spelling:
    """It takes no lock, and does without a log that cannot be read."""
    sections, categories = {tournament}, []
    if festival := members.festival_of(transaction, tournament):
        sections = members.stored(transaction, festival.id)
        with suppress(StorageFault):
            taken = Log(transaction, festival.id, festival.slug).series.members.values()
            categories = [category for each in taken for category in each]
    entries: list[Details] = []
    for section in sections:
        with suppress(StorageFault):
            entries += _present(transaction, section)
    return Spelling(entries, categories)


def _present(transaction: Transaction, tournament: int) -> list[Details]:
    """The log is read only if an entry has been edited."""
    sealed = entry_details.of(transaction, tournament)
    if len(sealed) > len({each.entrant for each in sealed}):
        digests = Log(transaction, tournament, "").field.details
        sealed = [each for each in sealed if each.digest == digests.get(each.entrant, UNSEALED)]
    return [each.details for each in sealed]
