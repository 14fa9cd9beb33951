"""`play`: one game against the program."""

import random
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tournament.domain.errors import BadInput, Conflict

from ..groups import PLAY, root
from ..output import complain, draw, say
from ..wording import reader, t, worded

if TYPE_CHECKING:
    from tournament.service.play.warm_up import WarmUp


@root.command(panel=PLAY)
def play(
    rules: Annotated[str, Option(metavar="PRESET_OR_FILE", help="See `rules list`.")] = "classic",
) -> None:
    """Play one game against the program, and see its review. Nothing is stored.

    Example: mastermind play --rules original
    """
    from rich.text import Text

    from tournament.domain.settings import resolve
    from tournament.service.play.warm_up import WarmUp
    from tournament.service.tournaments.presets import settings_in

    from ..views.boards import key, pegs
    from ..views.progress import habit
    from ..views.reviews import reviews

    chosen = resolve({}, settings_in(rules))
    game = WarmUp(chosen, t("Player"), reader(), random.SystemRandom())
    example = "".join(
        colour.letter for colour in (chosen.palette.colours * chosen.pegs)[: chosen.pegs]
    )
    say(
        t(
            "The computer has hidden a code of {pegs} pegs. Type a guess, such as {example}, or "
            "`quit`.",
            pegs=chosen.pegs,
            example=example,
        )
    )
    draw(key(chosen))
    say(f"{t('Black: right colour, right place')}. {t('White: right colour, wrong place')}.")
    _play_out(game, chosen.max_guesses)
    view = game.view()
    if view.review is None:
        draw(Text.assemble(t("The code was:"), " ", pegs(game.code, chosen)))
        return
    draw("", *reviews([view.review], chosen))
    if view.habit:
        draw("", *habit(view.habit))


def _play_out(game: "WarmUp", most: int) -> None:
    from ..views.boards import row_line

    while (view := game.view()).review is None:
        try:
            line = input(t("Guess {row} of {last}:", row=len(view.game.rows) + 1, last=most) + " ")
        except (EOFError, KeyboardInterrupt):
            say()
            return
        if line.strip().lower() in ("quit", "exit"):
            return
        try:
            if line.strip():
                game.guess(line)
                rows = game.view().game.rows
                draw(row_line(len(rows), rows[-1], view.rules))
        except (BadInput, Conflict) as refusal:
            complain(worded(refusal))
