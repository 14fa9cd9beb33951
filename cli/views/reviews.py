"""A game's review beside its board, and a tournament's statistics."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.messages import Label, Message, Plural
from tournament.service.use_cases.reviews import ReviewView, StatsView

from ..wording import t, worded
from .boards import CODE, marks, pegs, title
from .players import histogram
from .tables import Rows, figure, fixed, heading, isolated, note, right, wrapping

_PEGS = "\0"
"""Holds the place of coloured pegs while a sentence is worded."""
_NOT_SEARCHED = Message(
    "This board is too large to search for the best guess, so skill is not judged."
)


def reviews(views: Sequence[ReviewView], rules: Rules) -> Iterator[RenderableType]:
    for view in views:
        yield from _review(view, rules)
        yield ""
    yield note(t("Skill: 0 learns nothing, 100 is as good as the best guess. Luck: 50 is even."))
    if not views[0].searched:
        yield worded(_NOT_SEARCHED)


def _review(view: ReviewView, rules: Rules) -> Iterator[RenderableType]:
    yield title(view.game, view.codebreaker, view.codemaker)
    yield Rows(
        [
            right(Label("column: of a board", "Row")),
            worded(Label("column", "Guess")),
            worded(Label("column: feedback", "Marks")),
            right(Label("column: codes possible before a guess", "Before")),
            right(Label("column: codes possible after a guess", "After")),
            t("Best guess"),
            right(t("Skill")),
            right(t("Luck")),
        ],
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
    yield Text.assemble(isolated(worded(CODE)), " ", pegs(view.code, rules))
    for number, row in enumerate(view.rows, 1):
        if row.wrong_mark:
            yield t(
                "Row {row} was wrongly marked; the review goes by what the breaker was told.",
                row=number,
            )
        if row.contradicts:
            yield worded(
                Plural(
                    "Row {row} could not be the code, given row {rows}.",
                    "Row {row} could not be the code, given rows {rows}.",
                    count=len(row.contradicts),
                    row=number,
                    rows=list(row.contradicts),
                )
            )
        if row.remaining and row.black < rules.pegs:
            letters = {colour.name: colour.letter for colour in rules.palette.colours}
            codes = " ".join("".join(letters[peg] for peg in code) for code in row.remaining)
            yield t("Left after row {row}: {codes}", row=number, codes=codes)
    yield Text(view.summary, "bold")


def stats(view: StatsView, rules: Rules) -> Iterator[RenderableType]:
    games = Plural("{count:,} game", "{count:,} games", count=view.games)
    yield heading(f"{view.name}: {worded(games)}")
    if not view.games:
        return
    yield Rows(
        [
            wrapping(t("Player")),
            *map(right, (t("Games"), t("Average"), t("Skill"), t("Luck"), t("Wrong marks"))),
            "",
        ],
        (
            [
                *(p.player, p.games, fixed(p.average_guesses, 2) if p.average_guesses else "–"),
                *(figure(p.skill), figure(p.luck), p.wrong_marks),
                t("disqualified") if p.disqualified else None,
            ]
            for p in view.players
        ),
    )
    yield from histogram(view.histogram, view.unsolved)
    yield ""
    if best := view.best_game:
        if best.skill is None:
            named = t("Best-played game: {game}.", game=best.game)
        else:
            named = t("Best-played game: {game}, skill {skill}.", game=best.game, skill=best.skill)
        yield f"{named} {best.summary}"
    if hardest := view.hardest_code:
        before, after = t(
            "Hardest code: {code} by {maker}, which cost {breaker} {score} in {game}.",
            code=_PEGS,
            maker=hardest.codemaker,
            breaker=hardest.codebreaker,
            score=hardest.score,
            game=hardest.game,
        ).split(_PEGS)
        yield Text.assemble(before, pegs(hardest.code, rules), after)
    if not view.searched:
        yield worded(_NOT_SEARCHED)
