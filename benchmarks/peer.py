"""The same match as an aggregate of the `eventsourcing` library, with its fastest settings."""

import secrets
from pathlib import Path
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.events import CODE, GUESSES
from tournament import Rules
from tournament.domain.play.pegs import mark

_PEGS = {colour.letter: peg for peg, colour in enumerate(Rules().palette.colours)}


def row_of(typed: str) -> list[int]:
    return [_PEGS[letter] for letter in typed]


class Match(Aggregate):
    def __init__(self, first: int, second: int) -> None:
        self.seats = [first, second]
        self.code: list[int] = []
        self.rows: list[list[int]] = []
        self.marks: list[tuple[int, int]] = []
        self.scores: list[int] = []

    @event("CodeSet")
    def set_code(self, code: list[int], salt: str) -> None:
        self.code, self.rows, self.marks = code, [], []

    @event("GuessMade")
    def add_guess(self, row: int, guess: list[int]) -> None:
        self.rows.append(guess)

    @event("FeedbackGiven")
    def add_feedback(self, row: int, black: int, white: int) -> None:
        self.marks.append((black, white))

    @event("GameFinished")
    def finish_game(self, score: int) -> None:
        self.scores.append(score)

    @event("MatchFinished")
    def finish(self, score: list[int]) -> None:
        self.scores = score

    def guess(self, pegs: list[int]) -> None:
        row = len(self.rows) + 1
        self.add_guess(row, pegs)
        self.add_feedback(row, *mark(tuple(self.code), tuple(pegs)))
        if pegs == self.code:
            self.finish_game(row)
            if len(self.scores) == 2:
                self.finish(self.scores[:])


class Club(Application[UUID]):
    """It sets WAL itself, and SQLite's default is `synchronous = FULL`, so both are as ours."""

    def __init__(self, path: Path, *, sole_writer: bool = False) -> None:
        """A `sole_writer` trusts its cache, and never looks for events that others have added."""
        super().__init__(
            {
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "SQLITE_DBNAME": str(path),
                "AGGREGATE_CACHE_MAXSIZE": "1000",
                "AGGREGATE_CACHE_FASTFORWARD": "n" if sole_writer else "y",
                "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
            }
        )

    def schedule(self) -> UUID:
        match = Match(1, 2)
        self.save(match)
        return match.id

    def code(self, match_id: UUID, typed: str) -> None:
        match: Match = self.repository.get(match_id)
        match.set_code(row_of(typed), secrets.token_hex(16))
        self.save(match)

    def guess(self, match_id: UUID, typed: str) -> None:
        match: Match = self.repository.get(match_id)
        match.guess(row_of(typed))
        self.save(match)

    def fill(self, matches: int) -> list[UUID]:
        ids = []
        for _ in range(matches):
            match = Match(1, 2)
            for _ in range(2):
                match.set_code(row_of(CODE), secrets.token_hex(16))
                for guess in GUESSES:
                    match.guess(row_of(guess))
            self.save(match)
            ids.append(match.id)
        return ids
