"""A roster's rows, what the director has said of them, and the checks that need no database."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tournament.domain.age_groups import category_key
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.people import Details, category_spellings, player_name, tag_of
from tournament.domain.questions import Question
from tournament.domain.rules import MAX_PLAYERS
from tournament.domain.short_names import initial_of
from tournament.domain.text import fold, tidy
from tournament.messages import Hint, Label, Message, option
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.rows.decisions import (
    KEEP,
    LEAVE_OUT,
    SKIP,
    Choice,
    Decisions,
    about_hidden_rows,
    about_rows,
)
from tournament.service.core.rows.faults import Faults
from tournament.service.core.rows.reading import Cell, Rows, reading_of
from tournament.service.core.rows.remarks import Doubt
from tournament.service.people.rosters.dates import about_dates_as_categories
from tournament.store.register import Player

NEW, SAME, MOVE, SURNAME = "new", "same", "move", "surname"

_WORDS = "@ID", SAME, NEW, SKIP, KEEP, MOVE, SURNAME


class Entry(NamedTuple):
    """A club or a category is None if the row does not say, and empty if it says there is none."""

    row: int
    name: str
    club: str | None = None
    rating: str | None = None
    category: str | None = None
    fault: Message | None = None
    """Why the row could not be read."""
    born: str | None = None
    label: str | None = None
    longer_name: str | None = None
    """What the name is if that cell has only a surname, where that cannot be told."""
    others: tuple[Cell, ...] = ()
    given_name: str | None = None
    is_a_surname: bool = False


class Respellings:
    """From `WRONG=RIGHT`, for clubs and categories alike. `RIGHT=RIGHT` vouches for one."""

    def __init__(self, typed: Sequence[str]) -> None:
        self._right: dict[str, str] = {}
        for each in typed:
            old, _, new = map(str.strip, each.partition("="))
            if not (self._key(old) and new):
                raise BadInput(
                    "bad-decision", "Respell a club as WRONG=RIGHT, not '{typed}'.", typed=each
                )
            self._right[self._key(old)] = new

    def __contains__(self, written: object) -> bool:
        return self._key(str(written)) in self._right

    def __call__(self, written: str | None) -> str | None:
        """One that is respelt as another follows that one's respelling too."""
        left = dict(self._right)
        while left and (respelt := left.pop(self._key(written), None)):
            written = respelt
        return written

    @staticmethod
    def _key(text: str | None) -> str:
        return category_key(text).replace(" ", "")


class CheckedRoster(Rows[Entry]):
    """Every row, respelt. Those that are sound, and in no doubt, have a player."""

    def __init__(
        self,
        roster: Sequence[Entry],
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
        progress: Progress = quietly,
    ) -> None:
        self.decisions = Decisions(decide, _WORDS, {entry.row for entry in roster})
        self.respellings = Respellings(respell)
        super().__init__(self._respelt(roster), reading_of(roster).copy())
        self.reading.skipped.update(dict.fromkeys(self.decisions.rows(SKIP), "decided"))
        kept = {entry.row: entry for entry in self if entry.row not in self.reading.skipped}

        self.faults = Faults(self.reading)
        self.faults.questions += self._on_rows(kept)
        asked = {row for question in self.faults.questions for row in question.rows}
        sound = [entry for row, entry in kept.items() if row not in asked]
        self.players: dict[int, Player] = {}
        for entry in progress(sound, Message("Checking")):
            with self.faults.at(entry.row):
                self.players[entry.row] = _player(entry)

    @property
    def may_be_refused(self) -> bool:
        """Whether the rows alone, whatever the register holds, may get the import refused."""
        repeats = len({fold(p.name or "") for p in self.players.values()}) < len(self.players)
        return bool(self.faults.sentences or self.faults.questions or repeats)

    def _respelt(self, roster: Sequence[Entry]) -> Iterator[Entry]:
        respelt, longer = self.respellings, self.decisions.rows(SURNAME)
        spelt = category_spellings(respelt(entry.category) for entry in roster)
        for entry in roster:
            name = entry.longer_name if entry.row in longer else None
            category = entry.category and spelt.get(category_key(respelt(entry.category)))
            yield entry._replace(
                name=name or entry.name, club=respelt(entry.club), category=category
            )

    def _on_rows(self, rows: dict[int, Entry]) -> Iterator[Question]:
        def doubted(why: Doubt) -> list[Entry]:
            open_ = (row for row in self.reading.rows_in_doubt(why) if row not in self.decisions)
            return [rows[row] for row in open_ if row in rows and not rows[row].fault]

        names = {row: rows[row].name for row in self.reading.rows_in_doubt("hidden") if row in rows}
        yield from about_hidden_rows(self.reading, self.decisions, names)
        yield from about_rows(
            Message("Is the first line of the list a heading, or a player?"),
            {entry.row: entry.name for entry in doubted("heading")},
            [Choice(Message("A heading"), SKIP), Choice(Message("A player"), KEEP)],
        )
        yield from about_rows(
            Message(
                "A question mark often stands for a letter that was lost in saving. Is it meant?",
                Hint("If not, retype the cell with {how}.", option("mend", "ROW.name=TEXT")),
            ),
            {
                e.row: [*filter(None, (e.name, e.club, e.category))]
                for e in doubted("question-mark")
            },
            [Choice(Message("It is meant"), KEEP), LEAVE_OUT],
        )
        yield from about_rows(
            Message(
                "Is this the name of one player who is coming?",
                Hint("If not, retype the cell with {how}.", option("mend", "ROW.name=TEXT")),
            ),
            {entry.row: entry.name for entry in doubted("odd-name")},
            [Choice(Message("A player"), KEEP), LEAVE_OUT],
        )
        yield from about_rows(
            Message("Beside the first name, is it the whole name or only the surname?"),
            {
                e.row: Message("{whole}, or {longer}", whole=e.name, longer=e.longer_name)
                for e in doubted("surname")
            },
            [Choice(Message("The whole name"), KEEP), Choice(Message("Only the surname"), SURNAME)],
        )
        yield from about_dates_as_categories(
            {row: e.category for row, e in rows.items() if e.category},
            self.respellings,
            self.reading,
        )


def require_room(
    roster: Sequence[Entry], section_of: Callable[[str | None], str | None] = lambda _: ""
) -> None:
    """It only counts rows, so that a file that is far too long is refused at once."""
    sizes: Counter[str | None] = Counter()
    for category, rows in Counter(entry.category for entry in roster).items():
        sizes[section_of(category)] += rows
    if (rows := max((n for s, n in sizes.items() if s is not None), default=0)) > MAX_PLAYERS:
        raise Conflict(
            "field-full",
            "The roster has {rows:,} rows for one tournament, which holds {most:,} at most.",
            rows=rows,
            most=MAX_PLAYERS,
        )


def _player(entry: Entry) -> Player:
    if entry.fault:
        raise BadInput("bad-row", entry.fault)
    details = Details().edited(entry.club, entry.rating, entry.category)
    tag = tag_of(entry.label) if entry.label else None
    name, given = (
        player_name(entry.name),
        entry.given_name and tidy(entry.given_name, Label("what was typed", "name")),
    )
    return Player(
        0,
        name,
        None,
        details,
        tag,
        given or None,
        initial_of(name) if entry.is_a_surname else None,
    )
