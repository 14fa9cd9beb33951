"""What an import did, or would do, in sentences."""

from collections import Counter
from collections.abc import Iterator

from tournament.domain.text import fold
from tournament.messages import Hint, Message, Plural, command
from tournament.service.archives.archives import ArchiveReport, MemberReport
from tournament.service.core.names import briefly
from tournament.service.core.receipts.views import MatchView
from tournament.service.people.rosters.rosters import RosterReport
from tournament.service.play.sheets.rows import SheetReport

from ..output import warnings_in
from ..wording import t, worded
from .players import in_full

_DRY_RUN = Message("This was a dry run, and nothing was stored.")


def roster(report: RosterReport, slug: str | None = None) -> Iterator[str]:
    if report.reading:
        yield report.reading.summary
    bearers = Counter(fold(p.name) for p in (*report.added, *report.updated, *report.known))
    added, updated = (
        [in_full(p) if bearers[fold(p.name)] > 1 else p.name for p in players]
        for players in (report.added, report.updated)
    )
    changes = _roster_would if report.dry_run else _roster_did
    yield from map(worded, changes(added, updated, report.entered))
    if report.sections:
        counts = (
            Message("{count:,} in {section}", count=n, section=s)
            for s, n in report.sections.items()
        )
        yield t("That is {counts}.", counts=list(counts))
    if known := len(report.known):
        yield worded(
            Plural(
                "{count:,} player was already registered.",
                "{count:,} players were already registered.",
                count=known,
            )
        )
    if slug and not report.entered:
        yield t("Nobody is new to {slug}.", slug=slug)
    yield from report.notes
    yield from warnings_in(report)
    if report.dry_run:
        yield worded(_DRY_RUN)
    else:
        yield report.next or worded(Hint("Next: {how}.", command("rosters.enter")))


def _roster_did(added: list[str], updated: list[str], entered: list[str]) -> Iterator[Message]:
    if added:
        yield Plural(
            "Registered {count:,} player: {names}.",
            "Registered {count:,} players: {names}.",
            count=len(added),
            names=briefly(added),
        )
    if updated:
        yield Plural(
            "Updated {count:,} player: {names}.",
            "Updated {count:,} players: {names}.",
            count=len(updated),
            names=briefly(updated),
        )
    if entered:
        yield Plural(
            "Entered {count:,} player: {names}.",
            "Entered {count:,} players: {names}.",
            count=len(entered),
            names=briefly(entered),
        )


def _roster_would(added: list[str], updated: list[str], entered: list[str]) -> Iterator[Message]:
    """A dry run is for checking, so it lists every name."""
    if added:
        yield Plural(
            "Would register {count:,} player: {names}.",
            "Would register {count:,} players: {names}.",
            count=len(added),
            names=added,
        )
    if updated:
        yield Plural(
            "Would update {count:,} player: {names}.",
            "Would update {count:,} players: {names}.",
            count=len(updated),
            names=updated,
        )
    if entered:
        yield Plural(
            "Would enter {count:,} player: {names}.",
            "Would enter {count:,} players: {names}.",
            count=len(entered),
            names=entered,
        )


def sheet(report: SheetReport) -> Iterator[str]:
    if report.reading:
        yield report.reading.summary
    yield from (worded(_outcome(match)) for match in report.matches)
    yield from report.notes
    yield " ".join(map(worded, _sheet_totals(report)))
    yield worded(_DRY_RUN) if report.dry_run else report.next or ""


def _sheet_totals(report: SheetReport) -> Iterator[Message]:
    count = len(report.matches)
    if not count:
        yield Message("Nothing is new.")
    elif report.dry_run:
        yield Plural(
            "Would record {count:,} match.", "Would record {count:,} matches.", count=count
        )
    else:
        yield Plural("Recorded {count:,} match.", "Recorded {count:,} matches.", count=count)
    if known := report.already_recorded:
        yield Message("Already on record: {matches}.", matches=briefly(known))


def _outcome(match: MatchView) -> Message:
    first, second = match.players
    fewer, more = sorted(match.score or (0, 0))
    if match.status != "finished":
        told = Message("{match}: {first} v {second} is not finished yet.")
    elif match.forfeit and match.winner:
        told = Message("{match}: {winner} beats {loser} by forfeit.")
    elif match.forfeit:
        told = Message("{match}: both forfeit.")
    elif match.fair_result:
        told = Message("{match}: {result}", result=match.fair_result)
    elif not match.winner:
        told = Plural(
            "{match}: {first} and {second} draw, {count:,} guess each.",
            "{match}: {first} and {second} draw, {count:,} guesses each.",
            count=fewer,
        )
    elif fewer == more:
        told = Message(
            "{match}: level at {each}, {winner} beats {loser} as the better seed.", each=fewer
        )
    else:
        told = Plural(
            "{match}: {winner} beats {loser}, {count:,} guess to {more}.",
            "{match}: {winner} beats {loser}, {count:,} guesses to {more}.",
            count=fewer,
            more=more,
        )
    loser = second if match.winner == first else first
    told.fields.update(
        match=match.match, first=first, second=second, winner=match.winner, loser=loser
    )
    return told


def archive(report: ArchiveReport) -> Iterator[str]:
    if report.is_from_a_template:
        enter = command(f"{report.kind}s.enter")
        made = Message("Created {slug}, with the file's rules.", slug=report.tournament)
        yield worded(made)
        yield worded(
            _DRY_RUN if report.dry_run else Hint("Next: {how}.", enter, slug=report.tournament)
        )
        return
    logs: list[ArchiveReport | MemberReport] = [report, *report.tournaments]
    for log in logs:
        yield worded(_log_taken(log, report.dry_run))
        yield from log.changes
    yield from map(worded, _archive_players(report))
    yield from report.notes
    yield from report.warnings
    group = "reports" if report.kind == "tournament" else f"{report.kind}s"
    onward = Hint("Next: {how}.", command(f"{group}.standings"), slug=report.tournament)
    yield worded(_DRY_RUN if report.dry_run else onward)


def _log_taken(log: ArchiveReport | MemberReport, dry_run: bool) -> Message:
    about = {"slug": log.tournament, "head": log.head}
    if log.set_aside:
        kept = Message(
            "The archive’s {slug} is taken. The one that was here is kept, cancelled, as {aside}."
        )
        if log.outcome == "set-aside":
            kept = Message(
                "{slug} stays as it is here. The archive’s is kept, cancelled, as {aside}."
            )
        return Message(kept.text, aside=log.set_aside, **about)
    if log.outcome == "same":
        return Message("The log of {slug} is here already.", **about)
    if log.outcome == "ahead":
        return Message("The log of {slug} is here already, and goes further.", **about)
    if dry_run:
        would = Message("It would bring the copy here up to date.")
        return Plural(
            "Verified {slug}: {count:,} event, head {head}.",
            "Verified {slug}: {count:,} events, head {head}.",
            would if log.outcome == "updated" else None,
            count=log.events,
            **about,
        )
    if log.outcome == "updated":
        return Plural(
            "Verified {slug} and brought it up to date: {count:,} event, head {head}.",
            "Verified {slug} and brought it up to date: {count:,} events, head {head}.",
            count=log.events,
            **about,
        )
    return Plural(
        "Verified and imported {slug}: {count:,} event, head {head}.",
        "Verified and imported {slug}: {count:,} events, head {head}.",
        count=log.events,
        **about,
    )


def _archive_players(report: ArchiveReport) -> Iterator[Message]:
    if report.dry_run:
        if report.linked:
            yield Message("Would link to registered players: {names}.", names=report.linked)
        yield from _roster_would(report.added, [], [])
        return
    if linked := report.linked:
        yield Plural(
            "Linked to {count:,} registered player: {names}.",
            "Linked to {count:,} registered players: {names}.",
            count=len(linked),
            names=linked,
        )
    if added := report.added:
        yield Plural(
            "Registered {count:,} new player: {names}.",
            "Registered {count:,} new players: {names}.",
            count=len(added),
            names=briefly(added),
        )
    if report.erased:
        yield Plural(
            "{count:,} erased player came with no name.",
            "{count:,} erased players came with no name.",
            count=report.erased,
        )
