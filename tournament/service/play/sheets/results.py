"""Storing a results sheet: scores without moves, their matches found by the players' names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.play.match import PLAYABLE
from tournament.domain.reasons import AS_ON_THE_SHEET
from tournament.domain.text import fold
from tournament.messages import Hint, Message, command, hints
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.core.rows.decisions import KEEP, LEAVE_OUT, Choice, about_rows
from tournament.service.core.rows.reading import is_bye
from tournament.service.play.sheets.cells import scores_in
from tournament.service.play.sheets.rows import (
    CORRECTION,
    REMATCH,
    ResultRow,
    SheetImport,
    forfeiters,
)

_FORFEIT = frozenset({"forfeit", "forfeits", "forfeited", "ff", "absent", "غایب", "باخت فنی"})

Scores = dict[int, list[int]]
"""Each entrant's games as breaker."""


class _Result(NamedTuple):
    row: int
    match: int | None
    scores: Scores
    forfeiters: set[int]


def store_results(job: SheetImport, rows: Sequence[ResultRow]) -> None:
    waiting = []
    for row in job.progress(rows, Message("Checking")):
        if any(is_bye(name) and not job.is_entered(name) for name in row.players):
            job.reading.skipped[row.row] = "bye"
        elif row.fault or any(row.scores):
            with job.faults.at(row.row):
                waiting.append(_read(job, row))
        else:
            job.reading.skipped[row.row] = "no-scores"

    short = (row for row in job.reading.rows_in_doubt("one-or-ten") if row not in job.decisions)
    cells = {row.row: row for row in rows}
    if asked := about_rows(
        Message("A spreadsheet may shorten 5,10 to 5,1. Was the second game as it is written?"),
        {row: cells[row].in_brief for row in short},
        [Choice(Message("It is as written"), KEEP), LEAVE_OUT],
    ):
        job.faults.questions += asked
        return

    # A result may come before those that decide its players, so such a row is tried again.
    finder = _MatchFinder(job)
    while waiting:
        finder.look_again()
        tried, waiting = waiting, []
        for result in job.progress(tried, Message("Storing")):
            with job.faults.at(result.row):
                if not finder.place(result):
                    waiting.append(result)
        if len(waiting) == len(tried):
            break
    job.faults.questions += about_rows(
        Message(
            "These two have played, and meet again. Is the row their rematch, or a correction?"
        ),
        finder.doubts,
        [
            Choice(Message("The rematch"), REMATCH),
            Choice(Message("A correction of the earlier result"), CORRECTION),
            LEAVE_OUT,
        ],
    )
    held_up = bool(job.faults or finder.doubts) and finder.some_are_unseated
    for result in waiting:
        with job.faults.at(result.row):
            finder.explain(result, held_up)


def _read(job: SheetImport, row: ResultRow) -> _Result:
    if row.fault:
        raise BadInput("bad-row", row.fault)
    match = job.match_number(row.match) if row.match else None
    entrants = [job.entrant(name, match) for name in row.players]
    cells = dict(zip(entrants, row.scores, strict=True))
    if len(cells) == 1:
        raise BadInput("bad-row", "The player and the opponent are the same person.")
    if losers := {entrant for entrant, cell in cells.items() if fold(cell) in _FORFEIT}:
        return _Result(row.row, match, {entrant: [] for entrant in cells}, losers)
    if not all(row.scores):
        raise BadInput("bad-row", "One score is missing; write x for an unsolved code, or forfeit.")
    scores = {entrant: scores_in(job, row.row, cell) for entrant, cell in cells.items()}
    return _Result(row.row, match, scores, set())


class _MatchFinder:
    """Finds each row's match, in order, and stores the scores that it does not have yet."""

    def __init__(self, job: SheetImport) -> None:
        self._job = job
        self._meetings: dict[frozenset[int | None], list[int]] = {}
        self._covered: Counter[tuple[int, int]] = Counter()
        """By match and entrant, the games that earlier rows have accounted for."""
        self._forfeited: set[int] = set()
        self.some_are_unseated = False
        self.doubts: dict[int, Message] = {}

    def look_again(self) -> None:
        self._meetings = defaultdict(list)
        for match in self._job.matches.all(self._job.slug):
            self._meetings[frozenset(match.entrants)].append(match.number)
        self.some_are_unseated = any(None in seats for seats in self._meetings)

    def place(self, result: _Result) -> bool:
        """False if no match can take the result as things stand."""
        matches, decided = self._candidates(result), self._job.decisions.of(result.row)
        playable = [match for match in matches if match.status in PLAYABLE]
        earlier = [m for m in matches if m.status == "finished" and m.number not in self._job.seen]
        holding = (m for m in matches if not (REMATCH in decided and playable and m in earlier))
        if match := next((match for match in holding if self._holds(match, result)), None):
            if not result.match and any(not each.games for each in playable):
                told = Message("Row {row} is the result that {match} already has.")
                told.fields |= {"row": result.row, "match": match.match}
                self._job.note(told)
        elif CORRECTION in decided and earlier:
            match = earlier[-1]
            self._correct(match, result)
        elif playable[1:]:
            raise BadInput(
                "bad-row",
                "These two meet in {matches}; say which in a `match` column.",
                matches=[m.match for m in playable],
            )
        elif not playable:
            return False
        elif earlier and REMATCH not in decided and not playable[0].games:
            self.doubts[result.row] = self._doubt(earlier[-1], playable[0], result)
            return True
        else:
            match = playable[0]
            self._add(match, result)
        self._job.seen.add(match.number)
        self._covered.update({(match.number, e): len(games) for e, games in result.scores.items()})
        if result.forfeiters:
            self._forfeited.add(match.number)
        return True

    def explain(self, result: _Result, held_up: bool) -> None:
        """Refuse a row that found no place, unless another bad row may be the cause."""
        matches = self._candidates(result)
        for match in matches:
            if self._recorded(match) == result.scores and forfeiters(match) == result.forfeiters:
                self._job.reading.skipped[result.row] = "repeat"  # As from each player's side.
                return
        if matches and matches[-1].status == "finished":
            raise BadInput(
                "bad-row",
                "{match} already has another result.",
                Hint("If the sheet is right, use {how}.", command("matches.correct")),
                match=matches[-1].match,
            )
        if not held_up:
            raise BadInput(
                "bad-row",
                "No match is ready for {names}.",
                hints.SEE_MATCHES,
                names=[self._job.names[entrant] for entrant in result.scores],
                slug=self._job.slug,
            )

    def _doubt(self, earlier: MatchDetail, rematch: MatchDetail, result: _Result) -> Message:
        """The row may be meant for an earlier meeting that no other row has accounted for."""
        totals = tuple(sum(result.scores[entrant or 0]) for entrant in earlier.entrants)
        log = self._job.history.log(earlier.match)
        stale = any(e.type == "MatchFinished" and e.data["score"] == totals for e in log)
        return Message(
            "{first} v {second}. {earlier} has another result, and {rematch} has none yet.",
            Message("This is the result that {earlier} had until it was corrected.")
            if stale
            else None,
            first=earlier.players[0],
            second=earlier.players[1],
            earlier=earlier.match,
            rematch=rematch.match,
        )

    def _correct(self, match: MatchDetail, result: _Result) -> None:
        job, reason = self._job, AS_ON_THE_SHEET.text
        if result.forfeiters:
            job.stored(job.matches.reset(match.match, reason=reason))
            job.forfeit(job.match(match.number), result.forfeiters)
        else:
            scores = {str(entrant): games for entrant, games in result.scores.items()}
            job.stored(job.matches.correct(match.match, scores, reason=reason))

    def _candidates(self, result: _Result) -> list[MatchDetail]:
        if result.match is None:
            numbers = self._meetings.get(frozenset(result.scores), [])
            return [self._job.match(number) for number in numbers]
        match = self._job.match(result.match)
        self._job.require_seated(match, *result.scores)
        return [] if None in match.entrants else [match]

    def _recorded(self, match: MatchDetail) -> Scores:
        return {
            entrant: [game.score for game in match.games if game.score and game.codebreaker == name]
            for entrant, name in zip(match.entrants, match.players, strict=True)
            if entrant
        }

    def _uncovered(self, match: MatchDetail) -> Scores:
        recorded = self._recorded(match)
        return {e: games[self._covered[match.number, e] :] for e, games in recorded.items()}

    def _holds(self, match: MatchDetail, result: _Result) -> bool:
        if result.forfeiters:
            return match.number not in self._forfeited and forfeiters(match) == result.forfeiters
        return _begins_with(self._uncovered(match), result.scores)

    def _add(self, match: MatchDetail, result: _Result) -> None:
        job = self._job
        if result.forfeiters:
            job.forfeit(match, result.forfeiters)
            return
        recorded = self._uncovered(match)
        if not _begins_with(result.scores, recorded):
            raise BadInput(
                "bad-row",
                "{match} has other scores on record; give all of its games in order, as in 5,4.",
                Hint("If the sheet is right, use {how} first.", command("matches.reset")),
                match=match.match,
            )
        rest = {str(e): games[len(recorded[e]) :] for e, games in result.scores.items()}
        scores = {entrant: games for entrant, games in rest.items() if games}
        job.stored(job.matches.result(match.match, scores))


def _begins_with(scores: Scores, start: Scores) -> bool:
    return all(scores[entrant][: len(games)] == games for entrant, games in start.items())
