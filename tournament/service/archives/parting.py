"""Two copies that have both been changed: asking which goes on, and setting the other aside."""

from collections.abc import Sequence

from tournament.domain import events
from tournament.domain.events import Fact
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.series.events import SeriesCancelled, SeriesReopened, SeriesSetAside
from tournament.messages import Message
from tournament.messages.message import Said
from tournament.projections import members
from tournament.service.archives.comparing import at_most, changes
from tournament.service.archives.targets import OURS, THEIRS, ImportTarget, Parting
from tournament.service.core.competition import full_name
from tournament.service.core.event_stream import Settled
from tournament.service.core.receipts.event_views import event_views
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.service.series import narration
from tournament.store import listings
from tournament.store.listings import Listing
from tournament.store.log import END

_MOST_TOLD = 4


def require_decided(work: UnitOfWork, targets: Sequence[ImportTarget]) -> None:
    """Once the archive's copies are stored, so that they can be told of as ours are."""
    if asked := [_which(work, t, t.parting) for t in targets if t.parting and not t.parting.taking]:
        raise Undecided("copies-differ", *asked)


def set_aside(session: Session, work: UnitOfWork, copy: Listing) -> None:
    """Its events stay as they are, and it ends cancelled, under the uuid that it now has."""
    if copy.kind == "tournament":
        with session.changing(copy.slug, even_if_cancelled=True) as stream:
            reopened = [events.TournamentReopened(None)] * stream.cancelled
            ending = (
                *reopened,
                events.TournamentSetAside(copy.uuid),
                events.TournamentCancelled(None),
            )
            stream.commit(Settled([Fact(None, event) for event in ending], []), cascade=False)
        for series in members.holding(work.transaction, copy.id):
            work.series(series.slug).project()
        listings.note_renaming_in(work.transaction, [copy.id])
    else:
        own = work.series(copy.slug)
        revived = [SeriesReopened(None)] * own.cancelled
        own.commit([*revived, SeriesSetAside(copy.uuid), SeriesCancelled(None)], session.signature)


def _which(work: UnitOfWork, target: ImportTarget, parting: Parting) -> Question:
    ours, slug = parting.ours, parting.ours.slug
    last = target.archive.events[max(parting.after, 1) - 1]
    named = work.any_stream(slug).slug
    differences = changes(work, target)
    return Question(
        Message(
            "{slug} has been changed both here and in the archive. They were the same up to event "
            "{seq}, on {date}. Which goes on? The other is cancelled, and nothing in it is lost.",
            slug=full_name(work.stream(slug)) if ours.kind == "tournament" else named,
            seq=parting.after,
            date=last.time.astimezone().date(),
        ),
        [
            Answer(Message("Take the archive’s"), "take", [f"{slug}={THEIRS}"]),
            Answer(Message("Keep the one here"), "take", [f"{slug}={OURS}"]),
        ],
        [
            *(
                Message("Here: {what}", what=each)
                for each in _since(work, ours, parting.after, END, named)
            ),
            *(
                Message("In the archive: {what}", what=each)
                for each in _since(
                    work, target.listing, parting.after, len(target.archive.events), named
                )
            ),
            *([Message("If you take the archive’s:"), *differences] if differences else []),
        ],
    )


def _since(work: UnitOfWork, copy: Listing, after: int, upto: int, called: str) -> list[Message]:
    """A line for each command, which its last event sums up."""
    if copy.kind == "tournament":
        stream = work.stream(copy.slug)
        stream.names.slug = called
        told = event_views(stream, stream.log.page(after, stream.head.seq), "public", directs=True)
    else:
        series = work.series(copy.slug)
        series.slug = called
        told = narration.event_views(series, series.log.of_no_match(after), work.reader)
    commands = {each.command: each.text for each in told if each.seq <= upto}
    return at_most([Message("{what}", what=Said(text)) for text in commands.values()], _MOST_TOLD)
