"""Use cases: giving out tokens for the live service, and taking them back."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import quote

from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.domain.text import fold, tidy
from tournament.messages import Hint, Label, Listed, Message, command, option, term
from tournament.projections import members
from tournament.service.admin.address import link_base
from tournament.service.admin.origins import origin_of
from tournament.service.core.access.declarations import (
    CALLERS_OWN,
    DESK,
    DIRECTOR,
    PLAYER,
    Inputs,
    reads,
    writes,
)
from tournament.service.core.access.permissions import recognise
from tournament.service.core.access.token_views import NewTokenView, TokenView, WebsiteView
from tournament.service.core.competition import Competition, Entry, competition
from tournament.service.core.event_stream import EventStream
from tournament.service.core.publicity import notes_on_initials
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.store import tokens
from tournament.store.chain import timestamp
from tournament.store.listings import Listing
from tournament.store.tokens import Role, Token

_MAX_PAGE = 200
_NEEDS_HTTPS = Message(
    "A public website can show this only if the service has a public https address. From a laptop "
    "in a hall, publish the results as a website instead."
)


def _makes_a_director(inputs: Inputs) -> bool:
    return fold(str(inputs.get("role"))) == "director"


class Tokens(UseCases):
    @writes(DIRECTOR, within="tournament", private=_makes_a_director, has_dry_run=False)
    def create(
        self,
        role: str | None = None,
        *,
        tournament: str | None = None,
        player: str | None = None,
        url: str | None = None,
        name: str | None = None,
    ) -> NewTokenView:
        """Make a token, and a link to `url` or the hall. Without `tournament` it serves in all."""
        role, url = _valid_role(role, tournament, player), link_base(self._session, url)
        name = _valid_name(name, role)
        with self._session.writing(create=tournament is None) as work:
            within = (
                None if tournament is None else work.listing(tournament, "tournament", "festival")
            )
            entrant = None
            if within and player is not None:
                stream, entrant = _unless_erased(
                    competition(work, within.slug).entries_of(player)[0]
                )
                within = work.listing(stream.slug)
            token, secret = mint(self._session, role, url, within, entrant, name)
            tokens.add(work.transaction, [(token, secret)])
            return shown_once(work, token, secret, url)

    @writes(DIRECTOR, within="slug", has_dry_run=False)
    def deal(
        self,
        slug: str,
        players: Sequence[str] = (),
        *,
        url: str | None = None,
        replace: bool = False,
    ) -> list[NewTokenView]:
        """A card each for these players, or all who are in. `replace` revokes their others."""
        with self.dealing(slug, players, url=url, replace=replace) as dealt:
            return dealt

    @contextmanager
    def dealing(
        self,
        slug: str,
        players: Sequence[str] = (),
        *,
        url: str | None = None,
        replace: bool = False,
    ) -> Iterator[list[NewTokenView]]:
        """A token each for these players, or all who are still in, stored if the block ends well.

        No lock is held meanwhile, since drawing a large field's cards would hold up play.
        `replace` revokes the tokens that they had in this tournament. `slug` may be a festival's.
        """
        url = link_base(self._session, url)
        with self._session.reading() as work:
            day = competition(work, slug, "tournament", "festival")
            named = (_unless_erased(entry) for typed in players for entry in day.entries_of(typed))
            entries = list(dict.fromkeys(named)) or _still_in(day)
            minted = [
                mint(self._session, "player", url, stream, entrant) for stream, entrant in entries
            ]
            shown = [shown_once(work, token, secret, url) for token, secret in minted]
        yield shown
        with self._session.writing() as work:
            erased = {
                (stream.id, entrant)
                for stream in competition(work, slug).tournaments
                for entrant in stream.names.erased()
            }
            seats = {(new.tournament_id, new.entrant) for new, _ in minted}
            theirs = (
                old.id
                for old in (tokens.every(work.transaction) if replace else ())
                if (old.tournament_id, old.entrant) in seats
            )
            tokens.revoke(work.transaction, list(theirs), self._now())
            kept = (new for new in minted if (new[0].tournament_id, new[0].entrant) not in erased)
            tokens.add(work.transaction, kept)

    @writes(DIRECTOR, repeatable=True)
    def spectator_link(self, *, url: str | None = None, page: str | None = None) -> NewTokenView:
        """The link that lets its holder read a private service, leading to any `page`.

        It is made when it is first asked for, and is then the same until it is replaced.
        """
        url, page = link_base(self._session, url), _valid_page(page)
        with self._session.reading() as work:
            if tokens.spectators_secret(work.transaction):
                return self._for_spectators(work, url, page)
        # The register's lock keeps two who ask at once from making one each.
        with self._session.registering(create=True) as work:
            return self._for_spectators(work, url, page)

    @writes(DIRECTOR, repeatable=True)
    def poster(self, *, url: str | None = None) -> NewTokenView:
        """The spectators' link, for a poster to put up in the hall."""
        return self.spectator_link(url=url)

    @writes(DIRECTOR, has_dry_run=False)
    def replace_spectator_link(
        self, *, url: str | None = None, page: str | None = None
    ) -> NewTokenView:
        """Shut out all who came in by the spectator link, and make another."""
        url, page = link_base(self._session, url), _valid_page(page)
        with self._session.registering(create=True) as work:
            tokens.revoke_spectators(work.transaction, self._now())
            return self._for_spectators(work, url, page)

    @writes(DIRECTOR, within="slug", has_dry_run=False)
    def website(self, slug: str, origins: Sequence[str], *, url: str | None = None) -> WebsiteView:
        """A link by which these websites may frame or read the standings, with short names."""
        url = link_base(self._session, url)
        named = " ".join(dict.fromkeys(map(origin_of, " ".join(origins).split() or [""])))
        with self._session.writing() as work:
            (whole := competition(work, slug)).require_shown()
            sections = [quote(each.slug) for each in whole.tournaments if whole.kind == "festival"]
            token, secret = mint(self._session, "website", url, work.listing(slug), name=named)
            tokens.add(work.transaction, [(token, secret)])
            view, link = _view(work, token), f"{url}/embed/{secret}"
            told = [] if url.startswith("https:") else [_NEEDS_HTTPS]
            warnings = list(map(work.reader.say, [*told, *notes_on_initials(work, slug)]))
        pages = [*(f"{link}.html?section={each}" for each in sections), f"{link}.html"]
        frame = "\n".join(f'<iframe src="{e}" width="100%" height="600"></iframe>' for e in pages)
        return WebsiteView(
            **vars(view), token=secret, link=f"{link}.json", frame=frame, warnings=warnings
        )

    @reads(DIRECTOR, within=CALLERS_OWN)
    def all(self, *, cards: bool = True) -> list[TokenView]:
        """The tokens, without their secrets. `cards` are the players'."""
        with self._session.reading() as work:
            return [_view(work, token) for token in self._within_reach(work, cards=cards)]

    @writes(DIRECTOR, within=CALLERS_OWN)
    def revoke(self, token_id: str) -> TokenView:
        """Stop a token from working, at once and for good."""
        with self._session.writing() as work:
            token = next((t for t in self._within_reach(work) if t.id == fold(token_id)), None)
            if token is None:
                # What was typed is not repeated: it may be the secret, given by mistake.
                see = Hint("See {how}.", command("tokens.all"))
                raise NotFound("unknown-token", "No token has that id.", see)
            revoked = token.revoked or self._now()
            tokens.revoke(work.transaction, [token.id], revoked)
            return _view(work, token._replace(revoked=revoked))

    def _within_reach(self, work: UnitOfWork, *, cards: bool = True) -> list[Token]:
        every = tokens.every(work.transaction, cards=cards)
        if not (own := self._session.caller and self._session.caller.tournament_id):
            return every
        reach = {own, *members.stored(work.transaction, own)}
        return [token for token in every if token.tournament_id in reach]

    def _for_spectators(self, work: UnitOfWork, url: str, page: str) -> NewTokenView:
        if secret := tokens.spectators_secret(work.transaction):
            token = recognise(work, secret)
        else:
            token, secret = mint(self._session, "spectator", url)
            tokens.add(work.transaction, [(token, secret)])
        return shown_once(work, token, secret, url, page)

    def _now(self) -> str:
        return timestamp(self._session.signature.now())


def mint(
    session: Session,
    role: Role,
    url: str,
    within: EventStream | Listing | None = None,
    entrant: int | None = None,
    name: str | None = None,
) -> tuple[Token, str]:
    """A token and its secret, not yet stored."""
    number, slug = (within.id, within.slug) if within else (None, None)
    token_id, now = f"t{secrets.token_hex(6)}", timestamp(session.signature.now())
    token = Token(token_id, role, number, entrant, now, None, name, slug, url)
    return token, f"mm_{secrets.token_urlsafe(24)}"


def _valid_role(typed: str | None, tournament: str | None, player: str | None) -> Role:
    role = fold(typed or ("" if player is None else "player"))
    if role not in PLAYER + DESK:
        raise BadInput(
            "bad-role",
            "Say who the token is for, with {entrant} or a {input} out of {roles}.",
            Hint("For the spectators' link, use {how}.", command("tokens.spectator_link"))
            if role == "spectator"
            else None,
            entrant=option("player"),
            input=option("role"),
            roles=Listed(DESK),
        )
    if role == "player" and (player is None or tournament is None):
        raise BadInput(
            "bad-role",
            "A player's token needs both {inputs}.",
            inputs=[option("player"), option("tournament")],
        )
    if role != "player" and player is not None:
        raise BadInput(
            "bad-role",
            "A {holder}'s token names no player; leave one out.",
            role=role,
            holder=term("role", role),
        )
    return role


def _valid_name(typed: str | None, role: Role) -> str | None:
    if typed is None or not typed.strip():
        return None
    if role == "player":  # An erasure would not find a child's name here.
        raise BadInput(
            "bad-role",
            "A player's token goes by its player's name; leave out {input}.",
            input=option("name"),
        )
    return tidy(typed, Label("what was typed", "name"))


def _valid_page(typed: str | None) -> str:
    page = (typed or "").strip().lstrip("/")
    if len(page) > _MAX_PAGE or not page.isprintable() or re.search("#|://", page):
        raise BadInput(
            "bad-page",
            "{input} is what follows the service's address, such as /t/cup/projector.",
            input=option("page"),
        )
    return quote(page, safe="/?&=,%+")


def _unless_erased(entry: Entry) -> Entry:
    if entry.stream.names.entrant(entry.entrant).name is None:
        raise Conflict("player-erased", "An erased player cannot be given a token.")
    return entry


def _still_in(day: Competition) -> list[Entry]:
    """With those who were left out of the draw, who may yet come."""
    entries = [
        Entry(stream, entrant)
        for stream, entrant in day.entries()
        if entrant not in stream.state.field.withdrawn and stream.names.entrant(entrant).name
    ]
    if not entries:
        enter = Hint("To enter players, use {how}.", command(f"{day.kind}s.enter"))
        raise Conflict("no-entrants", "{slug} has no players.", enter, slug=day.slug)
    return entries


def _view(work: UnitOfWork, token: Token) -> TokenView:
    return TokenView(
        id=token.id,
        role=token.role,
        tournament=token.slug,
        player=work.stream(token.slug).names(token.entrant)
        if token.slug and token.entrant
        else None,
        entrant=token.entrant,
        created=datetime.fromisoformat(token.created),
        revoked=datetime.fromisoformat(token.revoked) if token.revoked else None,
        name=token.name,
        url=token.url,
    )


def shown_once(
    work: UnitOfWork, token: Token, secret: str, url: str, page: str = "desk"
) -> NewTokenView:
    if token.slug and token.entrant:
        page = f"t/{quote(token.slug)}/play"
    # A browser sends the fragment to nobody, so it reaches no log or referrer.
    view = _view(work, token._replace(url=url))
    return NewTokenView(**vars(view), token=secret, link=f"{url}/{page}#{secret}")
