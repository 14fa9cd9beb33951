"""A roster row by row, with the questions that its import would refuse or settle by itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tournament.domain.alike_clubs import alike_among
from tournament.domain.draw.entries import takes_entries
from tournament.domain.errors import BadInput, Refusal
from tournament.domain.people import club_key, club_names
from tournament.domain.series.series import section_for
from tournament.domain.settings import MAX_PLAYERS
from tournament.domain.suggestions import lookalikes
from tournament.domain.text import fold
from tournament.messages import Message, Reader
from tournament.service.intake.faults import Faults
from tournament.service.intake.reading import ReadingView, reading_of
from tournament.service.intake.roster_links import Linker
from tournament.service.intake.roster_rows import (
    NEW,
    SKIP,
    Decisions,
    Entry,
    players_in,
    repeats,
    require_rows,
)
from tournament.service.presentation.views import PlayerView
from tournament.service.series.sections import entries_by_player
from tournament.service.support.people import view_of
from tournament.service.transaction.gathering import Gathering
from tournament.store import practice, register
from tournament.store.register import Player
from tournament.store.transaction import Transaction

Fate = Literal["new", "known", "entered", "skipped", "undecided", "no-section", "bad"]
"""`known` is registered, and `entered` has an entry already. The last three hold up the import."""


@dataclass(frozen=True)
class SheetView:
    """What there is to choose from, in how a file is read."""

    letters: list[str] = field(default_factory=list)
    top: dict[int, list[str]] = field(default_factory=dict)
    """The cells of its first rows, by row."""
    worksheets: list[str] = field(default_factory=list)
    encodings: dict[str, list[str]] = field(default_factory=dict)
    """Unless it is UTF-8, how a few of its cells read in each likely encoding."""


class Glance(NamedTuple):
    sheet: SheetView
    roster: Sequence[Entry]
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Question:
    """Whether a row is the same person as an earlier row, or as one of some registered players."""

    earlier_row: int | None
    players: list[PlayerView]
    answer: str | None
    """As in `decide`: what was decided, or else what may be assumed."""
    decided: bool = False


@dataclass(frozen=True)
class RowReview:
    row: int
    name: str
    club: str | None
    rating: str | None
    category: str | None
    fate: Fate
    fault: str | None = None
    player: PlayerView | None = None
    """Whom it is taken for, as they are registered."""
    section: str | None = None
    question: Question | None = None
    note: str | None = None
    """What the import will leave as it is, though the row says otherwise."""


@dataclass(frozen=True)
class ClubSpelling:
    club: str
    rows: int
    """None of them, for a club that only the register or the entries have."""
    read_as: str | None


@dataclass(frozen=True)
class Section:
    slug: str
    name: str
    categories: list[str]


@dataclass(frozen=True)
class RosterReview:
    sheet: SheetView
    ready: bool = False
    """Nothing holds it up, and there is somebody to import."""
    refusal: str | None = None
    """Why no row could be read."""
    code: str | None = None
    reading: ReadingView | None = None
    notes: list[str] = field(default_factory=list)
    rows: list[RowReview] = field(default_factory=list)
    clubs: list[tuple[ClubSpelling, ClubSpelling]] = field(default_factory=list)
    """Pairs that may be one club, with the likelier slip first."""
    sections: list[Section] | None = None
    """None unless it is for a festival."""
    unplaced: dict[str, int] = field(default_factory=dict)
    """By each category that no section takes, how many rows have it."""
    regrouped: dict[str, str] = field(default_factory=dict)
    """By each category that is respelt, what it is read as."""

    @property
    def ageless(self) -> bool:
        """Some rows need a category to find their section, and the roster gives none."""
        lost = any(row.fate == "no-section" for row in self.rows)
        return lost and not any(row.category for row in self.rows)


class Reviewer:
    def __init__(
        self, transaction: Transaction, day: Gathering | None, decisions: Decisions, update: bool
    ) -> None:
        self._transaction, self._day, self._decisions = transaction, day, decisions
        self._entries = entries_by_player(day) if day else {}
        self._linker = Linker(update, False, self._entries if day else None)
        self._sections = day.categories if day and day.kind == "festival" else None
        members = day.tournaments if day else ()
        self._closed = {each.slug: each.title for each in members if not takes_entries(each.state)}
        self._everyone = practice.people(transaction)

    def review(self, glance: Glance, reader: Reader) -> RosterReview:
        if refusal := glance.refusal:
            return RosterReview(glance.sheet, refusal=reader.say(refusal), code=refusal.code)
        require_rows(self._decisions.rows, (entry.row for entry in glance.roster))
        reading = reading_of(glance.roster)
        rows = list(self._rows(glance.roster, reader))
        fates = {row.fate for row in rows} - {"skipped"}
        unplaced = (row.category for row in rows if row.fate == "no-section" and row.category)
        spelt: dict[str, str] = {}
        return RosterReview(
            glance.sheet,
            ready=bool(fates) and fates <= {"new", "known", "entered"},
            reading=reading.view(reader),
            notes=list(map(reader.say, reading.notes_on_rows())),
            rows=rows,
            clubs=self._clubs(glance.roster),
            sections=self._section_views(),
            unplaced=dict(Counter(spelt.setdefault(fold(each), each) for each in unplaced)),
            regrouped=self._regrouped(glance.roster),
        )

    def _regrouped(self, roster: Sequence[Entry]) -> dict[str, str]:
        first = {club_key(entry.category): entry.category or "" for entry in reversed(roster)}
        return {first[key]: new for key, new in self._decisions.spellings.items() if key in first}

    def _section_views(self) -> list[Section] | None:
        if self._day is None or self._sections is None:
            return None
        # One that lists no category takes that of its own slug.
        return [
            Section(each.slug, each.title, list(self._sections[each.slug] or [each.slug]))
            for each in self._day.tournaments
        ]

    def _rows(self, roster: Sequence[Entry], reader: Reader) -> Iterator[RowReview]:
        decided = self._decisions.rows
        unread, unlinked = Faults(reading_of(roster)), Faults(reading_of(roster))
        roster = list(map(self._decisions.respelt, roster))
        players = players_in(roster, unread)
        kept = {row: player for row, player in players.items() if decided.get(row) != SKIP}
        links = self._linker.links(self._transaction, kept, decided, unlinked)
        questions = self._questions(players, links, unlinked.sentences)
        for entry in roster:
            row, known, question = entry.row, links.get(entry.row), questions.get(entry.row)
            seen = RowReview(*entry[:5], "known" if known else "new", question=question)
            if decided.get(row) == SKIP:
                yield replace(seen, fate="skipped")
            elif question and not question.answer:
                yield replace(seen, fate="undecided")
            elif fault := unread.sentences.get(row) or unlinked.sentences.get(row):
                yield replace(seen, fate="bad", fault=reader.say(fault))
            else:
                yield self._placed(replace(seen, player=known and view_of(known)), known, reader)

    def _placed(self, seen: RowReview, known: Player | None, reader: Reader) -> RowReview:
        if known and (entry := self._entries.get(known.id)):
            seen = replace(seen, fate="entered", section=entry.ledger.slug)
            if entry.entrant in entry.ledger.state.field.withdrawn:
                gone = Message("They have withdrawn, and a list does not bring them back.")
                return replace(seen, note=reader.say(gone))
        if self._sections is None or (seen.section and not seen.category):
            return self._admitted(seen, self._day.slug if self._day else None, reader)
        category = seen.category or (known and known.details.category)
        try:
            section = section_for(category, self._sections)
        except BadInput:
            none = Message("No age group is given, so there is no telling which section it is for.")
            fault = None if category else reader.say(none)
            return replace(seen, fate="no-section", category=category, fault=fault)
        if seen.section not in (None, section):
            stays = Message("They are in another section already, and stay there.")
            return replace(seen, note=reader.say(stays))
        return self._admitted(replace(seen, section=section), section, reader)

    def _admitted(self, seen: RowReview, slug: str | None, reader: Reader) -> RowReview:
        if seen.fate == "entered" or slug not in self._closed:
            return seen
        late = Message("{name} has started, and takes no more players.", name=self._closed[slug])
        return replace(seen, fate="bad", fault=reader.say(late))

    def _questions(
        self,
        players: dict[int, Player],
        links: Mapping[int, Player],
        unlinked: Mapping[int, object],
    ) -> dict[int, Question]:
        decided = self._decisions.rows
        named = register.called(self._transaction, (p.name or "" for p in players.values()))
        bearers = {row: named.get(register.key_of(p.name or ""), []) for row, p in players.items()}
        # A row that is left out for a reason of its own is nobody's twin.
        twins = repeats(players)
        twins = repeats({r: p for r, p in players.items() if r in twins or decided.get(r) != SKIP})
        strangers = {row: p for row, p in players.items() if not bearers[row] and row not in twins}
        like_a_row, like_a_player = self._lookalikes(strangers)
        questions = {}
        for row, player in players.items():
            known, assumed = links.get(row), None
            earlier = twins.get(row) or like_a_row.get(row)
            if row in like_a_row or row in like_a_player:
                assumed = NEW
            elif row not in twins and row not in decided and row not in unlinked:
                if not known or not known.details.contradictions(player.details):
                    continue
                # A child who has moved up an age group is still at the same club.
                if not known.details._replace(category=None).contradictions(player.details):
                    assumed = f"@{known.uid}"
            others = bearers[row] or like_a_player.get(row, [])
            if earlier or others:
                answer = decided.get(row, assumed)
                views = list(map(view_of, others))
                questions[row] = Question(earlier, views, answer, row in decided)
        return questions

    def _lookalikes(
        self, strangers: Mapping[int, Player]
    ) -> tuple[dict[int, int], dict[int, list[Player]]]:
        """Within a roster, only those of one club and category are compared."""
        classes: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        for row, player in list(strangers.items())[:MAX_PLAYERS]:
            classes[player.details.telling][player.name or ""] = row
        rows = {
            theirs[name]: theirs[earlier]
            for theirs in classes.values()
            for name, earlier in lookalikes(theirs).items()
            if self._decisions.rows.get(theirs[earlier]) != SKIP
        }
        known = defaultdict(list)
        for player in self._everyone:
            known[player.name or ""].append(player)
        new = {name: row for theirs in classes.values() for name, row in theirs.items()}
        return rows, {new[name]: known[like] for name, like in lookalikes(new, known).items()}

    def _clubs(self, roster: Sequence[Entry]) -> list[tuple[ClubSpelling, ClubSpelling]]:
        written = [entry.club for entry in roster if not entry.fault]
        entered = (ledger.names.details(n).club for ledger, n in self._entries.values())
        names = club_names([*written, *entered, *(p.details.club for p in self._everyone)])
        counts = Counter(map(club_key, written))
        spellings = {
            club: ClubSpelling(club, counts[key], self._decisions.spellings.get(key))
            for key, club in names.items()
        }
        pairs = ((spellings[one], spellings[other]) for one, other in alike_among(spellings))
        return [
            (one, other) if 0 < one.rows < other.rows or not other.rows else (other, one)
            for one, other in pairs
            if one.rows or other.rows
        ]
