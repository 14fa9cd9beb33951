"""The events that stop and start a whole hall's clocks, found without reading the rest."""

from sqlalchemy import bindparam, literal_column, select

from tournament.domain.events import HallPaused, HallResumed
from tournament.store.chain import Stored
from tournament.store.tables import EventRow, table_of
from tournament.store.transaction import Transaction

_e = table_of(EventRow).c
_OURS = _e.tournament_id == bindparam("tournament")
# Asked for by `seq` alone, which an index covers; otherwise SQLite walks the whole log.
_OF_NO_MATCH = select(_e.seq).where(_OURS, _e.match_number.is_(None)).correlate(None)
_PAUSES = select(*(_e[name] for name in Stored._fields)).where(
    _OURS,
    _e.seq.in_(_OF_NO_MATCH),
    _e.type.in_([literal_column(f"'{kind.__name__}'") for kind in (HallPaused, HallResumed)]),
)


def hall_pauses(transaction: Transaction, tournament: int) -> list[Stored]:
    return sorted(map(Stored._make, transaction.all(_PAUSES, tournament=tournament)))
