"""Boards: coloured pegs, each with its letter so that it reads without colour."""

from collections.abc import Iterator, Sequence

from rich.color import Color
from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.domain.play.pegs import Feedback
from tournament.messages import Label, Listed, Plural, term
from tournament.messages.times import local_time
from tournament.render.luck import Luck
from tournament.service.core.receipts.views import GameView, ReplayView, RowView

from ..wording import digits, t, worded
from .tables import heading, isolated, note

CODE = Label("beside its pegs", "Code")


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
    drawn = []
    for colour in rules.palette.colours:
        name = isolated(worded(term("colour", colour.name)))
        drawn.append(
            pegs([colour.name], rules) + ("" if colour.name == colour.letter else f" {name}")
        )
    return Text(" ").join(drawn)


def marks(black: int, white: int, rules: Rules) -> Text:
    # Outlined and filled dots swap meaning on a dark screen, so letters carry the marks.
    return Text.assemble(
        ("b" * black, "bold"), "w" * white, ("·" * (rules.pegs - black - white), "dim")
    )


def row_line(number: int | None, row: RowView, rules: Rules, remark: str = "") -> Text:
    remarks = [
        remark,
        t("marked {feedback}", feedback=Feedback(*row.placed)) if row.placed else "",
        t("broke a duplicate rule") if row.flagged else "",
    ]
    return Text.assemble(
        f"{worded(number):>4}  ",
        pegs(row.guess, rules),
        "  ",
        marks(row.black, row.white, rules),
        f"  {isolated(worded(Feedback(row.black, row.white)))}",
        *((f"  ({isolated(text)})", "yellow") for text in remarks if text),
    )


def title(game: str, codebreaker: str, codemaker: str) -> Text:
    return heading(
        t(
            "{game}: {breaker} breaks {maker}'s code",
            game=game,
            breaker=codebreaker,
            maker=codemaker,
        )
    )


def _margin(label: Label) -> str:
    """A word in the place of a row's number, so that the pegs after it line up."""
    return isolated(worded(label).ljust(4)) + "  "


def code_line(game: GameView, rules: Rules) -> Text:
    hidden = "" if game.code else "  " + isolated(worded(Label("a code", "hidden")))
    return Text.assemble(_margin(CODE), pegs(game.code, rules), (hidden, "dim"))


def outcome(game: GameView) -> str:
    if game.out_of_time:
        return t("{player} ran out of time.", player=game.out_of_time) + " " + _status(game)
    return _status(game)


def _status(game: GameView) -> str:
    scored = {"player": game.codebreaker, "score": game.score}
    match game.status:
        case "playing":
            return t("In play.")
        case "cracked":
            return worded(
                Plural(
                    "Cracked in {count} guess.",
                    "Cracked in {count} guesses.",
                    count=game.score or 0,
                )
            )
        case "uncracked":
            return t("The code held; {player} scores {score}.", **scored)
        case "awarded":
            return t("Awarded; {player} scores {score}.", **scored)
    return t("Void; it scores nothing.")


def board(game: GameView, rules: Rules, upto: int | None = None) -> Iterator[RenderableType]:
    """`upto` stops at that row, without giving away the code or the outcome."""
    yield title(game.game, game.codebreaker, game.codemaker)
    if game.reported:
        yield outcome(game) + " " + t("Entered without its moves.")
    else:
        for number, row in enumerate(game.rows[:upto], 1):
            yield row_line(number, row, rules)
        if upto is not None and upto < len(game.rows):
            yield note(t("Shown up to row {row} of {rows}.", row=upto, rows=len(game.rows)))
            return
        for number, row in enumerate(game.unscored, len(game.rows) + 1):
            yield row_line(number, row, rules, worded(Label("a row", "unscored")))
        yield code_line(game, rules)
        yield outcome(game)
        luck = Luck(game, rules)
        if (luck.counts or isinstance(game, ReplayView)) and (
            sentence := luck.sentence(brief=True)
        ):
            yield worded(sentence)
        for row in game.undone:
            yield row_line(None, row, rules, worded(Label("a row", "undone")))
    for event in game.corrections if isinstance(game, ReplayView) else ():
        reason = f": {event.reason}" if event.reason else ""
        signature = worded(Listed([event.by, digits(local_time(event.at))], "commas"))
        yield note(f"{event.text} ({signature}{reason})")
        if event.data.get("was"):
            mended = pegs(event.pegs, rules)
            yield Text.assemble(
                _margin(Label("a corrected row", "Was")),
                pegs(event.data["was"], rules),
                "  " + isolated(worded(Label("a corrected row", "now"))) + "  ",
                mended,
            )
