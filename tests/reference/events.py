"""Every type of event, as the log and the feed show it."""

from typing import get_args

from tests.reference.shapes import Shapes, fields_of
from tournament.domain.event_shape import Holds
from tournament.domain.events import EVENT_TYPES, GameEvent, TournamentEvent
from tournament.domain.series.events import SERIES_EVENT_TYPES
from tournament.service.live.feed import FeedEvent

_OPENING = """# Events

`make reference` writes this page from the event classes. It shows them as [the feed](feed.md) and
`log --json` do. A *player* is a label, whose id is in the event's `players`. In [an
archive](files.md#archives) it is an entrant's number, and an event keeps the fields of the version
that it was stored in.

A later release may add types and fields, so pass over those that you do not know.
"""
_SHOWN_AS = {
    Holds.CODE: ("list of colours or null", "Null in the feed, and elsewhere while it is secret."),
    Holds.GUESS: ("list of colours", "Empty where it would give the code away."),
    Holds.SALT: ("text or null", "Null for as long as its pegs are secret."),
    Holds.LUCK: ("integer or null", "Null while the code is secret."),
}
_WHAT_IT_REPLACED = "`was`", "list of colours", "What it replaced. Empty in the feed."


def events():
    shapes = Shapes()
    own = [kind for kind in EVENT_TYPES.values() if issubclass(kind, TournamentEvent)]
    of_a_game = [kind for kind in EVENT_TYPES.values() if issubclass(kind, GameEvent)]
    chapters = {
        "A tournament": own,
        "A match": [kind for kind in EVENT_TYPES.values() if kind not in own + of_a_game],
        "A game": of_a_game,
        "A festival or a season": SERIES_EVENT_TYPES.values(),
    }
    parts = [_OPENING, "## Every event\n", shapes.section(FeedEvent)]
    for title, kinds in chapters.items():
        parts += [f"## {title}\n", *(_section(kind, shapes) for kind in kinds)]
    return "\n".join([*parts, "## Parts\n", *shapes.sections()])


def _section(kind, shapes):
    rows = [_row(*field, shapes) for field in fields_of(kind)]
    rows += [_WHAT_IT_REPLACED] * (kind.__name__ in ("CodeCorrected", "GuessCorrected"))
    return shapes.section(kind, rows, f"Version {kind.VERSION}.")


def _row(name, hint, note, shapes):
    holds = getattr(hint, "__metadata__", [None])[0]
    if holds is Holds.ENTRANTS and name == "sources":
        return f"`{name}`", "list of text", "A player, or such as `Winner of 3`."
    if holds is Holds.ENTRANTS:
        return f"`{name}`", shapes.named(get_args(hint)[0]).replace("integer", "player"), note
    named, secrecy = _SHOWN_AS.get(holds) or (shapes.named(hint), "")
    return f"`{name}`", named, f"{secrecy} {note}".strip()
