"""Standings: one pure function over match summaries, for tables, pairings and cuts alike."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from tournament.domain.draw.field import Field
from tournament.domain.events import RoundPaired
from tournament.domain.play.summary import MatchSummary
from tournament.domain.rules import Rules
from tournament.domain.standings.league import League
from tournament.domain.standings.ranking import Placing, rank, separated_by
from tournament.domain.standings.scorecard import Encounter, Scorecard, Verdict

THIRD_PLACE = "third-place"


@dataclass(frozen=True)
class Standing:
    rank: int
    card: Scorecard
    """Every match, a playoff's too."""
    points: float
    """A playoff adds none."""
    group: str | None
    placing: Placing
    league: League
    reach: float | None = None
    """How far the player came in a knockout; infinite while still in it."""

    @property
    def entrant(self) -> int:
        return self.card.entrant


def group_name(index: int) -> str:
    """A to Z, then AA, AB."""
    rest, letter = divmod(index, len(ascii_uppercase))
    return (group_name(rest - 1) if rest else "") + ascii_uppercase[letter]


def standings(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    """Best first. Groups with no playoff yet are listed, and ranked, one by one."""
    knockout = [match for match in matches if match.stage is not None]
    league = [match for match in matches if match.stage is None]
    if not knockout:
        return _league_tables(rules, field, league)
    table = _league_tables(rules, field, league if field.cut else knockout)
    cards = scorecards(rules, field, matches)
    reach = _reaches(knockout, field.withdrawn)

    def place(row: Standing) -> tuple[float, int]:
        # The league orders those outside its playoff, and those still in it.
        came = reach.get(row.entrant, 0)
        return -came, row.rank if field.cut and came in (0, math.inf) else 0

    table.sort(key=place)
    return [
        replace(row, rank=shared, card=cards[row.entrant], reach=reach.get(row.entrant))
        for row, shared in zip(table, shared_ranks(map(place, table)), strict=True)
    ]


def shared_ranks(merits: Iterable[Hashable]) -> list[int]:
    """Ranks for a list that is best first, in which equals share one: 1, 2, 2, 4."""
    ranks: dict[Hashable, int] = {}
    return [ranks.setdefault(merit, position) for position, merit in enumerate(merits, 1)]


def ranked_among(rows: Sequence[Standing]) -> list[Standing]:
    """Some of a table's rows, such as an age group's, ranked as if they were all."""
    rows = sorted(rows, key=lambda row: row.rank)
    ranks = shared_ranks(row.rank for row in rows)
    return [replace(row, rank=shared) for row, shared in zip(rows, ranks, strict=True)]


def separation(a: Standing, b: Standing) -> str | None:
    """The rule that puts one of two players above the other, or None if they are level."""
    if a.rank == b.rank:
        return None
    if a.reach != b.reach:
        return "round reached"
    if a.group != b.group:
        return "place in group"
    return separated_by(a.placing, b.placing, a.league)


def winners(table: Sequence[Standing]) -> list[int]:
    """Those ranked first, unless a double forfeit has put them out."""
    return [row.entrant for row in table if row.rank == 1 and row.reach in (None, math.inf)]


def _league_tables(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    cards = scorecards(rules, field, matches)
    swiss_rounds = len(field.rounds) if rules.rounds else None
    table = []
    for index, members in enumerate(field.groups or [tuple(cards)]):
        league = League({member: cards[member] for member in members}, rules, swiss_rounds)
        group = group_name(index) if field.groups else None
        for placing in rank(league):
            card = cards[placing.entrant]
            table.append(Standing(placing.rank, card, card.points, group, placing, league))
    return table


def _reaches(knockout: Sequence[MatchSummary], withdrawn: frozenset[int]) -> dict[int, float]:
    """A player's last match tells how far they came, as a loser with a second life is reseated."""
    reach: dict[int, float] = {}
    for match in knockout:
        for player in filter(None, (match.first, match.second)):
            won = player == match.winner
            if match.bracket == THIRD_PLACE:
                reach[player] = (match.stage or 0) + won / 2
            elif not won and (match.status == "finished" or player in withdrawn):
                reach[player] = match.stage or 0
            else:
                reach[player] = math.inf
    return reach


def scorecards(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> dict[int, Scorecard]:
    """In seed order."""
    encounters: dict[int, list[Encounter]] = {e: [] for e in field.seeds or field.entrants}
    paired = set()
    for match in matches:
        if match.stage is None:
            paired |= {(match.round, match.first), (match.round, match.second)}
        if match.listed and match.status == "finished":
            for player, encounter in _encounters(match, rules):
                encounters[player].append(encounter)
    for swiss_round in field.rounds:
        for player, card in encounters.items():
            if (swiss_round.round, player) not in paired:
                card.append(_unplayed(swiss_round, player, rules))
    return {
        player: Scorecard(player, seed, tuple(sorted(card, key=lambda e: e.round)))
        for seed, (player, card) in enumerate(encounters.items(), 1)
    }


def _encounters(match: MatchSummary, rules: Rules) -> Iterator[tuple[int, Encounter]]:
    first = (match.first or 0, match.first_score or 0, match.first_cracked)
    second = (match.second or 0, match.second_score or 0, match.second_cracked)
    played = match.how == "played"
    for (player, guesses, cracked), (opponent, against, _) in (first, second), (second, first):
        verdict: Verdict = "lost"
        points = rules.points.loss
        if match.winner == player:
            verdict, points = "won", rules.points.win
        elif match.winner is None and played:
            verdict, points = "drawn", rules.points.draw
        # A forfeit voids the match's games, so it has no guesses to add.
        yield (
            player,
            Encounter(
                match.round,
                "played" if played else "forfeit",
                points,
                opponent,
                verdict,
                guesses,
                against,
                match.games // 2,
                cracked,
            ),
        )


def _unplayed(swiss_round: RoundPaired, player: int, rules: Rules) -> Encounter:
    if player == swiss_round.bye:
        return Encounter(swiss_round.round, "bye", rules.points.win)
    if player in swiss_round.half_byes:
        return Encounter(swiss_round.round, "half-bye", rules.points.draw)
    return Encounter(swiss_round.round, "absent", 0.0)
