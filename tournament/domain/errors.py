"""Refusals: what was asked for did not happen, and nothing was written."""

from collections import defaultdict
from collections.abc import Iterable


class Refusal(Exception):
    """A sentence for people, with a stable `code` and `fields` for programs.

    What users typed goes in `fields`, never in the template. The domain knows players and matches
    by number; the service puts names in the fields `player`, `players`, `match` and `matches`.
    """

    def __init__(self, code: str, template: str, /, **fields: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        words = {
            name: listed(value) if isinstance(value, list) else value
            for name, value in self.fields.items()
        }
        return self.template.format_map(defaultdict(lambda: "…", words))


class BadInput(Refusal):
    """It could never be right: an unknown colour, a bad setting, an unreadable file."""


class NotFound(Refusal):
    """No such player, tournament, match or game."""


class Conflict(Refusal):
    """It is not allowed as things stand: a move out of turn, a name already taken."""


class StorageFault(Refusal):
    """The database cannot be used, or does not hold what it should."""


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
