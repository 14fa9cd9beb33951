"""Swiss: a round at a time, equal scores together. `pairing.py` finds the pairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tournament.domain.draw.formats.pairing import Contender, Pairing, pair
from tournament.domain.draw.formats.wishes import Wishes
from tournament.domain.draw.tables import free_tables
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact, MatchCancelled, MatchScheduled, RoundPaired, Source
from tournament.domain.play.match import Match
from tournament.domain.rules import Rules
from tournament.domain.standings.scorecard import Scorecard, scorecards
from tournament.domain.tournament import Tournament
from tournament.messages import Way, command, option, ways

OPTIONS = ("rounds", "top_cut", "third_place", "avoid_same_club")
TIEBREAKS = ("buchholz-cut1", "guess-difference", "sonneborn-berger")


def fit(rules: Rules, players: int) -> Rules:
    most = players if players % 2 else players - 1
    rounds = rules.rounds or (players - 1).bit_length()
    if rounds > most:
        raise Conflict(
            "too-many-rounds",
            "{field} players cannot play {rounds} rounds without a rematch; the most is {most}.",
            Way("To change it, use {how}.", command("tournaments.amend", "rounds", most)),
            field=players,
            rounds=rounds,
            most=most,
        )
    return replace(rules, rounds=rounds)


def match_count(rules: Rules, players: int) -> int:
    return (rules.rounds or 0) * (players // 2)


def extent(rules: Rules, players: int) -> tuple[int, int]:
    return rules.rounds or 0, players // 2


def draw(tournament: Tournament, wishes: Wishes) -> list[Fact]:
    """Pair the next round."""
    if wishes.present:
        raise Conflict(
            "not-excused",
            "Nobody is excused from a round before it is paired.",
            Way("Leave out {how}.", option("present")),
        )
    return _pair_round(tournament, len(tournament.field.rounds) + 1, wishes, playing=[])


def repair(tournament: Tournament, wishes: Wishes, reason: str | None) -> list[Fact]:
    """Pair the current round afresh, around the matches that have begun."""
    current, matches, wishes = _as_paired(tournament, wishes)
    playing = [match for match in matches if match.begun]
    cancelled = [Fact(match.number, MatchCancelled(reason)) for match in matches if not match.begun]
    return cancelled + _pair_round(tournament.after(cancelled), current.round, wishes, playing)


def seat_latecomers(tournament: Tournament, wishes: Wishes) -> list[Fact]:
    """Pair whoever has no place in the current round, with the bye. Every match stays."""
    current, matches, wishes = _as_paired(tournament, wishes)
    seated = {player for match in matches for player in match.players}
    if named := sorted(seated.intersection(wishes.placed)):
        raise Conflict(
            "placed-twice",
            "{player} has a match in round {round}, and seating latecomers changes none.",
            Way("To pair the round afresh, leave out {how}.", option("latecomers")),
            player=named[0],
            round=current.round,
        )
    free = set(tournament.field.active) - seated - {*wishes.half_byes, *wishes.absent}
    if not (free - {current.bye} or set(wishes.placed) - {*current.half_byes, *current.absent}):
        raise Conflict(
            "nobody-waiting",
            "Everybody has a place in round {round}.",
            Way("For a player who was excused and has come, use {how}.", option("present")),
            round=current.round,
        )
    free -= set(wishes.placed)
    if current.bye in free and len(free) % 2:
        with suppress(Conflict):  # The bye stays as it was posted, if the rest can be paired.
            as_posted = replace(wishes, bye=wishes.bye or current.bye)
            return _pair_round(tournament, current.round, as_posted, matches)
    return _pair_round(tournament, current.round, wishes, matches)


def _as_paired(tournament: Tournament, wishes: Wishes) -> tuple[RoundPaired, list[Match], Wishes]:
    """The current round, its matches, and these wishes with the absences that still stand."""
    current = tournament.field.rounds[-1]
    matches = [m for m in tournament.matches() if m.fixture.round == current.round]
    named = {*wishes.placed, *wishes.present}
    _require_entered(tournament, named)
    _check_present(wishes, current, matches)
    wishes = replace(
        wishes,
        half_byes=(*(p for p in current.half_byes if p not in named), *wishes.half_byes),
        absent=(*(p for p in current.absent if p not in named), *wishes.absent),
    )
    return current, matches, wishes


def _check_present(wishes: Wishes, current: RoundPaired, matches: Sequence[Match]) -> None:
    """Whoever has come must have had no place in the round: one excused, or a latecomer."""
    placed = {current.bye, *(player for match in matches for player in match.players)}
    for player in wishes.present:
        if player in placed:
            raise Conflict(
                "not-excused",
                "{player} was not excused from round {round}.",
                Way("Change {how}.", option("present")),
                player=player,
                round=current.round,
            )
        if player in (*wishes.half_byes, *wishes.absent):
            raise _placed_twice(player, current.round)


def _placed_twice(player: int, number: int) -> Conflict:
    return Conflict(
        "placed-twice",
        "{player} would have two places in round {round}; name a player once, and only one "
        "whose match has not begun.",
        player=player,
        round=number,
    )


def _pair_round(
    tournament: Tournament, number: int, wishes: Wishes, playing: Sequence[Match]
) -> list[Fact]:
    contenders = _contenders(tournament, number, wishes)
    busy = [player for match in playing for player in match.players]
    _check_wishes(tournament, number, wishes, contenders, busy)

    placed = {*wishes.placed, *busy}
    pool = [contender for contender in contenders.values() if contender.entrant not in placed]
    if wishes.bye and len(pool) % 2:
        raise Conflict(
            "second-bye",
            "With the bye given to {player}, an odd number is left to pair.",
            Way("Leave out {how}.", option("bye")),
            Way("Or name another player with {how}.", option("half_byes"), option("absent")),
            player=wishes.bye,
        )
    if len(pool) < 2 and not (wishes.pairs or playing):
        raise Conflict(
            "too-few-players",
            "Fewer than two players are left for round {round}.",
            ways.ENTER,
            ways.FINISH,
            round=number,
        )
    pairing = pair(
        pool,
        first_round=number == 1,
        rounds_after=(tournament.rules.rounds or number) - number,
        field=_after_wishes(contenders, wishes),
    )
    if pairing is None:
        raise Conflict(
            "no-legal-pairing",
            "Round {round} cannot be paired without a rematch or a second bye.",
            Way(
                "To place players yourself, use {how}.",
                *map(option, ["pairs", "bye", "half_byes", "absent"]),
            ),
            Way("To play fewer rounds, use {how}.", command("tournaments.amend", "rounds")),
            ways.FINISH,
            round=number,
        )
    return _schedule(tournament, number, wishes, pairing, playing)


def _contenders(tournament: Tournament, number: int, wishes: Wishes) -> dict[int, Contender]:
    """Those who have not withdrawn, best first, on their points before this round."""
    rules, field = tournament.rules, tournament.field
    met = defaultdict(set)
    first_codes: Counter[int] = Counter()
    for match in tournament.matches():
        for player in match.players:
            met[player].add(match.opponent(player))
        if games := match.counted_games:
            first_codes.update({games[0].maker: 1, games[0].breaker: -1})
    earlier = field._replace(rounds=field.rounds[: number - 1])
    cards = scorecards(rules, earlier, [m for m in tournament.summaries() if m.round < number])
    byes = {swiss_round.bye for swiss_round in earlier.rounds}
    return {
        player: Contender(
            player,
            cards[player].points,
            frozenset(met[player]),
            first_codes[player],
            had_bye=player in byes,
            club=wishes.clubs.get(player) if rules.avoid_same_club else None,
            missing=_is_missing(cards[player], earlier.rounds),
        )
        for player in sorted(field.active, key=lambda player: -cards[player].points)
    }


def _is_missing(card: Scorecard, rounds: Sequence[RoundPaired]) -> bool:
    for encounter in reversed(card.encounters):
        if encounter.verdict:
            return encounter.kind == "forfeit" and encounter.verdict == "lost"
        if encounter.kind == "absent" and card.entrant in rounds[encounter.round - 1].absent:
            return True
    return False


def _require_entered(tournament: Tournament, players: set[int]) -> None:
    if gone := sorted(players - set(tournament.field.active)):
        raise Conflict(
            "player-withdrawn",
            "{players} withdrew.",
            Way("To bring a player back, use {how}.", command("tournaments.enter")),
            ways.REINSTATE,
            players=gone,
        )


def _check_wishes(
    tournament: Tournament,
    number: int,
    wishes: Wishes,
    contenders: dict[int, Contender],
    busy: list[int],
) -> None:
    # A repair carries over half byes and absences, whose players may have withdrawn since.
    if number > len(tournament.field.rounds):
        _require_entered(tournament, set(wishes.placed))
    if twice := [player for player, times in Counter(wishes.placed + busy).items() if times > 1]:
        raise _placed_twice(twice[0], number)
    for first, second in wishes.pairs:
        if second in contenders[first].met:
            raise Conflict(
                "rematch",
                "{players} have met already, and a Swiss has no rematches.",
                players=[first, second],
            )


def _after_wishes(contenders: dict[int, Contender], wishes: Wishes) -> list[Contender]:
    after = dict(contenders)
    for first, second in wishes.pairs:
        after[first] = replace(after[first], met=after[first].met | {second})
        after[second] = replace(after[second], met=after[second].met | {first})
    if wishes.bye:
        after[wishes.bye] = replace(after[wishes.bye], had_bye=True)
    return list(after.values())


def _schedule(
    tournament: Tournament, number: int, wishes: Wishes, pairing: Pairing, playing: Sequence[Match]
) -> list[Fact]:
    # A correction may have reopened a match of an earlier round.
    taken = {match.table for match in (*playing, *tournament.open_matches())}
    tables = free_tables(tournament, taken)
    paired = RoundPaired(number, wishes.bye or pairing.bye, wishes.half_byes, wishes.absent)
    facts = [Fact(None, paired)]
    for match, pair_ in enumerate(wishes.pairs + pairing.pairs, tournament.next_match_number):
        sources = Source("entrant", pair_[0]), Source("entrant", pair_[1])
        facts.append(Fact(match, MatchScheduled("main", number, next(tables), sources)))
    return facts
