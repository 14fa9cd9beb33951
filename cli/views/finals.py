"""Who has qualified for a final."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.messages import Hint, Message, command
from tournament.service.core.names import briefly
from tournament.service.finals.views import QualifiersView, QualifierView

from ..wording import t, worded
from .tables import Rows, heading, right, wrapping


def qualifiers(view: QualifiersView) -> Iterator[RenderableType]:
    for at, section in enumerate(view.sections):
        yield heading("\n" * bool(at) + section.name)
        yield from filter(None, [section.awaited])
        if not section.qualifiers:
            yield t("Nobody has qualified.")
            continue
        yield Rows(
            [right(t("Seed")), wrapping(t("Player")), wrapping(t("From the heat")), ""],
            (
                [
                    seed,
                    e.player,
                    worded(e.origin.message) if e.origin else None,
                    t("withdrawn") if e.withdrawn else None,
                ]
                for seed, e in enumerate(section.qualifiers, 1)
            ),
        )
        if section.reserves:
            yield t("Next in line: {players}.", players=briefly(list(map(_told, section.reserves))))
        if section.declined:
            yield t("Cannot come: {players}.", players=briefly(list(map(_told, section.declined))))
        if section.doubts:
            yield from section.doubts
            promote = command("finals.promote")
            yield worded(Hint("To bring it into line, use {how}.", promote, slug=view.slug))


def _told(each: QualifierView) -> Message | str:
    if each.origin is None:
        return each.player
    return Message("{player} ({origin})", player=each.player, origin=each.origin.message)
