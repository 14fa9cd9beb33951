"""`join`: one QR code on the wall, in place of cards."""

from ..groups import join
from ..parameters import SlugOrFestival, arguments, switch, text

_NUMBERS = arguments("[NUMBER...]", "As each phone shows it. By default, all that are waiting.")

join.offer(
    "open {slug}",
    "joining.open",
    "Put a QR code on the projector, with which phones ask to join. It lasts for 12 hours.",
    says="joining:invitation",
    slug=SlugOrFestival,
    url=text("URL", "Where phones reach the service, such as http://192.168.1.20:8000.", "--url"),
)
join.offer(
    "list {slug}",
    "joining.waiting",
    "List the phones that are waiting to be let in.",
    draws="joining:applicants",
    slug=SlugOrFestival,
)
join.offer(
    "admit {slug} NUMBER",
    "joining.admit",
    "Let phones in. Of several, any that is in doubt goes on waiting.",
    example="admit club",
    slug=SlugOrFestival,
    numbers=_NUMBERS,
    player=text("PLAYER", "Who it is, if not whom the phone says."),
    new=switch("It is somebody who is not registered yet.", "--new"),
    section=text("SLUG", "Where a newcomer to a festival plays."),
    replace=switch("Their other phone or card stops working.", "--replace"),
)
join.offer(
    "refuse {slug}", "joining.refuse", "Turn phones away.", slug=SlugOrFestival, numbers=_NUMBERS
)
join.offer("close {slug}", "joining.close", "Take the QR code down.", slug=SlugOrFestival)
