"""A tournament's settings as sentences, for a reader who has never seen a rules file."""

from collections.abc import Iterator

from tournament.domain.draw.formats import format_of
from tournament.domain.play.scoring import fair_scores_count
from tournament.domain.rules import Rules
from tournament.messages import Listed, Message, Plural
from tournament.render import labels, luck
from tournament.service.core.receipts.fair_scores import solo_points

_WRONG_MARKS = {
    "correct": Message("A wrong mark is put right, and play goes on."),
    "award": Message("A wrong mark ends the game, which is awarded to the codebreaker."),
    "replay": Message("A wrong mark makes the game void, and it is played again."),
}


def rules_in_words(rules: Rules) -> list[Message]:
    """A paragraph each for the format, the game, the match, any ranking and any clock."""
    parts = _format, _game, _match, _ranking, _clock
    return [Listed(told, "sentences") for part in parts if (told := list(part(rules)))]


def _format(rules: Rules) -> Iterator[Message]:
    yield Message("Format: {format}.", format=format_of(rules).label)
    if rules.rounds:
        yield Plural("There is {count} round.", "There are {count} rounds.", count=rules.rounds)
    if rules.boards:
        yield Plural("There is {count} board.", "There are {count} boards.", count=rules.boards)
    if rules.groups > 1:
        yield Message("The players are in {count} groups.", count=rules.groups)
    if rules.cycles > 1:
        yield Message("Each pair meets {count} times.", count=rules.cycles)
    if rules.avoid_same_club:
        yield Message("Players of one club are kept apart where possible.")
    if rules.top_cut:
        yield Message("The best {count} go on to a knockout playoff.", count=rules.top_cut)
    if rules.third_place:
        yield Message("There is a match for third place.")


def _game(rules: Rules) -> Iterator[Message]:
    yield Message(
        "A code is {pegs} pegs, out of {colours} colours.",
        pegs=rules.pegs,
        colours=len(rules.colours),
    )
    if rules.code_duplicates and rules.guess_duplicates:
        yield Message("A colour may be repeated.")
    if not rules.code_duplicates:
        yield Message("No colour may be repeated in a code.")
    if not rules.guess_duplicates:
        yield Message("No colour may be repeated in a guess.")
    if not rules.repeat_guesses:
        yield Message("No guess may be made twice in a game.")
    yield Plural(
        "The codebreaker has {count} guess, and scores {unsolved} if the code holds.",
        "The codebreaker has {count} guesses, and scores {unsolved} if the code holds.",
        count=rules.max_guesses,
        unsolved=rules.unsolved_score,
    )
    if not format_of(rules).is_solo:
        yield _WRONG_MARKS[rules.wrong_feedback]


def _match(rules: Rules) -> Iterator[Message]:
    if format_of(rules).is_solo:
        yield Plural(
            "Each player breaks {count} code that the program sets.",
            "Each player breaks {count} codes that the program sets.",
            count=rules.games,
        )
        return
    if rules.scoring == "fair":
        yield Message("A match is {count} games.", count=rules.games)
    on_guesses = Message(
        "A match is {count} games, and the lower total of guesses wins.", count=rules.games
    )
    yield luck.who_wins(rules, on_guesses)
    if fair_scores_count(rules):
        yield Message("A game entered as a score, or ended by a ruling, keeps its ordinary score.")
    if format_of(rules).is_league and not rules.top_cut:
        return
    if rules.extra_pairs is None:
        yield Message("A level knockout match goes on, two games at a time, until it is decided.")
    elif rules.extra_pairs:
        yield Message(
            "A level knockout match has up to {count} more games, and then goes to the better "
            "seed.",
            count=2 * rules.extra_pairs,
        )
    else:
        yield Message("A level knockout match goes to the better seed.")


def _ranking(rules: Rules) -> Iterator[Message]:
    if not format_of(rules).is_league:
        return
    if format_of(rules).is_solo:
        yield solo_points(rules)
    else:
        yield Message(
            "Points: {win} for a win, {draw} for a draw and {loss} for a loss.",
            **rules.points._asdict(),
        )
    if rules.tiebreaks:
        names = Listed((labels.TIEBREAKS[name] for name in rules.tiebreaks), "commas")
        yield Message("Tie-breaks, in order: {tiebreaks}.", tiebreaks=names)


def _clock(rules: Rules) -> Iterator[Message]:
    if rules.breaker_minutes:
        yield Plural(
            "The codebreaker has {count} minute for a game.",
            "The codebreaker has {count} minutes for a game.",
            count=rules.breaker_minutes,
        )
    if rules.maker_minutes:
        yield Plural(
            "The codemaker has {count} minute for a game.",
            "The codemaker has {count} minutes for a game.",
            count=rules.maker_minutes,
        )
