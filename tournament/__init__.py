"""Mastermind tournaments on an immutable event log. `Desk` is the way in.

The names are imported on first use, so that `mastermind --help` need not load the database stack.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal, StorageFault
    from tournament.domain.rules import Rules
    from tournament.service.core.receipts.views import Receipt
    from tournament.service.desk import Desk
    from tournament.service.tournaments.rounds import Pairing
    from tournament.web.site.publishing import Sites

__all__ = [
    "BadInput",
    "Conflict",
    "Desk",
    "NotFound",
    "Pairing",
    "Receipt",
    "Refusal",
    "Rules",
    "Sites",
    "StorageFault",
]

_HOMES = {
    "Desk": "service.desk",
    "Pairing": "service.tournaments.rounds",
    "Receipt": "service.core.receipts.views",
    "Rules": "domain.rules",
    "Sites": "web.site.publishing",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'domain.errors')}"), name)
