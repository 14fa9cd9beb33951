"""Use cases: the address at which phones reach the service, which every link is made from."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Message, Plural, command, option
from tournament.service.admin import interfaces
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import competition
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.store import hosting, tokens
from tournament.store.chain import timestamp

LOCAL_URL = "http://127.0.0.1:8000"
_ANY_DIGITS = re.compile(r"\d")
_CHOOSE = Hint("To choose another, use {how}.", command("address.choose"))


@dataclass(frozen=True)
class OfferView:
    url: str
    network: str
    """What this computer calls it."""


@dataclass(frozen=True)
class AddressView:
    url: str | None
    """None if it is not known."""
    chosen: bool
    """If not, it is the first of the `offers`, and follows this computer to another network."""
    offers: list[OfferView]
    reached: datetime | None
    """When another device first got through, since the service started at this address."""
    warnings: list[str]


class Address(UseCases):
    @reads(DIRECTOR, within="tournament")
    def show(self, *, tournament: str | None = None) -> AddressView:
        """The hall's address, and what is wrong with it. `tournament` is whose cards to check."""
        with self._session.reading() as work:
            return _Hall(self._session, work).view(tournament)

    @writes(DIRECTOR)
    def choose(self, address: str | None = None) -> AddressView:
        """Keep this as the hall's address. With none, this computer's likeliest is used."""
        with self._session.registering(create=True) as work:
            listening = _Hall(self._session, work).listening
            url = _completed(address, listening) if address and address.strip() else None
            hosting.note(work.transaction, chosen=url, given=None)
            return _Hall(self._session, work).view()

    def known(self) -> str | None:
        with self._session.reading() as work:
            return _Hall(self._session, work).url

    def for_links(self, came_to: str) -> str:
        """Unless one is chosen, a link leads to where its request came, if a phone can follow."""
        with self._session.reading() as work:
            hall = _Hall(self._session, work)
        return hall.chosen or (is_only_here(came_to) and hall.url) or came_to

    def note_reached(self, came_to: str) -> None:
        """Another device has got through. Only the first at the hall's address is written down."""
        with self._session.reading() as work:
            hall = _Hall(self._session, work)
        if hall.reached or (came_to != hall.url and hall.answers_at(came_to)):
            return
        with self._session.registering() as work:
            now = timestamp(self._session.signature.now())
            hosting.note(work.transaction, reached=now, reached_at=hall.url)


class _Hall:
    def __init__(self, session: Session, work: UnitOfWork) -> None:
        self._work = work
        noted = hosting.noted(work.transaction)
        self.listening = session.serving.listening if session.serving else noted.listening
        self._interfaces = interfaces.interfaces() if self.listening else []
        self.chosen = noted.given or noted.chosen
        self.offers = self._offered()
        self.url = self.chosen or next((offer.url for offer in self.offers), None)
        self.reached = noted.reached if noted.reached_at == self.url else None

    def view(self, tournament: str | None = None) -> AddressView:
        warnings = [*filter(None, [self._fault()]), *self._cards_astray(tournament)]
        return AddressView(
            url=self.url,
            chosen=bool(self.chosen),
            offers=self.offers,
            reached=datetime.fromisoformat(self.reached) if self.reached else None,
            warnings=list(map(self._work.reader.say, warnings)),
        )

    def answers_at(self, url: str) -> bool:
        return any(offer.url == url for offer in self.offers)

    def _offered(self) -> list[OfferView]:
        if not self.listening:
            return []
        bound = _ip(self.listening)
        if not (bound and bound.is_unspecified):
            return [] if is_only_here(self.listening) else [OfferView(self.listening, "")]
        return [
            OfferView(on_host(self.listening, host), name)
            for name, host in self._interfaces
            if ip_address(host).version == bound.version
        ]

    def _fault(self) -> Message | None:
        if warning := out_of_reach(self.url):
            return Message("{warning}", _CHOOSE, warning=warning)
        if not self.listening:
            return None
        address = _ip(self.url) if self.url else None
        is_ours = any(ip_address(host) == address for _, host in self._interfaces)
        bound = _ip(self.listening)
        everywhere = bound and bound.is_unspecified
        # Any other address may be that of a proxy.
        if is_only_here(self.listening) and not everywhere and (is_ours or not self.url):
            return Message(
                "The program was started for this computer alone, so no phone can reach it.",
                Hint("For a hall's network, add {how}.", option("host", "0.0.0.0")),
            )
        if not self.url:
            return Message(
                "This computer is on no network, so no phone can reach it. Connect it to the "
                "hall's Wi-Fi."
            )
        if address and address.is_private and not self.answers_at(self.url):
            return Message(
                "The hall's address is {url}, but this computer does not answer there now. It "
                "may have moved to another network.",
                _CHOOSE,
                url=self.url,
            )
        return None

    def _cards_astray(self, tournament: str | None) -> Iterator[Message]:
        """For those who have a card in an event that is not over, but none that leads here."""
        if not self.url:
            return
        work = self._work
        for (slug, old), count in tokens.cards_leading_elsewhere(
            work.transaction, self.url
        ).items():
            stream = work.stream(slug)
            wanted = not tournament or stream in competition(work, tournament).tournaments
            if wanted and stream.status in ("open", "running"):
                yield Plural(
                    "{count:,} card of {name} leads to {old}, but the hall's address is now {url}. "
                    "Print it again, or go back to the old address.",
                    "{count:,} cards of {name} lead to {old}, but the hall's address is now {url}. "
                    "Print them again, or go back to the old address.",
                    count=count,
                    name=stream.title,
                    old=old,
                    url=self.url,
                )


def state(session: Session, work: UnitOfWork) -> object:
    """It changes when the hall's address does, or this computer's."""
    hall = _Hall(session, work)
    return hall.url, hall.offers


def link_base(session: Session, typed: str | None) -> str:
    """What a link begins with: the address that was given, or else the hall's."""
    return valid_url(typed) if typed else Address(session).known() or LOCAL_URL


def valid_url(typed: str) -> str:
    url = typed.strip().rstrip("/")
    if not _is_a_url(url):
        raise BadInput(
            "bad-url",
            "{input} is the address at which phones reach the service, such as "
            "http://192.168.1.20:8000, with no path; not '{url}'.",
            input=option("url"),
            url=typed,
        )
    return url


def is_only_here(url: str) -> bool:
    """On a phone, such an address would mean the phone itself."""
    host = urlsplit(url).hostname or ""
    if address := _ip(url):
        return interfaces.is_loopback(host) or address.is_unspecified
    return f".{host}".endswith(".localhost")


def out_of_reach(url: str | None) -> Message | None:
    """A warning if no phone can open it, with the address that was probably meant."""
    if not (url and is_only_here(url)):
        return None
    return Message(
        "No phone can open {url}, which works only on this computer.", real_address(url), url=url
    )


def real_address(url: str) -> Message | None:
    hosts = (host for _, host in interfaces.interfaces() if ip_address(host).version == 4)
    host = next(hosts, None)
    return (
        Message("On its network, this computer is {url}.", url=on_host(url, host)) if host else None
    )


def on_host(url: str, host: str) -> str:
    """With the same scheme and port."""
    parts = urlsplit(url)
    port = f":{parts.port}" if parts.port else ""
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def _completed(typed: str, listening: str | None) -> str:
    """`192.168.1.20` will do, in any digits: the scheme and the port are the service's."""
    url = _ANY_DIGITS.sub(lambda digit: str(int(digit[0])), typed.strip().rstrip("/").lower())
    if "://" not in url:
        ours = urlsplit(listening or LOCAL_URL)
        url = f"{ours.scheme}://{url}" + ("" if re.search(r":\d+$", url) else f":{ours.port}")
    if not _is_a_url(url) or (
        re.fullmatch(r"[\d.]*", urlsplit(url).hostname or "") and not _ip(url)
    ):
        raise BadInput(
            "bad-url",
            "'{typed}' is not an address. Type one such as 192.168.1.20 or https://hall.example.",
            typed=typed,
        )
    return url


def _is_a_url(url: str) -> bool:
    with suppress(ValueError):  # From brackets or a port that make no sense.
        if re.fullmatch(r"https?://[\w.:\[\]-]{1,200}", url):
            return urlsplit(url).port != 0
    return False


def _ip(url: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(urlsplit(url).hostname or "")
    return None
