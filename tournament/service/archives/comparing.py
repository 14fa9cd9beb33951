"""What an archive changes in a tournament that is here already."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tournament.domain.events import Fact
from tournament.domain.standings.table import standings
from tournament.domain.tournament import Tournament
from tournament.messages import Message
from tournament.service.archives.targets import ImportTarget
from tournament.service.core.names import Names
from tournament.service.core.receipts.narration import narrate
from tournament.service.core.unit_of_work import UnitOfWork

MOST_LINES = 12


class Copy(NamedTuple):
    state: Tournament
    names: Names

    def results(self) -> dict[int, object]:
        finished = (match for match in self.state.matches() if match.result)
        return {m.number: (list(map(self._person, m.people)), m.result) for m in finished}

    def result(self, number: int) -> Message:
        result = self.state.match(number).result
        assert result
        return narrate(Fact(number, result), self.state, self.names)

    def places(self) -> dict[int, tuple[int, int | None]]:
        """By person, their entrant number and their place."""
        table = standings(self.state.rules, self.state.field, self.state.summaries())
        return {
            self._person(row.entrant): (row.entrant, row.rank if row.counts else None)
            for row in table
        }

    def _person(self, entrant: int) -> int:
        return entrant and self.names.entrant(entrant).player_id


def changes(work: UnitOfWork, target: ImportTarget) -> list[Message]:
    """In results and in places, from the copy that was here to the archive's."""
    if target.listing.kind != "tournament" or not (
        target.fresh and (target.held or target.parting)
    ):
        return []
    theirs = work.stream(target.listing.slug)
    now, was = (
        Copy(theirs.state, theirs.names),
        Copy(Tournament(theirs.log.until(target.held)), theirs.names),
    )
    if target.parting:
        ours = work.stream(target.parting.ours.slug)
        was = Copy(ours.state, ours.names)
    return [*at_most(list(_results(was, now))), *at_most(list(_places(was, now)))]


def at_most(lines: Sequence[Message], most: int = MOST_LINES) -> list[Message]:
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], Message("And {count:,} more.", count=len(lines) - most + 1)]


def _results(was: Copy, now: Copy) -> Iterator[Message]:
    """The corrections first, since further results are only to be expected."""
    before, after = was.results(), now.results()
    for number in before:
        if number not in after:
            yield Message(
                "Match {number} has no result now. Before: {was}",
                number=number,
                was=was.result(number),
            )
        elif before[number] != after[number]:
            yield Message(
                "Match {number}: {now} Before: {was}",
                number=number,
                now=now.result(number),
                was=was.result(number),
            )
    for number in sorted(after.keys() - before.keys()):
        yield Message("Match {number}: {now}", number=number, now=now.result(number))


def _places(was: Copy, now: Copy) -> Iterator[Message]:
    before = was.places()
    for person, (entrant, place) in now.places().items():
        _, earlier = before.get(person, (entrant, None))
        about = {"player": now.names(entrant), "now": place, "was": earlier}
        if place and earlier and place != earlier:
            yield Message("{player} goes from place {was} to place {now}.", **about)
        elif earlier and not place:
            yield Message("{player} had place {was}, and now has none.", **about)
