"""A finished game, row by row: what was skill, and what was luck."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from tournament.analysis import figures
from tournament.analysis.board import Board
from tournament.analysis.rows import Clue, Rows, mark_number
from tournament.analysis.search import best_guess, total_left
from tournament.domain.play.pegs import Feedback, Row, mark
from tournament.domain.rules import Rules
from tournament.messages import Message, Plural

FEW_CODES = 8
"""The most remaining codes that a judgement lists."""

_EDITION = 1
"""Raise it if the search would find another guess, so that those that are kept are passed over."""

# Skill below this is worth pointing out.
_SLIP = 70
# Each phrase holds from its figure upwards.
_PLAY = (
    (100, Message("flawless play")),
    (93, Message("sharp play")),
    (85, Message("solid play")),
    (70, Message("decent play")),
    (0, Message("loose play")),
)
_LUCK = (
    (70, Message("plenty of luck")),
    (58, Message("a little luck")),
    (43, Message("even luck")),
    (31, Message("a little bad luck")),
    (0, Message("plenty of bad luck")),
)
_SOME_LUCK, _MUCH_LUCK = 0.5, 1.5
"""In guesses, saved or lost."""


@dataclass(frozen=True)
class Judgement:
    guess: Row
    feedback: Feedback
    codes_before: int
    codes_after: int
    best_guess: Row | None
    """None, like `skill`, above `SEARCH_LIMIT` or once wrong marks have left no code to guess."""
    skill: int | None
    luck: int | None
    """None if no possible code gives this feedback."""
    contradicts: tuple[int, ...]
    """The earlier rows, counted from 1, which showed that this guess was not the code."""
    remaining: tuple[Row, ...]
    """The codes left after this row if they are few, and otherwise empty."""


def best_guesses(rules: Rules, rows: Sequence[Clue]) -> list[Row | None]:
    """One for each row. Nearly all of a review's time goes here."""
    return [best_guess(rules, rows[:number], total_left) for number in range(len(rows))]


def basis(rules: Rules, rows: Sequence[Clue]) -> str:
    """A digest of all that `best_guesses` depends on, which the last row is no part of."""
    inputs = _EDITION, Board.of(rules), rules.repeat_guesses, len(rows), rows[:-1]
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:32]


def review(
    rules: Rules, rows: Sequence[Clue], best: Sequence[Row | None] | None = None
) -> tuple[Judgement, ...]:
    """Judge each guess on the feedback that the breaker had been told, right or wrong.

    `best` spares the search, if its `best_guesses` are known.
    """
    judgements = []
    best = best or best_guesses(rules, rows)
    before = Board.of(rules).codes
    for number, row in enumerate(rows):
        after = before.fitting(row)
        judgements.append(_judge(rules, rows[:number], row, best[number], before, after))
        before = after
    return tuple(judgements)


def _judge(
    rules: Rules, earlier: Sequence[Clue], row: Clue, best: Row | None, before: Rows, after: Rows
) -> Judgement:
    guess, feedback = row
    split = before.split(guess)
    skill = None
    if best is not None:
        left, best_left = total_left(split), total_left(before.split(best))
        skill = figures.skill(len(before), int(left), int(best_left))
    return Judgement(
        guess=guess,
        feedback=feedback,
        codes_before=len(before),
        codes_after=len(after),
        best_guess=best,
        skill=skill,
        luck=figures.luck(split.tolist(), mark_number(feedback, rules.pegs)),
        contradicts=tuple(
            number for number, (tried, told) in enumerate(earlier, 1) if mark(guess, tried) != told
        ),
        remaining=tuple(after[at] for at in range(len(after))) if len(after) <= FEW_CODES else (),
    )


def sum_up(judgements: Sequence[Judgement]) -> tuple[int | None, int | None]:
    """Mean skill and mean luck, over the rows of one game or of many."""
    skills = [row.skill for row in judgements if row.skill is not None]
    # A row whose feedback was certain would only pull the mean towards even luck.
    chancy = [row for row in judgements if row.codes_after < row.codes_before]
    return figures.mean(skills), figures.mean([row.luck for row in chancy if row.luck is not None])


def in_words(
    player: str, judgements: Sequence[Judgement], cracked: bool, saved: float | None = None
) -> Message:
    """A game in a sentence or two. `player` is the codebreaker, whom luck `saved` some guesses."""
    if not judgements:
        return Message("{player} made no guesses.", player=player)
    manner, afterword = _manner(judgements, saved), _afterword(judgements, cracked)
    guesses = Plural("{count:,} guess", "{count:,} guesses", count=len(judgements))
    fields = {"player": player, "guesses": guesses, "manner": manner}
    if cracked and manner:
        return Message(
            "{player} cracked the code in {guesses}, with {manner}.", afterword, **fields
        )
    if cracked:
        return Message("{player} cracked the code in {guesses}.", afterword, **fields)
    if manner:
        return Message(
            "{player} did not crack the code in {guesses}, with {manner}.", afterword, **fields
        )
    return Message("{player} did not crack the code in {guesses}.", afterword, **fields)


def _manner(judgements: Sequence[Judgement], saved: float | None) -> list[Message]:
    skill, luck = sum_up(judgements)
    manner = []
    if skill is not None:
        # A mean can round up to 100 over a row that was not the best.
        flawless = all(row.skill in (100, None) for row in judgements)
        manner.append(_phrase(_PLAY, skill if flawless else min(skill, 99)))
    if saved is not None:  # It is shown beside these words, and the rank may say otherwise.
        manner.append(_luck_that_saved(saved))
    elif luck is not None:
        manner.append(_phrase(_LUCK, luck))
    return manner


def _luck_that_saved(guesses: float) -> Message:
    steps = (abs(guesses) >= _SOME_LUCK) + (abs(guesses) >= _MUCH_LUCK)
    even = len(_LUCK) // 2
    return _LUCK[even - steps if guesses > 0 else even + steps][1]


def _phrase(scale: Sequence[tuple[int, Message]], figure: int) -> Message:
    return next(phrase for least, phrase in scale if figure >= least)


def _afterword(judgements: Sequence[Judgement], cracked: bool) -> Message | None:
    """The one thing most worth adding: a wrong mark, a near miss, or the row to learn from."""
    for number, row in enumerate(judgements, 1):
        if not row.codes_after:
            return Message("A wrong mark meant that no code fitted after row {row}.", row=number)
    left = judgements[-1].codes_after
    if not cracked and left <= FEW_CODES:
        return Plural("Only {count} code was left.", "Only {count} codes were left.", count=left)
    slips = [
        (row.skill, number)
        for number, row in enumerate(judgements, 1)
        if row.skill is not None and row.skill < _SLIP
    ]
    return Message("Row {row} is the one to look at again.", row=min(slips)[1]) if slips else None
