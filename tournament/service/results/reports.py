"""Use cases: standings, their arithmetic, and brackets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from tournament.domain.age_groups import category_key, is_among
from tournament.domain.draw.field import Field
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import NotFound
from tournament.domain.play.match import OPEN
from tournament.domain.play.scoring import Total, fair_scores_count
from tournament.domain.play.summary import MatchSummary
from tournament.domain.standings.scorecard import Encounter, Scorecard, scorecards
from tournament.domain.standings.table import (
    Standing,
    league_tables,
    ranked_among,
    ranks_among,
    separation,
    standings,
)
from tournament.messages import Reader
from tournament.service.core.access.declarations import reads
from tournament.service.core.competition import heading_of
from tournament.service.core.event_stream import EventStream
from tournament.service.core.moments import Moment
from tournament.service.core.names import Names
from tournament.service.core.receipts.fair_scores import fair_average, in_guesses, solo_points
from tournament.service.core.receipts.hashes import public_hash
from tournament.service.core.receipts.match_views import match_view
from tournament.service.core.unit_of_work import UseCases
from tournament.service.results.earlier_tables import (
    as_it_stood,
    explained_without_fair_scores,
    luck_by_entrant,
    ranked_without_fair_scores,
    with_secret_luck,
)
from tournament.service.results.table_views import (
    AdjustmentView,
    BracketView,
    CalculationView,
    CardView,
    EncounterView,
    ExplanationView,
    NeighbourView,
    RecordView,
    StandingsView,
    StandingView,
    TermView,
)
from tournament.service.series.combined import unknown_category
from tournament.service.tournaments.tournaments import tournament_view


class Reports(UseCases):
    @reads(within="slug")
    def standings(
        self, slug: str, *, as_of: Moment | None = None, category: str | None = None
    ) -> StandingsView:
        with self._session.viewing(slug) as stream:
            state, matches, head = as_it_stood(stream, as_of)
            rules, field, names = state.rules, state.field, stream.names.as_in(state.field)
            table = _in_category(standings(rules, field, matches), category, names)
            luck, secret = luck_by_entrant(stream, state, matches), with_secret_luck(stream, state)
            in_category = _category_ranks(table, names)
            rows = [
                _standing_view(row, field, names, luck[row.entrant], in_category.get(row.entrant))
                for row in table
            ]
            return StandingsView(
                tournament=stream.slug,
                name=field.name or stream.slug,
                status=field.status(rules, any(match.status in OPEN for match in matches)),
                category=category and names.scoring(table[0].entrant).details.category,
                tiebreaks=list(rules.tiebreaks),
                rows=[
                    ranked_without_fair_scores(row) if row.number in secret else row for row in rows
                ],
                seq=head.seq,
                head=public_hash(stream, head),
                solo=stream.reader.say(solo_points(rules)) if format_of(rules).is_solo else None,
                fair_scores_count=fair_scores_count(rules),
                knockout=not format_of(rules).is_league,
                **heading_of(stream),
            )

    @reads(within="slug")
    def explain(
        self, slug: str, player: str, *, as_of: Moment | None = None, category: str | None = None
    ) -> ExplanationView:
        """A player's points and tie-breaks, opponent by opponent."""
        with self._session.viewing(slug) as stream:
            entrant = stream.names.number(player)
            state, matches, _ = as_it_stood(stream, as_of)
            names = stream.names.as_in(state.field)
            table = _in_category(standings(state.rules, state.field, matches), category, names)
            row = next((row for row in table if row.entrant == entrant), None)
            if row is None:
                raise NotFound("not-in-table", "{player} is not in that table.", player=entrant)
            if row.in_group:
                table = [other for other in table if other.group == row.group]
            at = table.index(row)
            view = ExplanationView(
                player=names(entrant),
                rank=row.rank,
                points=row.points,
                encounters=_encounters(row.league.cards[entrant], state.field, names),
                tiebreaks=_calculations(row, names, stream.reader),
                above=_neighbour(row, table[max(at - 1, 0) : at], names),
                below=_neighbour(row, table[at + 1 : at + 2], names),
                adjustments=[
                    AdjustmentView(each.points, each.reason)
                    for each in state.field.adjustments
                    if each.entrant == entrant
                ],
                **row.unplaced._asdict(),
            )
            is_secret = entrant in with_secret_luck(stream, state)
            return explained_without_fair_scores(view, stream.reader) if is_secret else view

    @reads(within="slug")
    def bracket(self, slug: str) -> BracketView:
        with self._session.viewing(slug) as stream:
            rules, field, matches = stream.state.rules, stream.state.field, stream.summaries()
            is_league = field.started and format_of(rules).is_league
            cards = [
                CardView(
                    stream.names(row.entrant),
                    row.entrant,
                    row.group,
                    row.points,
                    _encounters(row.card, field, stream.names),
                    row.card.adjustment,
                    row.disqualified,
                )
                for row in (league_tables(rules, field, matches) if is_league else [])
            ]
            return _bracket_view(stream, matches, cards)

    def schedule(self, slug: str) -> BracketView:
        """As `bracket`, but quicker: nobody is ranked, and a card holds only the rounds off."""
        with self._session.viewing(slug) as stream:
            rules, field, matches = stream.state.rules, stream.state.field, stream.summaries()
            is_league = field.started and format_of(rules).is_league
            cards = [
                CardView(
                    stream.names(n),
                    n,
                    None,
                    0,
                    _encounters(card, field, stream.names, only_rests=True),
                )
                for n, card in (scorecards(rules, field, matches) if is_league else {}).items()
            ]
            return _bracket_view(stream, matches, cards)


def _bracket_view(
    stream: EventStream, matches: Sequence[MatchSummary], cards: list[CardView]
) -> BracketView:
    view = partial(match_view, rules=stream.state.rules, names=stream.names)
    return BracketView(
        tournament=tournament_view(stream),
        matches=[view(match) for match in matches if match.listed],
        unplayed=[view(match) for match in matches if match.stage and not match.listed],
        cards=cards,
    )


def _in_category(table: list[Standing], category: str | None, names: Names) -> list[Standing]:
    """The category's players in their overall order, ranked among themselves."""
    if category is None:
        return table
    categories = {row.entrant: names.scoring(row.entrant).details.category or "" for row in table}
    rows = [row for row in table if is_among(categories[row.entrant], [category])]
    if not rows:
        raise unknown_category(category, names.slug, categories.values())
    return ranked_among(rows)


def _category_ranks(table: Sequence[Standing], names: Names) -> dict[int, int]:
    """By entrant, for those who have a category and a place."""
    categories = defaultdict(list)
    for row in table:
        if row.placed and (category := names.scoring(row.entrant).details.category):
            categories[category_key(category)].append(row)
    return {n: rank for rows in categories.values() for n, rank in ranks_among(rows).items()}


def _standing_view(
    row: Standing, field: Field, names: Names, luck: int, category_rank: int | None
) -> StandingView:
    card, player = row.card, names.spelt(row.entrant)
    in_league = row.league.cards[row.entrant].encounters
    record, playoff = _record(card.encounters), None
    if field.cut and row.reach:
        playoff = _record(list((Counter(card.encounters) - Counter(in_league)).elements()))
    return StandingView(
        rank=row.rank,
        player=names.bare(row.entrant),
        club=player.details.club,
        **vars(record),
        byes=sum(encounter.kind == "bye" for encounter in card.encounters),
        points=row.points,
        tiebreaks={name: calculation.value for name, calculation in row.placing.tiebreaks.items()},
        number=row.entrant,
        category=player.details.category,
        group=row.group,
        withdrawn=row.entrant in field.withdrawn,
        disqualified=row.disqualified,
        id=player.uid,
        label=names(row.entrant),
        adjustment=card.adjustment,
        decided=bool(row.decisions),
        league=_record(in_league),
        playoff=playoff,
        still_in=row.still_in,
        average_fair_score=fair_average(Total(record.guesses, luck), record.games),
        no_show=row.unplaced.no_show,
        moved=row.unplaced.moved,
        category_rank=category_rank if player.name else None,
    )


def _record(encounters: Sequence[Encounter]) -> RecordView:
    verdicts = Counter(encounter.verdict for encounter in encounters if encounter.verdict)
    return RecordView(
        played=verdicts.total(),
        won=verdicts["won"],
        drawn=verdicts["drawn"],
        lost=verdicts["lost"],
        guesses=sum(encounter.guesses for encounter in encounters),
        guesses_against=sum(encounter.guesses_against for encounter in encounters),
        games=sum(encounter.games for encounter in encounters),
    )


def _encounters(
    card: Scorecard, field: Field, names: Names, *, only_rests: bool = False
) -> list[EncounterView]:
    return [
        EncounterView(
            round=e.round,
            kind=e.kind,
            opponent=names.of(e.opponent),
            opponent_number=e.opponent,
            verdict=e.verdict,
            points=e.points,
            score=[e.guesses, e.guesses_against] if e.kind == "played" else None,
            unpaired=e.kind == "absent" and card.entrant not in field.rounds[e.round - 1].absent,
            fair_score=list(map(in_guesses, e.fair_totals)) if e.fair else None,
        )
        for e in card.encounters
        if not (only_rests and e.opponent)
    ]


def _calculations(row: Standing, names: Names, reader: Reader) -> list[CalculationView]:
    return [
        CalculationView(
            name,
            calculation.value,
            reader.say(calculation.note),
            [
                TermView(t.round, names.of(t.opponent), t.value, reader.say(t.note), t.counted)
                for t in calculation.terms
            ],
        )
        for name, calculation in row.placing.tiebreaks.items()
    ]


def _neighbour(row: Standing, beside: Sequence[Standing], names: Names) -> NeighbourView | None:
    for other in beside:
        return NeighbourView(names(other.entrant), other.rank, separation(row, other))
    return None
