"""The code for joining, and who has asked."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from tournament.render.labels import APPLICANTS
from tournament.service.joining.joining import ApplicantView, InvitationView

from ..wording import t, worded
from .tables import Rows, right, wrapping


def invitation(view: InvitationView) -> Iterator[str]:
    yield t("The projector of {slug} now shows the QR code, which leads to:", slug=view.slug)
    yield f"\n{view.link}\n"
    yield t("Next: `join list {slug}`, and `join admit {slug}`.", slug=view.slug)


def applicants(views: Sequence[ApplicantView]) -> Iterator[RenderableType]:
    if not views:
        yield t("Nobody is waiting.")
        return
    yield Rows(
        [right(t("Phone")), wrapping(t("Name")), wrapping(t("Club")), wrapping("")],
        ([e.number, e.name, e.club, e.doubt or worded(APPLICANTS[e.status])] for e in views),
    )
