"""Boards: coloured pegs, each with its letter so that it reads without colour."""

from collections.abc import Iterator, Sequence

from rich.color import Color
from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.domain.play.pegs import Feedback
from tournament.domain.text import counted
from tournament.service.presentation.views import GameView, ReplayView, RowView

from .log import local_time
from .tables import heading, isolated, note


def pegs(row: Sequence[str] | None, rules: Rules) -> Text:
    """A secret row is drawn as question marks."""
    if not row:
        return Text(" ? " * rules.pegs, "dim")
    colours = {colour.name: colour for colour in rules.palette.colours}
    drawn = Text()
    for colour in (colours[name] for name in row):
        red, green, blue = Color.parse(colour.rgb).get_truecolor()
        ink = "#000000" if 3 * red + 6 * green + blue > 1300 else "#ffffff"
        drawn.append(f" {isolated(colour.letter)} ", f"bold {ink} on {colour.rgb}")
    return drawn


def key(rules: Rules) -> Text:
    colours = [
        Text.assemble(pegs([c.name], rules), "" if c.name == c.letter else f" {isolated(c.name)}")
        for c in rules.palette.colours
    ]
    return Text(" ").join(colours)


def marks(black: int, white: int, rules: Rules) -> Text:
    # Outlined and filled dots swap meaning on a dark screen, so letters carry the marks.
    return Text.assemble(
        ("b" * black, "bold"), "w" * white, ("·" * (rules.pegs - black - white), "dim")
    )


def row_line(label: object, row: RowView, rules: Rules, remark: str = "") -> Text:
    remarks = [remark, f"marked {Feedback(*row.placed)}" if row.placed else ""]
    remarks.append("broke a duplicate rule" if row.flagged else "")
    return Text.assemble(
        f"{label!s:>4}  ",
        pegs(row.guess, rules),
        "  ",
        marks(row.black, row.white, rules),
        f"  {Feedback(row.black, row.white)}",
        *((f"  ({text})", "yellow") for text in remarks if text),
    )


def title(game: GameView) -> Text:
    return heading(f"{game.game}: {game.codebreaker} breaks {game.codemaker}'s code")


def code_line(game: GameView, rules: Rules) -> Text:
    return Text.assemble("Code  ", pegs(game.code, rules), ("" if game.code else "  hidden", "dim"))


def outcome(game: GameView) -> str:
    late = f"{game.out_of_time} ran out of time. " if game.out_of_time else ""
    return (
        late
        + {
            "playing": "In play.",
            "cracked": f"Cracked in {counted(game.score or 0, 'guess')}.",
            "uncracked": f"The code held; {game.codebreaker} scores {game.score}.",
            "awarded": f"Awarded; {game.codebreaker} scores {game.score}.",
            "void": "Void; it scores nothing.",
        }[game.status]
    )


def board(game: GameView, rules: Rules, upto: int | None = None) -> Iterator[RenderableType]:
    """`upto` stops at a row, and keeps the rest of the story back."""
    yield title(game)
    if game.reported:
        yield f"{outcome(game)} Entered without its moves."
    else:
        for number, row in enumerate(game.rows[:upto], 1):
            yield row_line(number, row, rules)
        if upto is not None and upto < len(game.rows):
            yield note(f"Shown up to row {upto} of {len(game.rows)}.")
            return
        for number, row in enumerate(game.unscored, len(game.rows) + 1):
            yield row_line(number, row, rules, "unscored")
        yield code_line(game, rules)
        yield outcome(game)
        for row in game.undone:
            yield row_line("", row, rules, "undone")
    for event in game.corrections if isinstance(game, ReplayView) else ():
        reason = f": {event.data['reason']}" if event.data["reason"] else ""
        yield note(f"{event.text} ({event.actor}, {local_time(event.at)}{reason})")
        if event.data.get("was"):
            mended = pegs(event.data.get("guess") or event.data.get("code"), rules)
            yield Text.assemble("Was   ", pegs(event.data["was"], rules), "  now  ", mended)
