"""What the hall sees of a tournament, split into pages for a browser and slides for a projector."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import cycle, islice
from typing import NamedTuple

from tournament.domain.collation import sort_key
from tournament.domain.draw.formats import format_of
from tournament.domain.play.match import PLAYABLE
from tournament.messages import Message
from tournament.render import pairings
from tournament.render.crosstables import Crosstable, Line, crosstables
from tournament.render.diagrams import Diagram, diagrams
from tournament.render.reader import DocumentReader
from tournament.render.wording import Wording
from tournament.service.core.receipts.views import EntrantView, MatchView
from tournament.service.desk import Desk
from tournament.service.live.paging import split
from tournament.web.pages.directory import Directory, places


class PageSize(NamedTuple):
    """How much of each kind is shown at once."""

    boards: int
    rows: int
    columns: int
    trees: int
    rounds: int
    """In one tree."""


OVERVIEW = PageSize(boards=4, rows=16, columns=16, trees=8, rounds=4)
"""Of each list, on the page that shows them all."""
PAGE = PageSize(boards=8, rows=40, columns=64, trees=4, rounds=4)
"""Of a list that has the page to itself."""
SLIDE = PageSize(boards=4, rows=12, columns=16, trees=1, rounds=2)
_LEADERS = 16
"""On an arena's slide, whose standings are in smaller type."""
_MOST_CROSSTABLE_SLIDES = 4
"""A crosstable spread over more slides than this is too hard to follow, and is left out."""
_FEW_RESTING = 8
"""So many with no match are named under the pairings. More make a list of their own."""
_MOST_WITH_OPPONENTS = 96
"""A longer list by name gives only tables, in a third column, to keep the cycle short."""


class Slide(NamedTuple):
    kind: str
    items: Sequence[object]
    number: int = 1
    of: int = 1
    """Among those of its kind."""
    section: str = ""
    """In a festival's cycle, the slug of the section that it shows."""


class Hall:
    """The tables of a tournament at one moment. Live boards are not among them.

    Whatever walks the whole field is worked out here, once, for every page that shows it.
    """

    def __init__(self, desk: Desk, slug: str, t: DocumentReader) -> None:
        self._t = t
        # Read first, so that whatever else is read is no older than the `seq` that it claims.
        self.view = view = desk.reports.bracket(slug)
        self.tournament = view.tournament
        self.size = len(view.tournament.entrants)
        in_series = view.tournament.festival or view.tournament.seasons
        self.series = desk.lists.series(holding=slug) if in_series else []
        running = view.tournament.status == "running"
        self.left_out = {entrant.number for entrant in view.tournament.left_out if running}
        """Those who missed the draw, while the desk can still add them."""
        self.standings = desk.reports.standings(slug)
        won = desk.prizes.show(slug).prizes if view.tournament.status == "finished" else []
        self.prizes = [each for each in won if each.tournament or not view.tournament.festival]
        """A festival's clubs are ranked over all its sections, on its own page."""
        self.format = format_of(view.tournament.rules)
        self.round = pairings.current_round(view)
        self.line = line_of(view.tournament.entrants)
        self.on_a_break = [entrant for entrant in view.tournament.entrants if entrant.on_a_break]
        resting = [each for each in pairings.resting(view, self.round) if each.rest != "waiting"]
        self._many_resting = resting if len(resting) > _FEW_RESTING else []
        self.few_resting = [] if self._many_resting else resting
        self.places = places(self.standings.rows, self.tournament.winners)
        self.directory = Directory(view)
        self._pages: dict[PageSize, dict[str, list[Sequence[object]]]] = {}

    @cached_property
    def heading(self) -> str:
        """The name of the round, unless several are being played."""
        if len({(match.knockout and match.bracket, match.round) for match in self.round}) > 1:
            return self._t.say(Message("Matches now"))
        return Wording(self._t).heading(self.round)

    @cached_property
    def progress(self) -> str:
        return Wording(self._t).progress(self.tournament)

    @cached_property
    def stages(self) -> dict[int, str]:
        return Wording(self._t).stages(self.view)

    @cached_property
    def postings(self) -> dict[int, pairings.Assignment]:
        """By entrant number, in order of name. Empty when no match can be played."""
        anywhere = self.format.is_solo and not self.tournament.rules.boards
        if anywhere or not any(match.status in PLAYABLE for match in self.round):
            return {}
        waiting = (
            pairings.Assignment(player, number, rest="waiting")
            for match in self.view.matches
            for player, number in zip(match.players, match.entrants, strict=True)
            if match.status == "waiting" and player and number
            if not self.directory.entrant(number).withdrawn
        )
        moved = {row.number for row in self.standings.rows if row.moved}
        every = {each.number: each for each in (*waiting, *pairings.by_name(self.view, self.round))}
        in_order = sorted(every.values(), key=lambda each: sort_key(each.player))
        return {each.number: each for each in in_order if each.number not in moved}

    @cached_property
    def pairing(self) -> str:
        """It changes when a round is paired, or the earliest that was being played is over."""
        drawn = max((match.number for match in self.view.matches), default=0)
        return "-".join([str(drawn), *(f"{m.bracket}-{m.round}" for m in self.round[:1])])

    @cached_property
    def every_round(self) -> list[list[list[MatchView]]]:
        """Page by page."""
        ordered = [match for round in pairings.rounds(self.view.matches) for match in round]
        return [pairings.rounds(page) for page in split(ordered, PAGE.rows)]

    def pages(self, size: PageSize) -> dict[str, list[Sequence[object]]]:
        """By kind, each split into pages. A kind with nothing to show is left out."""
        if size not in self._pages:
            started = self.tournament.status != "open"
            # The pairings of each bracket come under a heading, which takes a row on a slide.
            headings = len({(m.bracket, m.round) for m in self.round}) if size is SLIDE else 1
            kinds: dict[str, list[Sequence[object]]] = {
                "prizes": split(self.prizes, size.rows),
                "pairings": split(self.round, max(size.rows - headings + 1, size.rows // 2)),
                "line": split(self.line, 2 * size.rows),
                "resting": split(self._many_resting, size.rows),
                "standings": split(self.standings.rows if started else [], size.rows),
                "entrants": split([] if started else self.tournament.entrants, 2 * size.rows),
                "crosstables": list(self._crosstable_pages(size)),
                "trees": split(diagrams(self.view, self._t, size.rounds), size.trees),
            }
            self._pages[size] = {kind: each for kind, each in kinds.items() if each}
        return self._pages[size]

    @cached_property
    def name_slides(self) -> list[Slide]:
        return [] if self.is_an_arena else slides_by_name(list(self.postings.values()))

    @property
    def is_an_arena(self) -> bool:
        """While it is running. Its wall then has one kind of slide, since seats keep changing."""
        return self.format.pairs_from_a_line and self.tournament.status == "running"

    @cached_property
    def arena_slides(self) -> list[Slide]:
        """Each has some tables and some of the standings. The shorter list comes round again."""
        seated = split([m for m in self.round if m.status in PLAYABLE], SLIDE.rows) or [[]]
        rows = [row for row in self.standings.rows if row.games]
        leading = split(rows[: 2 * _LEADERS], _LEADERS) or [[]]
        count = max(len(seated), len(leading))
        return slides("arena", list(islice(zip(cycle(seated), cycle(leading)), count)))

    @cached_property
    def table_slides(self) -> list[Slide]:
        # Those with no match are in the list by name already.
        parts = {**self.pages(SLIDE), "resting": [], "line": [], "prizes": []}
        if self.format.is_solo:
            parts["pairings"] = []
        if self.tournament.status == "finished":
            parts["pairings"] = []
        elif "trees" in parts:
            # In a knockout, show only the trees still in play: the standings would be all ties.
            parts["trees"] = [trees for trees in parts["trees"] if any(map(_has_play, trees))]
            parts["standings"] = parts["crosstables"] = []
        elif not any(row.played or row.games for row in self.standings.rows):
            parts["standings"] = parts["crosstables"] = []  # Everybody would be first.
            if self.format.is_solo:
                parts["entrants"] = split(self.tournament.entrants, 2 * SLIDE.rows)
        if len(parts.get("crosstables", ())) > _MOST_CROSSTABLE_SLIDES:
            parts["crosstables"] = []
        return [slide for kind, pages in parts.items() for slide in slides(kind, pages)]

    def _crosstable_pages(
        self, size: PageSize
    ) -> Iterator[list[tuple[Crosstable, Sequence[Line]]]]:
        """Small groups share a page; a large one takes several."""
        page: list[tuple[Crosstable, Sequence[Line]]] = []
        room = size.rows
        for table in crosstables(self.view, self._t, size.columns):
            for lines in split(table.lines, max(size.rows // table.depth, 1)):
                rows = len(lines) * table.depth
                if page and rows > room:
                    yield page
                    page, room = [], size.rows
                page.append((table, lines))
                room -= rows + 3  # Its title, heading and legend take a row each.
        if page:
            yield page


def line_of(entrants: Sequence[EntrantView]) -> list[EntrantView]:
    """Those who are waiting in an arena, in order."""
    return sorted((each for each in entrants if each.in_line), key=lambda each: each.in_line or 0)


def slides(kind: str, pages: Sequence[Sequence[object]]) -> list[Slide]:
    return [Slide(kind, items, at, len(pages)) for at, items in enumerate(pages, 1)]


def slides_by_name(lines: Sequence[object]) -> list[Slide]:
    if len(lines) > _MOST_WITH_OPPONENTS:
        return slides("seats", split(lines, 3 * SLIDE.rows))
    return slides("names", split(lines, 2 * SLIDE.rows))


def _has_play(diagram: object) -> bool:
    return isinstance(diagram, Diagram) and any(
        box.match.status in PLAYABLE for box in diagram.boxes
    )
