"""What a roster did, or would do, as a view and in sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tournament.domain.text import fold
from tournament.messages import Message, Plural
from tournament.service.intake.reading import ReadingView
from tournament.service.presentation.views import NextStep, PlayerView
from tournament.service.transaction.names import briefly

Names = Sequence[str | Message]


@dataclass(frozen=True)
class RosterReport:
    dry_run: bool
    added: list[PlayerView] = field(default_factory=list)
    updated: list[PlayerView] = field(default_factory=list)
    known: list[PlayerView] = field(default_factory=list)
    """Registered before, and left as they were."""
    entered: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    next: str | None = None
    next_step: NextStep | None = None
    reading: ReadingView | None = None
    """How the file was read."""
    sections: dict[str, int] = field(default_factory=dict)
    """In a festival, how many each section has gained."""

    def outcome(self, slug: str | None = None) -> Iterator[Message]:
        """`slug` is what it was to be entered in."""
        bearers = Counter(fold(p.name) for p in (*self.added, *self.updated, *self.known))
        added, updated = (
            [p.in_full() if bearers[fold(p.name)] > 1 else p.name for p in players]
            for players in (self.added, self.updated)
        )
        yield from (would if self.dry_run else _did)(added, updated, self.entered)
        if self.sections:
            counts = (
                Message("{count:,} in {section}", count=n, section=s)
                for s, n in self.sections.items()
            )
            yield Message("That is {counts}.", counts=list(counts))
        if known := len(self.known):
            yield Plural(
                "{count:,} player was already registered.",
                "{count:,} players were already registered.",
                count=known,
            )
        if slug and not self.entered:
            yield Message("Nobody is new to {slug}.", slug=slug)


def _did(added: Names, updated: Names, entered: Names) -> Iterator[Message]:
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


def would(added: Names, updated: Names, entered: Names) -> Iterator[Message]:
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
