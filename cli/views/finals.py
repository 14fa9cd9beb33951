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
        if not section.qualifiers:
            yield t("Nobody has qualified.")
            continue
        yield Rows(
            [wrapping(t("Player")), wrapping(t("Heat")), right(t("Place")), right(t("Of")), ""],
            (
                [e.player, *vars(e.origin).values(), t("withdrawn") if e.withdrawn else None]
                for e in section.qualifiers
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


def _told(each: QualifierView) -> Message:
    return Message("{player} ({origin})", player=each.player, origin=each.origin.message)
