"""The log as a director looks through it: a command at a time, and the newest first."""

from dataclasses import dataclass

from tournament.domain.errors import NotFound
from tournament.service.core.competition import competition
from tournament.service.core.receipts.views import EventView
from tournament.service.core.unit_of_work import UseCases
from tournament.service.play.history import History

PAGE = 25
_END_OF_TIME = "9999"
_FIRST_FEW = 6
"""A draw is one command, and can be thousands of events."""


@dataclass(frozen=True)
class CommandView:
    """What one command did."""

    slug: str
    name: str
    events: list[EventView]
    more: int
    """How many of its events are left out."""


@dataclass(frozen=True)
class JournalView:
    commands: list[CommandView]
    until: str
    """The time of the newest. Given back, it stops pages from shifting as the log grows."""
    has_older: bool


class Journal(UseCases):
    """It hides what the public log hides, as a director's screen is often on the wall."""

    def page(
        self, slug: str, page: int = 1, *, until: str = "", rulings: bool = False
    ) -> JournalView:
        """A festival's has its sections' commands among its own."""
        with self._session.reading() as work:
            day, journal = competition(work, slug), Journal(self._session.within(work))
            streams = [day.own, *(day.tournaments if day.kind == "festival" else ())]
            at, most = until or _END_OF_TIME, page * PAGE + 1
            found = sorted(
                (
                    (time, seq, each.slug)
                    for each in streams
                    for time, seq in each.log.last_commands(at, most, rulings=rulings)
                ),
                reverse=True,
            )
            shown = found[(page - 1) * PAGE : page * PAGE]
            return JournalView(
                [journal.command(of, seq, _FIRST_FEW) for _, seq, of in shown],
                found[0][0] if found else "",
                has_older=len(found) >= most,
            )

    def command(self, slug: str, seq: int, most: int | None = None) -> CommandView:
        """The command that begins at `seq`."""
        with self._session.reading() as work:
            stream = work.any_stream(slug)
            count = stream.log.end_of_command(seq) - seq + 1
            if count < 1:
                raise NotFound("unknown-page", "There is no such page.")
            history = History(self._session.within(work))
            events = history.log(slug, after=seq - 1, limit=min(count, most or count))
            return CommandView(stream.slug, stream.title, events, count - len(events))
