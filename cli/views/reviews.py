"""A game's review beside its board, and a tournament's statistics."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.domain.errors import listed
from tournament.domain.text import counted
from tournament.service.use_cases.reviews import ReviewView, StatsView

from .boards import marks, pegs
from .players import histogram
from .tables import Rows, figure, heading, note

_NOT_SEARCHED = "This board is too large to search for the best guess, so skill is not judged."


def reviews(views: Sequence[ReviewView], rules: Rules) -> Iterator[RenderableType]:
    for view in views:
        yield from _review(view, rules)
        yield ""
    yield note("Skill: 0 learns nothing, 100 is as good as the best guess. Luck: 50 is even.")
    if not views[0].searched:
        yield _NOT_SEARCHED


def _review(view: ReviewView, rules: Rules) -> Iterator[RenderableType]:
    yield heading(f"{view.game}: {view.codebreaker} breaks {view.codemaker}'s code")
    yield Rows(
        [">Row", "Guess", "Marks", ">Before", ">After", "Best guess", ">Skill", ">Luck"],
        (
            [
                *(number, pegs(row.guess, rules), marks(row.black, row.white, rules)),
                *(
                    row.codes_before,
                    row.codes_after,
                    (row.best_guess and pegs(row.best_guess, rules)) or None,
                ),
                *(figure(row.skill) if view.searched else None, figure(row.luck)),
            ]
            for number, row in enumerate(view.rows, 1)
        ),
    )
    yield Text.assemble("Code ", pegs(view.code, rules))
    for number, row in enumerate(view.rows, 1):
        if row.wrong_mark:
            yield f"Row {number} was wrongly marked; the review goes by what the breaker was told."
        if row.contradicts:
            rows = "row" if len(row.contradicts) == 1 else "rows"
            yield f"Row {number} could not be the code, given {rows} {listed(row.contradicts)}."
        if row.remaining and row.black < rules.pegs:
            letters = {colour.name: colour.letter for colour in rules.palette.colours}
            codes = " ".join("".join(letters[peg] for peg in code) for code in row.remaining)
            yield f"Left after row {number}: {codes}"
    yield Text(view.summary, "bold")


def stats(view: StatsView, rules: Rules) -> Iterator[RenderableType]:
    yield heading(f"{view.name}: {counted(view.games, 'game')}")
    if not view.games:
        return
    yield Rows(
        ["~Player", ">Games", ">Average", ">Skill", ">Luck", ">Wrong marks"],
        (
            [
                *(p.player, p.games, f"{p.average_guesses:.2f}" if p.average_guesses else "–"),
                *(figure(p.skill), figure(p.luck), p.wrong_marks),
            ]
            for p in view.players
        ),
    )
    yield from histogram(view.histogram, view.unsolved)
    yield ""
    if best := view.best_game:
        skill = "" if best.skill is None else f", skill {best.skill}"
        yield f"Best-played game: {best.game}{skill}. {best.summary}"
    if hardest := view.hardest_code:
        yield Text.assemble(
            "Hardest code: ",
            pegs(hardest.code, rules),
            f" by {hardest.codemaker}, which cost {hardest.codebreaker} {hardest.score} in "
            f"{hardest.game}.",
        )
    if not view.searched:
        yield _NOT_SEARCHED
