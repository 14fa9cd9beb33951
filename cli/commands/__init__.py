"""Thin commands over the service. None imports the database stack until it runs."""

from collections.abc import Callable
from importlib import import_module

_MODULES = (
    *("moves", "matches", "record", "players", "rules", "tournaments", "rosters", "rulings"),
    *("archives", "rounds", "standings", "reports", "papers", "reviews", "log", "sheets"),
    *("database", "demo", "tokens", "serve", "clocks", "series", "check_in", "publish"),
    *("joining", "play", "finals"),
)
"""Those that a queue waits for come first."""


def load(until: Callable[[], object] = lambda: False) -> None:
    """Add the commands to their groups, a module at a time."""
    for module in _MODULES:
        if not until():
            import_module(f"{__name__}.{module}")
