"""A combined table: which results go into it, whose they are, and its views."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tournament.domain import people
from tournament.domain.age_groups import is_among
from tournament.domain.collation import sort_key
from tournament.domain.draw.field import Status
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import NotFound
from tournament.domain.people import Details, Spelling, club_key, club_names
from tournament.domain.series.settings import Best, Places
from tournament.domain.standings.combined import (
    CombinedTotal,
    Result,
    combine,
    merit_of,
    parted_at,
    results_in,
)
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold
from tournament.messages import Message
from tournament.service.core.competition import competition
from tournament.service.core.receipts.hashes import public_hash
from tournament.service.core.unit_of_work import UnitOfWork
from tournament.service.series.combined_views import (
    BreakdownView,
    ClubRow,
    CombinedView,
    HeadView,
    PlayerRow,
    ResultView,
    RivalView,
)
from tournament.service.series.combined_wording import decider, legend, method, notes_on_tournaments
from tournament.service.series.overview import head_of
from tournament.service.tournaments.club_notes import notes_on_clubs
from tournament.service.tournaments.roll import unknown_club
from tournament.store.listings import Kind

Holder = int | str


class PlaceChange(NamedTuple):
    """What becomes of a club's place when one of its players no longer counts."""

    slug: str
    title: str
    club: str
    was: int
    now: int | None
    """None if it has no other player."""


def counts(kind: Kind, status: Status) -> bool:
    """Whether a tournament's results are in the table of a series of this kind."""
    if status == "cancelled":
        # A cancelled tournament keeps its own table, but counts in no series.
        return kind == "tournament"
    return status == "finished" or (status == "running" and kind != "season")


def unknown_category(typed: str, slug: str, known: Iterable[str]) -> NotFound:
    return NotFound(
        "unknown-category",
        "No player in {slug} has the category '{category}'. {hint}",
        slug=slug,
        category=typed,
        hint=did_you_mean(typed, filter(None, known)),
    )


class Table:
    """A season's table ranks players, by id. Any other ranks clubs, by `club_key`."""

    def __init__(
        self,
        work: UnitOfWork,
        slug: str,
        kinds: Sequence[Kind] = (),
        *,
        best: Best | None = None,
        places: Places | None = None,
        category: str | None = None,
    ) -> None:
        self._series = series = competition(work, slug, *kinds)
        self._reader, self._aliases = work.reader, work.aliases
        self._settings = series.settings.edited(best=best, places=places)
        self._of_players = series.kind == "season"
        self._streams = {e.slug: e for e in series.tournaments if counts(series.kind, e.status)}
        tables = {stream: stream.results() for stream in self._streams.values()}
        self._knockouts = any(row.reach is not None for rows in tables.values() for row in rows)
        self._players = {
            result: stream.names.scoring(result.entrant)
            for stream, rows in tables.items()
            for result in results_in(stream.slug, rows, self._settings.places)
        }
        if self._of_players:  # Each of a season's tournaments has spellings of its own.
            spelling = Spelling([player.details for player in self._players.values()])
            self._players = {
                result: player._replace(details=spelling(player.details))
                for result, player in self._players.items()
            }
        self._category = None if category is None else self._keep_only(category)
        self._latest = {player.id: player for player in self._players.values()}
        self._names, held = self._by_player() if self._of_players else self._by_club()
        in_order = sorted(held, key=lambda holder: sort_key(self._names[holder]))
        self._totals = combine({holder: held[holder] for holder in in_order}, self._settings.best)

    def view(self) -> CombinedView:
        series, say = self._series, self._reader.say
        dropped = [result for total in self._totals for result in total.dropped]
        return CombinedView(
            slug=series.slug,
            name=series.title,
            kind=series.kind,
            of="players" if self._of_players else "clubs",
            status=series.status,
            category=self._category,
            best=self._settings.best,
            places=list(self._settings.places),
            tournaments=[
                HeadView(e.slug, e.title, e.status, e.head.seq, public_hash(e, e.head))
                for e in self._streams.values()
            ],
            rows=[self._player_row(total) for total in self._totals]
            if self._of_players
            else [self._club_row(total) for total in self._totals],
            method=say(self._method()),
            legend=say(legend(dropped)) if self._of_players else "",
            notes=list(filter(None, map(say, self._notes()))),
            seq=series.own.head.seq,
            head=head_of(series),
            **series.heading,
        )

    def categories(self) -> list[str]:
        """The categories to which the table can be narrowed."""
        return people.category_names(player.details.category for player in self._players.values())

    def working(self, typed: str) -> BreakdownView:
        totals = self._totals
        holder = self._holder_called(typed)
        at = next(at for at, total in enumerate(totals) if total.holder == holder)
        return BreakdownView(
            name=self._names[holder],
            rank=totals[at].rank,
            points=float(totals[at].points),
            results=self._results(totals[at]),
            method=self._reader.say(self._method()),
            above=self._rival(totals[at], totals[at - 1]) if at else None,
            below=self._rival(totals[at], totals[at + 1]) if totals[at + 1 :] else None,
            of="players" if self._of_players else "clubs",
        )

    def without(self, player_id: int) -> PlaceChange | None:
        """None if the club table would have the same places and points without this player."""
        held = {
            total.holder: [
                r for r in (*total.counted, *total.dropped) if self._players[r].id != player_id
            ]
            for total in self._totals
        }
        left = combine({club: rest for club, rest in held.items() if rest}, self._settings.best)
        after = {total.holder: total for total in left}
        for was in self._totals:
            now = after.get(was.holder)
            is_theirs = any(self._players[result].id == player_id for result in was.counted)
            if is_theirs and (not now or (now.rank, now.points) != (was.rank, was.points)):
                series, club = self._series, self._names[was.holder]
                return PlaceChange(
                    series.slug, series.title, club, was.rank, now.rank if now else None
                )
        return None

    def _keep_only(self, typed: str) -> str:
        """Gives the category as it is spelt here. An entry with none takes its player's latest."""
        latest = {p.id: p.details.category for p in self._players.values() if p.details.category}
        theirs = {r: p.details.category or latest.get(p.id, "") for r, p in self._players.items()}
        kept = [result for result, category in theirs.items() if is_among(category, [typed])]
        if not kept:
            raise unknown_category(typed, self._series.slug, dict.fromkeys(theirs.values()))
        self._players = {result: self._players[result] for result in kept}
        return theirs[kept[0]]

    def _by_player(self) -> tuple[dict[Holder, str], dict[Holder, list[Result]]]:
        held: dict[Holder, list[Result]] = defaultdict(list)
        for result, player in self._players.items():
            held[player.id].append(result)
        called = people.labels(self._latest)
        called |= {id: alias.label for id, alias in (self._aliases or {}).items()}
        names: dict[Holder, str] = {
            id: called.get(id) or self._bare(held[id][-1]) for id in self._latest
        }
        return names, held

    def _by_club(self) -> tuple[dict[Holder, str], dict[Holder, list[Result]]]:
        """A player who is in two sections counts once, with the better result."""
        best = {self._players[result].id: result for result in sorted(self._players, key=merit_of)}
        held: dict[Holder, list[Result]] = defaultdict(list)
        for result, player in self._players.items():
            if player.details.club and best[player.id] == result:
                held[club_key(player.details.club)].append(result)
        spelt = club_names(player.details.club for player in self._players.values())
        return {holder: spelt[str(holder)] for holder in held}, held

    def _holder_called(self, typed: str) -> Holder:
        if not self._of_players:
            if any(total.holder == club_key(typed) for total in self._totals):
                return club_key(typed)
            raise unknown_club(typed, self._series.slug, list(self._names.values()))
        if labelled := [id for id, label in self._names.items() if fold(label) == fold(typed)]:
            return labelled[0]
        stream, entrant = self._series.entries_of(typed)[0]
        if (id := stream.names.entrant(entrant).player_id) not in self._names:
            raise NotFound(
                "not-in-table", "{player} is not in that table.", player=stream.names(entrant)
            )
        return id

    def _club_row(self, total: CombinedTotal[Holder]) -> ClubRow:
        club = self._names[total.holder]
        return ClubRow(total.rank, club, float(total.points), self._results(total))

    def _player_row(self, total: CombinedTotal[Holder]) -> PlayerRow:
        player, label = self._latest[int(total.holder)], self._names[total.holder]
        club, _, category = player.details if player.name else Details()
        return PlayerRow(
            rank=total.rank,
            player=player.name or label,
            points=float(total.points),
            results=self._results(total),
            club=club,
            category=category,
            id=player.uid,
            label=label,
        )

    def _results(self, total: CombinedTotal[Holder]) -> list[ResultView]:
        def is_named(result: Result) -> bool:
            """Under a club, an erased player's number would tell whose entry is theirs."""
            return self._of_players or bool(self._players[result].name)

        return [
            ResultView(
                tournament=result.tournament,
                player=self._streams[result.tournament].names(result.entrant)
                if is_named(result)
                else self._reader.say(Message("An erased player")),
                number=result.entrant if is_named(result) else None,
                rank=result.rank,
                shared_by=result.shared_by,
                points=float(result.points),
                counted=place < len(total.counted),
                disqualified=result.disqualified,
                place_points=list(result.place_points),
                played=result.played,
            )
            for place, result in enumerate([*total.counted, *total.dropped])
        ]

    def _rival(self, total: CombinedTotal[Holder], other: CombinedTotal[Holder]) -> RivalView:
        parted = parted_at(total, other)
        rule = parted and (f"result {parted.step}" if parted.step else "points")
        why = decider(parted)
        if bool(total.counted) != bool(other.counted):
            rule, why = "absence", Message("Only one of the two has a result that counts.")
        name = self._names[other.holder]
        return RivalView(name, other.rank, float(other.points), rule, self._reader.say(why))

    def _method(self) -> Message:
        fields = (stream.state.field for stream in self._streams.values())
        groups = any(field.groups and not field.cut for field in fields)
        solo = any(format_of(stream.state.rules).is_solo for stream in self._streams.values())
        return method(
            self._settings,
            of_players=self._of_players,
            knockouts=self._knockouts,
            groups=groups,
            solo=solo,
        )

    def _bare(self, result: Result) -> str:
        return self._streams[result.tournament].names.bare(result.entrant)

    def _notes(self) -> Iterator[Message]:
        yield from notes_on_tournaments(self._series, self._streams)
        if not self._of_players:
            yield from notes_on_clubs([player.details.club for player in self._latest.values()])
