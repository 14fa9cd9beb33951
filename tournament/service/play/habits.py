"""The habits that cost the most over some games, each in words and with a position to show."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournament.analysis.habits import Habit, Slip, slips
from tournament.analysis.review import Judgement
from tournament.domain.rules import Rules
from tournament.domain.text import rounded
from tournament.messages import Message, Plural, Reader, term
from tournament.service.core.receipts.fair_scores import in_guesses
from tournament.service.core.receipts.views import RowView


class _Words(NamedTuple):
    name: Message
    advice: Message
    fault: Message
    """Of one guess."""


_WORDS: dict[Habit, _Words] = {
    "repeating": _Words(
        Message("Making the same guess twice"),
        Message("Look down the board before you guess. A second try tells you nothing new."),
        Message("This was already guessed in row {number}."),
    ),
    "narrow-opening": _Words(
        Message("Starting with too few colours"),
        Message("Put several colours in your first guess, so that its marks tell you more."),
        Message("This first guess tries too few colours."),
    ),
    "ruled-out-colour": _Words(
        Message("Using a colour that is ruled out"),
        Message("Keep track of the colours that cannot be in the code, and try others."),
        Message("The earlier rows show that the code has no {colour}."),
    ),
    "dropped-colour": _Words(
        Message("Leaving out a colour that must be there"),
        Message("Once you know that a colour is in the code, keep it, and look for its place."),
        Message("The earlier rows show that the code has {colour} in it."),
    ),
    "ruled-out-place": _Words(
        Message("Putting a colour where it cannot be"),
        Message("Use the black marks to see where a colour cannot be, and move it."),
        Message("The earlier rows show that peg {number} from the left is not {colour}."),
    ),
    "unchecked": _Words(
        Message("Not checking a guess against the earlier rows"),
        Message("Pretend that your guess is the code. Would each row have got the same marks?"),
        Message("If this were the code, row {number} would have had other marks."),
    ),
    "small-steps": _Words(
        Message("Changing only one peg at a time"),
        Message("While many codes still fit, change several pegs, to test more at once."),
        Message("This changes one peg, with {codes:,} codes still possible."),
    ),
    "hoping": _Words(
        Message("Hoping for a hit, where a test would be quicker"),
        Message("When many codes look alike, choose a guess that tells them apart."),
        Message("This could be the code, but a miss says little about the other {others:,}."),
    ),
}


@dataclass(frozen=True)
class PositionView:
    """It does not say whose game it is from."""

    rows: list[RowView]
    guess: list[str]
    """The one that was made next."""
    better: list[str]
    cost: float
    """In guesses."""
    why: str
    rules: Rules


@dataclass(frozen=True)
class HabitView:
    habit: Habit
    name: str
    advice: str
    guesses: int
    """How many showed it."""
    cost_a_game: float
    """In guesses, over all the games that were looked at."""
    summary: str
    example: PositionView


def habits_in(
    games: Iterable[tuple[Rules, Sequence[Judgement]]], reader: Reader
) -> list[HabitView]:
    """The costliest first."""
    found: dict[Habit, list[tuple[Slip, Rules]]] = defaultdict(list)
    judged = [(rules, rows) for rules, rows in games if rows and rows[0].best_guess]
    for rules, rows in judged:
        for slip in slips(rules, rows):
            found[slip.habit].append((slip, rules))
    costs = {habit: sum(slip.cost for slip, _ in each) for habit, each in found.items()}
    return [
        _view(found[habit], rounded(in_guesses(costs[habit]) / len(judged)), reader)
        for habit in sorted(costs, key=lambda habit: -costs[habit])
    ]


def _view(found: Sequence[tuple[Slip, Rules]], cost: float, reader: Reader) -> HabitView:
    # Of the costly ones, that with the fewest rows is the easiest to follow.
    most = max(slip.cost for slip, _ in found)
    slip, rules = max(found, key=lambda e: (2 * e[0].cost >= most, -len(e[0].earlier), e[0].cost))
    words, names = _WORDS[slip.habit], rules.palette.names
    about = {
        "colour": slip.colour is not None and term("colour", rules.colours[slip.colour]),
        "number": slip.number,
        "codes": slip.codes,
        "others": slip.codes - 1,
    }
    summary = Plural(
        "Seen once. Guesses lost in an average game: {cost}.",
        "Seen {count:,} times. Guesses lost in an average game: {cost}.",
        count=len(found),
        cost=cost,
    )
    example = PositionView(
        [RowView(names(guess), *marks, None, False) for guess, marks in slip.earlier],
        names(slip.guess),
        names(slip.better),
        rounded(in_guesses(slip.cost), 1),
        reader.say(words.fault, about),
        rules,
    )
    name, advice = reader.say(words.name), reader.say(words.advice)
    return HabitView(slip.habit, name, advice, len(found), cost, reader.say(summary), example)
