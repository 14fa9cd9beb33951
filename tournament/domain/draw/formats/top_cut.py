"""The top cut: a league's best go on to a single-elimination playoff."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tournament.domain.draw.field import Field
from tournament.domain.draw.formats.knockout import drawn_apart
from tournament.domain.draw.formats.single_elimination import tree
from tournament.domain.errors import Conflict
from tournament.domain.events import CutDrawn, Fact
from tournament.domain.play.summary import PLAYOFF, MatchSummary
from tournament.domain.rules import Rules
from tournament.domain.standings.table import Standing, league_tables
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, command, hints, option


def draw(tournament: Tournament, favoured: Sequence[int]) -> list[Fact]:
    """`favoured` are the director's choices in a tie across the line."""
    cut = qualifiers(tournament.rules, tournament.field, tournament.summaries(), favoured)
    seeds = cut.seeds
    if missed := [player for player in favoured if player not in seeds]:
        raise Conflict(
            "cannot-qualify",
            "{players} cannot qualify: the choice is only among players level across the line, and "
            "of no more of them than there are places.",
            Hint("Change {how}.", option("qualify")),
            players=missed,
        )
    for tie in across_the_line(tournament.rules, tournament.field, tournament.summaries()):
        if any(row.entrant in cut.passed_over for row in tie):
            raise Conflict(
                "tie-at-the-cut",
                "{players} are level, and the playoff has room for only {places} of them.",
                Hint(
                    "Hold a play-off or draw lots, and record it with {how}.",
                    command("tournaments.decide"),
                    option("qualify"),
                ),
                players=[row.entrant for row in tie],
                places=sum(row.entrant in seeds for row in tie),
            )
    if len(seeds) < 2:
        raise Conflict(
            "too-few-players", "Fewer than two players are left for a playoff.", hints.FINISH
        )
    return [Fact(None, cut), *tree(tournament, PLAYOFF, seeds)]


def across_the_line(
    rules: Rules, field: Field, matches: Sequence[MatchSummary]
) -> list[list[Standing]]:
    """Each set of players who are level, with too few places for them all."""
    places = (rules.top_cut or 0) // rules.groups
    return [
        [row for row in table if row.rank == table[places].rank]
        for table in _contenders(rules, field, matches)
        if table[places:] and table[places - 1].rank == table[places].rank
    ]


def qualifiers(
    rules: Rules, field: Field, matches: Sequence[MatchSummary], favoured: Sequence[int]
) -> CutDrawn:
    places = (rules.top_cut or 0) // rules.groups
    qualified: list[tuple[int, Standing]] = []
    passed_over = []
    for table in _contenders(rules, field, matches):
        table.sort(key=lambda row: (row.rank, row.entrant not in favoured))
        qualified += enumerate(table[:places])
        last = table[:places][-1]
        if last.entrant not in favoured:
            passed_over += [row.entrant for row in table[places:] if row.rank == last.rank]
    qualified.sort(key=lambda placed: (placed[0], -placed[1].points_a_match, placed[1].card.seed))
    groups = {row.entrant: row.group for _, row in qualified}
    return CutDrawn(tuple(drawn_apart(list(groups), groups.get)), tuple(passed_over))


def _contenders(
    rules: Rules, field: Field, matches: Sequence[MatchSummary]
) -> Iterable[list[Standing]]:
    """Group by group, best first."""
    groups: dict[str | None, list[Standing]] = defaultdict(list)
    for row in league_tables(rules, field, matches):
        if row.placed and row.entrant not in field.withdrawn:
            groups[row.group].append(row)
    return groups.values()
