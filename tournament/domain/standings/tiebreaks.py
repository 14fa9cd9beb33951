"""The tie-breaks. Each gives one player's figure, knowing who is `tied` with them so far."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from tournament.domain.play.luck import GUESS
from tournament.domain.standings.explanation import Calculation, Term
from tournament.domain.standings.league import League, voluntarily_unplayed
from tournament.domain.standings.scorecard import Encounter
from tournament.messages import Label, Message, Plural, term

Tied = frozenset[int]
Tiebreak = Callable[[League, int, Tied], Calculation]

_NOT_TIED = Calculation(None, lambda: Message("not tied with anyone"))
_UNPLAYED = {
    "forfeit": Label("an unplayed round", "forfeit"),
    "bye": Label("an unplayed round", "bye"),
    "half-bye": Label("an unplayed round", "half bye"),
    "absent": Label("an unplayed round", "absence"),
}
_SWEEPS = {
    1: Message("beat all the other tied players"),
    -1: Message("lost to all the other tied players"),
    0: Message("neither beat nor lost to all the other tied players"),
}


def head_to_head(league: League, entrant: int, tied: Tied) -> Calculation:
    if len(tied) == 1:
        return _NOT_TIED
    if not league.have_all_met(tied):
        return Calculation(None, lambda: Message("the tied players have not all met"))
    meetings = league.meetings(entrant, tied)
    return _total(
        lambda: Message("points among the tied players"),
        meetings,
        [e.points for e in meetings],
        _result,
    )


def head_to_head_sweep(league: League, entrant: int, tied: Tied) -> Calculation:
    if len(tied) == 1:
        return _NOT_TIED
    meetings = league.meetings(entrant, tied)
    # Over several cycles, to beat someone is to win more of the meetings than they did.
    lead = Counter(e.opponent for e in meetings if e.verdict == "won")
    lead.subtract(
        rival
        for rival in {e.opponent for e in meetings}
        if rival is not None
        for e in league.cards[rival].encounters
        if e.opponent == entrant and e.verdict == "won"
    )
    rivals = len(tied) - 1
    value = 1 if len(+lead) == rivals else -1 if len(-lead) == rivals else 0
    return Calculation(
        value,
        lambda: _SWEEPS[value],
        lambda: (Term(e.round, e.opponent, e.points, _result(e)) for e in meetings),
    )


def guess_difference(league: League, entrant: int, tied: Tied) -> Calculation:
    played = _played(league, entrant)
    margins = [e.guesses_against - e.guesses for e in played]
    return _total(lambda: Message("opponents' guesses minus own"), played, margins, _margin)


def guess_difference_cut1(league: League, entrant: int, tied: Tied) -> Calculation:
    played = _played(league, entrant)
    margins = [e.guesses_against - e.guesses for e in played]
    best = max(played, key=lambda e: e.guesses_against - e.guesses, default=None)
    return _total(
        lambda: Message("opponents' guesses minus own, without the best match"),
        played,
        margins,
        _margin,
        cut={best},
    )


def common_guess_difference(league: League, entrant: int, tied: Tied) -> Calculation:
    played = _played(league, entrant)
    margins = [e.guesses_against - e.guesses for e in played]
    return _total(
        lambda: Message(
            "opponents' guesses minus own, without those whom a tied player met by forfeit"
        ),
        played,
        margins,
        _margin,
        cut=league.not_in_common(entrant, tied),
    )


def average_guesses(league: League, entrant: int, tied: Tied) -> Calculation:
    played = _played(league, entrant)
    return _average(played, [e.guesses for e in played], 1, _guesses_in_games)


def fair_score(league: League, entrant: int, tied: Tied) -> Calculation:
    played = _played(league, entrant)
    return _average(played, [e.fair_totals[0] for e in played], GUESS, _fair_score_in_games)


def common_fair_score(league: League, entrant: int, tied: Tied) -> Calculation:
    played, cut = _played(league, entrant), league.not_in_common(entrant, tied)
    return _average(played, [e.fair_totals[0] for e in played], GUESS, _fair_score_in_games, cut)


def buchholz(league: League, entrant: int, tied: Tied) -> Calculation:
    rounds = league.cards[entrant].encounters
    held = [league.opposition(entrant, e) for e in rounds]
    return _total(
        lambda: Message("opponents' points"),
        rounds,
        held,
        lambda e: _opposition(league, entrant, e),
    )


def buchholz_cut1(league: League, entrant: int, tied: Tied) -> Calculation:
    rounds = league.cards[entrant].encounters
    held = [league.opposition(entrant, e) for e in rounds]
    by_round = league.paired_rounds is not None
    skipped = [e for e in rounds if by_round and voluntarily_unplayed(e)]
    lowest = min(skipped or rounds, key=lambda e: league.opposition(entrant, e), default=None)

    def note() -> Message:
        if skipped:
            return Message("opponents' points, without the lowest voluntarily unplayed round")
        return Message("opponents' points, without the lowest")

    return _total(note, rounds, held, lambda e: _opposition(league, entrant, e), cut={lowest})


def sonneborn_berger(league: League, entrant: int, tied: Tied) -> Calculation:
    def product(encounter: Encounter) -> Message:
        held = league.opposition(entrant, encounter)
        figures = Message("{held:g} × {points:g}", held=held, points=encounter.points)
        remark = _opposition(league, entrant, encounter)
        return (
            Message("{figures} ({remark})", figures=figures, remark=remark) if remark else figures
        )

    rounds = league.cards[entrant].encounters
    products = [league.opposition(entrant, e) * e.points for e in rounds]
    return _total(
        lambda: Message("each opponent's points times the points taken from them"),
        rounds,
        products,
        product,
    )


def wins(league: League, entrant: int, tied: Tied) -> Calculation:
    won = [e for e in league.cards[entrant].encounters if e.verdict == "won"]
    return _total(lambda: Message("matches won"), won, [1] * len(won), _result)


def points_a_match(league: League, entrant: int, tied: Tied) -> Calculation:
    matches, points = league.cards[entrant].encounters, league.earned[entrant]
    if not matches:
        return Calculation(None, lambda: Message("no games played, which ranks last"))
    return Calculation(
        round(points / len(matches), 9),
        lambda: Plural(
            "{points:g} from {count} match",
            "{points:g} from {count} matches",
            count=len(matches),
            points=points,
        ),
        lambda: (Term(e.round, e.opponent, e.points, _result(e)) for e in matches),
    )


def codes_cracked(league: League, entrant: int, tied: Tied) -> Calculation:
    played = _played(league, entrant)
    return _total(lambda: Message("codes cracked"), played, [e.cracked for e in played], _in_games)


def seed(league: League, entrant: int, tied: Tied) -> Calculation:
    return Calculation(
        league.cards[entrant].seed, lambda: Message("seed, lower first"), lower_first=True
    )


TIEBREAKS: dict[str, Tiebreak] = {
    "head-to-head": head_to_head,
    "head-to-head-sweep": head_to_head_sweep,
    "guess-difference": guess_difference,
    "guess-difference-cut1": guess_difference_cut1,
    "common-guess-difference": common_guess_difference,
    "average-guesses": average_guesses,
    "fair-score": fair_score,
    "common-fair-score": common_fair_score,
    "buchholz": buchholz,
    "buchholz-cut1": buchholz_cut1,
    "sonneborn-berger": sonneborn_berger,
    "wins": wins,
    "points-a-match": points_a_match,
    "codes-cracked": codes_cracked,
    "seed": seed,
}


def _total(
    note: Callable[[], Message],
    encounters: Sequence[Encounter],
    values: Sequence[float],
    remark: Callable[[Encounter], Message | str],
    cut: Collection[Encounter | None] = (),
) -> Calculation:
    """The sum of one value for each encounter, leaving out those that are `cut`."""

    def terms() -> Iterator[Term]:
        for e, value in zip(encounters, values, strict=True):
            yield Term(e.round, e.opponent, round(value, 9), remark(e), counted=e not in cut)

    kept = [v for e, v in zip(encounters, values, strict=True) if e not in cut] if cut else values
    # Rounded so that equal sums tie, in whatever order their terms were added.
    return Calculation(round(sum(kept), 9), note, terms)


def _average(
    played: Sequence[Encounter],
    totals: Sequence[int],
    unit: int,
    note: Callable[[float, int], Message],
    cut: Collection[Encounter] = (),
) -> Calculation:
    """A game's mean, lower first. `totals` are in parts of a guess, `unit` to the whole."""
    games = sum(e.games for e in played if e not in cut)
    if not games:
        return Calculation(None, lambda: Message("no games played, which ranks last"))

    def terms() -> Iterator[Term]:
        for e, total in zip(played, totals, strict=True):
            value = total if unit == 1 else total / unit
            yield Term(e.round, e.opponent, value, _in_games(e), counted=e not in cut)

    kept = sum(total for e, total in zip(played, totals, strict=True) if e not in cut)
    mean = kept / (games * unit)
    return Calculation(mean, lambda: note(kept / unit, games), terms, lower_first=True)


def _played(league: League, entrant: int) -> list[Encounter]:
    return [e for e in league.cards[entrant].encounters if e.kind == "played"]


def _result(encounter: Encounter) -> Message | str:
    if encounter.kind == "forfeit":
        won = encounter.verdict == "won"
        return Message("won by forfeit") if won else Message("lost by forfeit")
    return _UNPLAYED.get(encounter.kind) or term("verdict", str(encounter.verdict))


def _margin(encounter: Encounter) -> Message:
    return Message("{against} - {own}", against=encounter.guesses_against, own=encounter.guesses)


def _guesses_in_games(guesses: float, games: int) -> Message:
    return Plural(
        "{guesses} in {count} game, lower first",
        "{guesses} in {count} games, lower first",
        count=games,
        guesses=Plural("{count:,} guess", "{count:,} guesses", count=int(guesses)),
    )


def _fair_score_in_games(total: float, games: int) -> Message:
    return Plural(
        "a fair score of {total:g} in {count} game, lower first",
        "a fair score of {total:g} in {count} games, lower first",
        count=games,
        total=total,
    )


def _in_games(encounter: Encounter) -> Message:
    return Plural("in {count} game", "in {count} games", count=encounter.games)


def _opposition(league: League, entrant: int, encounter: Encounter) -> Message | str:
    """Why the other side's figure is not simply their points in the table, when it is not."""
    held = league.opposition(entrant, encounter)
    opponent = league.real_opponent(encounter)
    if opponent is None:
        kind = _UNPLAYED[encounter.kind]
        if held < league.earned[entrant]:
            return Message("{kind}: dummy capped at {held:g}", kind=kind, held=held)
        return Message("{kind}: dummy holds the player's own {held:g}", kind=kind, held=held)
    if held != league.earned[opponent]:
        return Message(
            "{points:g} adjusted to {held:g} for rounds missed at the end",
            points=league.earned[opponent],
            held=held,
        )
    return ""
