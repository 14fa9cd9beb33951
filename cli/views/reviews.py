"""A game's review beside its board, and a tournament's statistics."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.messages import Label, Plural
from tournament.render import labels, review_notes
from tournament.render.luck import Luck, saved_a_game
from tournament.service.play.reviews import ReviewView, StatsView

from ..wording import reader, t, worded
from .boards import CODE, marks, pegs, title
from .players import histogram
from .progress import habit
from .tables import Rows, figure, fixed, heading, isolated, note, right, signed, wrapping

_PEGS = "\0"
"""Holds the place of coloured pegs while a sentence is worded."""


def reviews(views: Sequence[ReviewView], rules: Rules) -> Iterator[RenderableType]:
    for view in views:
        yield from _review(view, rules)
        yield ""
    yield note(worded(review_notes.SKILL))
    if any(Luck(view, rules).is_measured for view in views):
        yield note(worded(review_notes.LUCK))
    if not views[0].searched:
        yield worded(review_notes.NOT_SEARCHED)


def _review(view: ReviewView, rules: Rules) -> Iterator[RenderableType]:
    luck = Luck(view, rules)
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
                figure(row.skill) if view.searched else None,
                _saved(saved) if luck.is_measured else None,
            ]
            for number, (row, saved) in enumerate(zip(view.rows, luck.rows, strict=True), 1)
        ),
    )
    yield Text.assemble(isolated(worded(CODE)), " ", pegs(view.code, rules))
    letters = {colour.name: colour.letter for colour in rules.palette.colours}
    for number in range(1, len(view.rows) + 1):
        yield from map(worded, review_notes.remarks(view, number))
        if left := review_notes.codes_left(view, number):
            codes = " ".join("".join(letters[peg] for peg in code) for code in left)
            yield reader().say(review_notes.LEFT, {"row": number, "codes": codes})
    yield Text(view.summary, "bold")
    if sentence := luck.sentence():
        yield Text(worded(sentence), "bold")


def _saved(guesses: float | None) -> str:
    return signed(guesses or 0) or figure(guesses)


def _average(guesses: float | None) -> str:
    return fixed(guesses, 2) if guesses else "–"


def stats(view: StatsView, rules: Rules) -> Iterator[RenderableType]:
    games = Plural("{count:,} game", "{count:,} games", count=view.games)
    yield heading(f"{view.name}: {worded(games)}")
    if not view.games:
        return
    has_rows = any(p.luck is not None or p.skill is not None for p in view.players)
    yield Rows(
        [
            wrapping(t("Player")),
            *(right(t("Games")), right(t("Average")), right(labels.TIEBREAKS["fair-score"])),
            *map(right, (t("Skill"), t("Luck"), t("Wrong marks"))),
            "",
        ],
        (
            [
                *(p.player, p.games),
                _average(p.average_guesses),
                *(
                    (_average(p.average_fair_score), figure(p.skill), _saved(saved_a_game(p)))
                    if has_rows
                    else [None] * 3
                ),
                p.wrong_marks if has_rows else None,
                t("disqualified") if p.disqualified else None,
            ]
            for p in view.players
        ),
    )
    if has_rows:
        yield note(worded(review_notes.FAIR_AVERAGE))
        yield note(worded(review_notes.AVERAGE_LUCK))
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
    if view.habits:
        yield heading("\n" + t("What to teach next"))
    for each in view.habits:
        yield ""
        yield from habit(each)
    if not view.searched:
        yield worded(review_notes.NOT_SEARCHED)
