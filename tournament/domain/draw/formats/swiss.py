"""Swiss: a round at a time, equal scores together. `pairing.py` finds the pairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tournament.domain.draw.formats import Format
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.draw.formats.pairing import Contender, Pairing, pair
from tournament.domain.draw.tables import planned_tables
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact, MatchCancelled, MatchScheduled, RoundPaired, Source
from tournament.domain.play.match import Match
from tournament.domain.rules import Rules
from tournament.domain.standings.scorecard import Scorecard, scorecards
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Label, Message, command, hints, option


class Swiss(Format):
    label = Label("format", "Swiss")
    description = Message("Everybody plays every round, against an equal. Good for schools.")
    options = ("rounds", "top_cut", "third_place", "avoid_same_club")
    tiebreaks = ("buchholz-cut1", "guess-difference", "sonneborn-berger")
    is_league = pairs_by_round = takes_latecomers = True

    def fit(self, rules: Rules, players: int) -> Rules:
        most = players if players % 2 else players - 1
        rounds = rules.rounds or (players - 1).bit_length()
        if rounds > most:
            raise Conflict(
                "too-many-rounds",
                "{field} players cannot play {rounds} rounds without a rematch; the most is "
                "{most}.",
                Hint("To change it, use {how}.", command("tournaments.amend", "rounds", most)),
                field=players,
                rounds=rounds,
                most=most,
            )
        return replace(rules, rounds=rounds)

    def match_count(self, rules: Rules, players: int) -> int:
        return (rules.rounds or 0) * (players // 2)

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        return rules.rounds or 0, players // 2

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        """Pair the next round."""
        if overrides.present:
            raise Conflict(
                "not-excused",
                "Nobody is excused from a round before it is paired.",
                Hint("Leave out {how}.", option("present")),
            )
        return _pair_round(tournament, len(tournament.field.rounds) + 1, overrides, playing=[])

    def rounds_to_pair(self, rules: Rules) -> int:
        return rules.rounds or 0

    def repair(
        self,
        tournament: Tournament,
        overrides: PairingOverrides,
        reason: str | None,
        *,
        latecomers: bool,
    ) -> list[Fact]:
        if not tournament.field.rounds or tournament.field.cut:
            return super().repair(tournament, overrides, reason, latecomers=latecomers)
        if latecomers:
            return _seat_latecomers(tournament, overrides)
        return _pair_afresh(tournament, overrides, reason)

    def pass_on_seats(
        self, tournament: Tournament, leavers: Sequence[int], reason: str
    ) -> list[Fact]:
        current, matches, _ = _as_paired(tournament, PairingOverrides())
        left = [m for m in matches if not (m.begun or set(leavers).isdisjoint(m.players))]
        cancelled = [Fact(match.number, MatchCancelled(reason)) for match in left]
        if (left or current.bye in leavers) and any(match.result is None for match in matches):
            with suppress(Conflict):
                return cancelled + _seat_latecomers(tournament.after(cancelled), PairingOverrides())
        return []


FORMAT = Swiss()


def _pair_afresh(
    tournament: Tournament, overrides: PairingOverrides, reason: str | None
) -> list[Fact]:
    """Pair the current round afresh, around the matches that have begun."""
    current, matches, overrides = _as_paired(tournament, overrides)
    playing = [match for match in matches if match.begun]
    cancelled = [Fact(match.number, MatchCancelled(reason)) for match in matches if not match.begun]
    return cancelled + _pair_round(tournament.after(cancelled), current.round, overrides, playing)


def _seat_latecomers(tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
    """Pair whoever has no place in the current round, with the bye. Every match stays."""
    current, matches, overrides = _as_paired(tournament, overrides)
    seated = {player for match in matches for player in match.players}
    if named := sorted(seated.intersection(overrides.placed)):
        raise Conflict(
            "placed-twice",
            "{player} has a match in round {round}, and seating latecomers changes none.",
            Hint("To pair the round afresh, leave out {how}.", option("latecomers")),
            player=named[0],
            round=current.round,
        )
    free = set(tournament.field.active) - seated - {*overrides.half_byes, *overrides.absent}
    if not (free - {current.bye} or set(overrides.placed) - {*current.half_byes, *current.absent}):
        raise Conflict(
            "nobody-waiting",
            "Everybody has a place in round {round}.",
            Hint("For a player who was excused and has come, use {how}.", option("present")),
            round=current.round,
        )
    free -= set(overrides.placed)
    if current.bye in free and len(free) % 2:
        with suppress(Conflict):  # The bye stays as it was posted, if the rest can be paired.
            as_posted = replace(overrides, bye=overrides.bye or current.bye)
            return _pair_round(tournament, current.round, as_posted, matches)
    return _pair_round(tournament, current.round, overrides, matches)


def _as_paired(
    tournament: Tournament, overrides: PairingOverrides
) -> tuple[RoundPaired, list[Match], PairingOverrides]:
    """The current round, its matches, and these overrides with the absences that still stand."""
    current = tournament.field.rounds[-1]
    matches = [m for m in tournament.matches() if m.fixture.round == current.round]
    named = {*overrides.placed, *overrides.present}
    _require_entered(tournament, named)
    _check_present(overrides, current, matches)
    overrides = replace(
        overrides,
        half_byes=(*(p for p in current.half_byes if p not in named), *overrides.half_byes),
        absent=(*(p for p in current.absent if p not in named), *overrides.absent),
    )
    return current, matches, overrides


def _check_present(
    overrides: PairingOverrides, current: RoundPaired, matches: Sequence[Match]
) -> None:
    """Whoever has come must have had no place in the round: one excused, or a latecomer."""
    placed = {current.bye, *(player for match in matches for player in match.players)}
    for player in overrides.present:
        if player in placed:
            raise Conflict(
                "not-excused",
                "{player} was not excused from round {round}.",
                Hint("Change {how}.", option("present")),
                player=player,
                round=current.round,
            )
        if player in (*overrides.half_byes, *overrides.absent):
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
    tournament: Tournament, number: int, overrides: PairingOverrides, playing: Sequence[Match]
) -> list[Fact]:
    contenders = _contenders(tournament, number, overrides)
    busy = [player for match in playing for player in match.players]
    _check_overrides(tournament, number, overrides, contenders, busy)

    placed = {*overrides.placed, *busy}
    pool = [contender for contender in contenders.values() if contender.entrant not in placed]
    if overrides.bye and len(pool) % 2:
        raise Conflict(
            "second-bye",
            "With the bye given to {player}, an odd number is left to pair.",
            Hint("Leave out {how}.", option("bye")),
            Hint("Or name another player with {how}.", option("half_byes"), option("absent")),
            player=overrides.bye,
        )
    if len(pool) < 2 and not (overrides.pairs or playing):
        raise Conflict(
            "too-few-players",
            "Fewer than two players are left for round {round}.",
            hints.ENTER,
            hints.FINISH,
            round=number,
        )
    pairing = pair(
        pool,
        first_round=number == 1,
        rounds_after=(tournament.rules.rounds or number) - number,
        field=_after_overrides(contenders, overrides),
    )
    if pairing is None:
        raise Conflict(
            "no-legal-pairing",
            "Round {round} cannot be paired without a rematch or a second bye.",
            Hint(
                "To place players yourself, use {how}.",
                *map(option, ["pairs", "bye", "half_byes", "absent"]),
            ),
            Hint("To play fewer rounds, use {how}.", command("tournaments.amend", "rounds")),
            hints.FINISH,
            round=number,
        )
    return _schedule(tournament, number, overrides, pairing, playing)


def _contenders(
    tournament: Tournament, number: int, overrides: PairingOverrides
) -> dict[int, Contender]:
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
    byes = {pairing.bye for pairing in earlier.rounds}
    return {
        player: Contender(
            player,
            cards[player].points,
            frozenset(met[player]),
            first_codes[player],
            had_bye=player in byes,
            club=overrides.clubs.get(player) if rules.avoid_same_club else None,
            missing=_is_missing(cards[player], earlier.rounds),
            apart=frozenset().union(*(pair for pair in field.apart if player in pair)),
            heat=field.heat_of(player) if number == 1 else None,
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
            Hint("To bring a player back, use {how}.", command("tournaments.enter")),
            hints.REINSTATE,
            players=gone,
        )


def _check_overrides(
    tournament: Tournament,
    number: int,
    overrides: PairingOverrides,
    contenders: dict[int, Contender],
    busy: list[int],
) -> None:
    # A repair carries over half byes and absences, whose players may have withdrawn since.
    if number > len(tournament.field.rounds):
        _require_entered(tournament, set(overrides.placed))
    if twice := [player for player, times in Counter(overrides.placed + busy).items() if times > 1]:
        raise _placed_twice(twice[0], number)
    for first, second in overrides.pairs:
        if second in contenders[first].met:
            raise Conflict(
                "rematch",
                "{players} have met already, and a Swiss has no rematches.",
                players=[first, second],
            )


def _after_overrides(
    contenders: dict[int, Contender], overrides: PairingOverrides
) -> list[Contender]:
    after = dict(contenders)
    for first, second in overrides.pairs:
        after[first] = replace(after[first], met=after[first].met | {second})
        after[second] = replace(after[second], met=after[second].met | {first})
    if overrides.bye:
        after[overrides.bye] = replace(after[overrides.bye], had_bye=True)
    return list(after.values())


def _schedule(
    tournament: Tournament,
    number: int,
    overrides: PairingOverrides,
    pairing: Pairing,
    playing: Sequence[Match],
) -> list[Fact]:
    # A correction may have reopened a match of an earlier round.
    taken = {match.table for match in (*playing, *tournament.open_matches())}
    tables = planned_tables(tournament, taken)
    paired = RoundPaired(
        number, overrides.bye or pairing.bye, overrides.half_byes, overrides.absent
    )
    facts = [Fact(None, paired)]
    for match, pair_ in enumerate(overrides.pairs + pairing.pairs, tournament.next_match_number):
        sources = Source("entrant", pair_[0]), Source("entrant", pair_[1])
        facts.append(Fact(match, MatchScheduled("main", number, next(tables), sources)))
    return facts
