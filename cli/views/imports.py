"""What an import did, or would do, in sentences."""

from collections.abc import Iterable, Iterator, Sequence

from tournament.domain.errors import listed
from tournament.domain.text import counted
from tournament.service.intake.archives import ArchiveReport
from tournament.service.intake.rosters import RosterReport
from tournament.service.intake.sheet_rows import SheetReport
from tournament.service.presentation.views import MatchView
from tournament.service.transaction.names import briefly

_DRY_RUN = "This was a dry run, and nothing was stored."


def _tally(verb: str, noun: str, names: Iterable[str], *, in_full: bool = False) -> Iterator[str]:
    if every := list(names):
        yield f"{verb} {counted(len(every), noun)}: {listed(every if in_full else briefly(every))}."


def roster(report: RosterReport, slug: str | None = None) -> Iterator[str]:
    dry = report.dry_run
    for done, would, names in (
        ("Registered", "Would register", [player.name for player in report.added]),
        ("Updated", "Would update", [player.name for player in report.updated]),
        ("Entered", "Would enter", report.entered),
    ):
        yield from _tally(would if dry else done, "player", names, in_full=dry)
    if known := len(report.known):
        yield f"{counted(known, 'player')} {'was' if known == 1 else 'were'} already registered."
    if slug and not report.entered:
        yield f"Nobody is new to {slug}."
    yield from report.notes
    yield _DRY_RUN if dry else report.next or "Next: `tournament enter SLUG --file FILE`."


def sheet(report: SheetReport) -> Iterator[str]:
    yield from map(_outcome, report.matches)
    yield from report.notes
    yield _sheet_total(report.matches, report.already_recorded, report.dry_run)
    yield _DRY_RUN if report.dry_run else report.next or ""


def _sheet_total(changed: Sequence[MatchView], known: Sequence[str], dry_run: bool) -> str:
    verb = "Would record" if dry_run else "Recorded"
    total = f"{verb} {counted(len(changed), 'match')}." if changed else "Nothing is new."
    return f"{total} Already on record: {listed(briefly(list(known)))}." if known else total


def _outcome(match: MatchView) -> str:
    first, second = match.players
    loser = second if match.winner == first else first
    fewer, more = sorted(match.score or (0, 0))
    if match.status != "finished":
        told = f"{first} v {second} is not finished yet"
    elif match.forfeit:
        told = f"{match.winner} beats {loser} by forfeit" if match.winner else "both forfeit"
    elif not match.winner:
        told = f"{first} and {second} draw, {counted(fewer, 'guess')} each"
    elif fewer == more:
        told = f"level at {fewer}, {match.winner} beats {loser} as the better seed"
    else:
        told = f"{match.winner} beats {loser}, {counted(fewer, 'guess')} to {more}"
    return f"{match.match}: {told}."


def archive(report: ArchiveReport) -> Iterator[str]:
    slug = report.tournament
    yield f"Verified and imported {slug}: {counted(report.events, 'event')}, head {report.head}."
    yield from _tally("Linked by name to", "registered player", report.linked, in_full=True)
    yield from _tally("Registered", "new player", report.added)
    if report.erased:
        yield f"{counted(report.erased, 'erased player')} came with no name."
    yield from report.notes
    yield f"Next: `standings {slug}`."
