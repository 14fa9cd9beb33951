"""Use cases: the code on the wall, asking to join, and letting in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tournament.domain.collation import sort_key
from tournament.domain.draw.entries import takes_entries
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import BadInput, Conflict, Forbidden, NotFound
from tournament.domain.people import player_name
from tournament.domain.questions import Undecided
from tournament.domain.text import whole_number
from tournament.messages import Hint, Message, command
from tournament.messages.message import Said
from tournament.service.admin.address import link_base
from tournament.service.admin.tokens import mint, shown_once
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.access.permissions import recognise
from tournament.service.core.access.token_views import NewTokenView
from tournament.service.core.competition import Competition, Entry, competition
from tournament.service.core.names import briefly
from tournament.service.core.people import Edit, number_namesakes, register_players
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.service.joining.applicants import (
    Answers,
    Applicant,
    Applicants,
    current,
    number_of,
)
from tournament.service.tournaments.entries import Entries
from tournament.store import register, tokens
from tournament.store.chain import timestamp
from tournament.store.tokens import Token

MOST_WAITING = 300


@dataclass(frozen=True)
class InvitationView:
    slug: str
    link: str
    """For the QR code. Its holder can read the entrants' names and ask to join, and no more."""


@dataclass(frozen=True)
class ApplicantView:
    number: int
    """As their phone shows it."""
    name: str
    club: str | None
    status: Literal["entered", "known", "new"]
    doubt: str | None
    """Why they are not let in along with the rest."""
    has_device: bool
    """That is the only doubt."""


@dataclass(frozen=True)
class LobbyView:
    """What a phone sees, from scanning the code until it has been let in."""

    slug: str
    title: str
    tournaments: list[str]
    names: dict[str, str] = field(default_factory=dict)
    """To choose from: labels, by `@ID`."""
    asked_as: str | None = None
    number: int | None = None
    is_let_in: bool = False
    """The slug is then that of its own tournament."""


class Joining(UseCases):
    @writes(DIRECTOR, within="slug", has_dry_run=False)
    def open(self, slug: str, *, url: str | None = None) -> InvitationView:
        """Give the link for the wall, which lasts for 12 hours. `slug` may be a festival's."""
        url = link_base(self._session, url)
        with self._session.registering() as work:
            day = _day(work, slug)
            day.require_shown()
            if not any(each.url == url for each in _invitations(work, day)):
                self._shut(work, day)
                listing = work.listing(slug)
                tokens.add(work.transaction, [mint(self._session, "invitation", url, listing)])
            invitation = Joining(self._session.within(work)).invitation(slug)
            assert invitation
            return invitation

    @writes(DIRECTOR, within="slug")
    def close(self, slug: str) -> SeriesReceipt:
        """End the link, and turn away whoever is still waiting. Those who are in stay in."""
        with self._session.registering() as work:
            self._shut(work, _day(work, slug))
        return self._receipt(slug, [Message("The QR code for joining no longer works.")])

    def invitation(self, slug: str) -> InvitationView | None:
        with self._session.reading() as work:
            for token in current(work.transaction, "invitation", work.listing(slug).id):
                # With no slug in it, its QR code is coarse enough to scan from across a room.
                secret = tokens.secret_of(work.transaction, token)
                return InvitationView(slug, f"{token.url}/join#{secret}")
        return None

    def on_the_wall(self, slug: str) -> InvitationView | None:
        """None once there is nothing left to join."""
        with self._session.reading() as work:
            day = _day(work, slug)
            is_over = day.status == "finished" and not any(
                takes_entries(t.state) for t in day.tournaments
            )
        return None if is_over else self.invitation(slug)

    def lobby(self, secret: str) -> LobbyView:
        with self._session.reading() as work:
            token = recognise(work, secret)
            if not token.slug or token.role not in ("invitation", "applicant", "player"):
                raise Forbidden("wrong-link", "That is for players.")
            day = _day(work, token.slug)
            view = LobbyView(day.slug, day.title, [each.slug for each in day.tournaments])
            if token.role == "player":
                return replace(view, is_let_in=True)
            if token.role == "applicant":
                known = register.called(work.transaction, [token.name or ""]).values()
                picked = [p.name for found in known for p in found if f"@{p.uid}" == token.name]
                return replace(
                    view, asked_as=next(iter(picked), token.name), number=number_of(token)
                )
            names = {
                f"@{uid}": f"{stream.names(n)} — {stream.title}"
                if day.tournaments[1:]
                else stream.names(n)
                for stream, n in day.entries()
                if (uid := stream.names.entrant(n).uid)
            }
            return replace(view, names=dict(sorted(names.items(), key=lambda e: sort_key(e[1]))))

    @writes(("invitation",), within="slug", has_dry_run=False)
    def ask(self, slug: str, name: str) -> NewTokenView:
        """Ask to play under a name, or an entrant's `@ID`. The token becomes a card if let in."""
        with self._session.registering() as work:
            day, url = _day(work, slug), self._session.caller and self._session.caller.url
            taken = set(map(number_of, current(work.transaction, "applicant", day.own.id)))
            if len(taken) >= MOST_WAITING:
                raise Conflict("too-many-waiting", "Too many are waiting. Try again in a minute.")
            name, listing = _as_asked(day, name), work.listing(slug)
            while True:
                token, secret = mint(self._session, "applicant", url or "", listing, name=name)
                if number_of(token) not in taken:
                    break
            tokens.add(work.transaction, [(token, secret)])
            return shown_once(work, token, secret, url or "", "join")

    @writes(("applicant",), within="slug", has_dry_run=False)
    def leave(self, slug: str) -> SeriesReceipt:
        """Take your own request back."""
        with self._session.registering() as work:
            own = self._session.caller
            tokens.drop_applicants(work.transaction, ids=[own.id] if own else [])
        return self._receipt(slug, [])

    @reads(DIRECTOR, within="slug")
    def waiting(self, slug: str) -> list[ApplicantView]:
        """The phones that have asked, in order."""
        with self._session.reading() as work:
            applicants = Applicants(work, _day(work, slug))
            return [self._view(applicants, token) for token in applicants.tokens]

    @writes(DIRECTOR, within="slug")
    def admit(
        self,
        slug: str,
        numbers: Sequence[int | str] = (),
        *,
        player: str | None = None,
        new: bool = False,
        section: str | None = None,
        replace: bool = False,
    ) -> SeriesReceipt:
        """Let these phones in, or all. Each is entered and checked in, if it has to be.

        Of several, any that is in doubt goes on waiting. For one, the rest answer the questions.
        """
        answers = Answers(player, new, section, replace)
        if len(numbers) != 1 and (player or new):
            raise BadInput("which-phone", "Say who it is for one phone at a time, by its number.")
        with self._session.batched() as (session, work):
            day = _day(work, slug)
            waiting = Applicants(work, day)
            contested = set() if len(numbers) == 1 else waiting.contested
            admitted, left, heard = [], [], list[str]()
            # Read first, or a newcomer would be in doubt for resembling one let in just before.
            for asked in [waiting.read(token, answers) for token in _numbered(waiting, numbers)]:
                is_new, token = not (asked.doubt or asked.person), asked.token
                applicant = Applicants(work, day).read(token, answers._replace(new=new or is_new))
                if (doubt := applicant.doubt) and len(numbers) == 1:
                    raise (
                        Undecided("who-is-it", doubt)
                        if doubt.answers
                        else Conflict("entries-closed", doubt.text)
                    )
                if doubt or token.id in contested:
                    left.append(f"{applicant.name} ({number_of(token)})")
                else:
                    admitted.append(_let_in(session, work, applicant, heard))
        told = [Message("Let in: {players}.", players=briefly(admitted))] if admitted else []
        each = Hint("Let each in by its number, with {how}.", command("joining.admit"))
        still = Message(
            "Still waiting, as there is a doubt: {players}.", each, players=briefly(left)
        )
        warnings: list[Message | str] = [*map(Said, heard), *([still] if left else [])]
        return self._receipt(slug, told or [Message("Nobody was let in.")], warnings)

    @writes(DIRECTOR, within="slug")
    def refuse(self, slug: str, numbers: Sequence[int | str] = ()) -> SeriesReceipt:
        """Turn these phones away, or all. They may ask again."""
        with self._session.registering() as work:
            refused = _numbered(Applicants(work, _day(work, slug)), numbers)
            tokens.drop_applicants(work.transaction, ids=[token.id for token in refused])
        return self._receipt(slug, [Message("Turned away: {count:,}.", count=len(refused))])

    def _shut(self, work: UnitOfWork, day: Competition) -> None:
        def ids(role: tokens.Role) -> list[str]:
            return [each.id for each in tokens.in_force_for(work.transaction, role, day.own.id)]

        tokens.revoke(work.transaction, ids("invitation"), timestamp(self._session.signature.now()))
        tokens.drop_applicants(work.transaction, ids=ids("applicant"))

    def _view(self, applicants: Applicants, token: Token) -> ApplicantView:
        applicant, is_contested = (
            applicants.read(token, Answers()),
            token.id in applicants.contested,
        )
        doubt = applicant.doubt and applicant.doubt.text
        only_a_device = doubt and not applicants.read(token, Answers(replace=True)).doubt
        if is_contested:
            doubt = Message("Another phone has asked for this name. Check the number on theirs.")
        return ApplicantView(
            number_of(token),
            applicant.name,
            applicant.person.details.club if applicant.person else None,
            "entered" if applicant.entry else "known" if applicant.person else "new",
            doubt=self._session.reader.say(doubt) if doubt else None,
            has_device=bool(only_a_device) and not is_contested,
        )

    def _receipt(
        self, slug: str, changes: Sequence[Message], warnings: Sequence[Message | str] = ()
    ) -> SeriesReceipt:
        def said(messages: Sequence[Message | str]) -> list[str]:
            return [self._session.reader.say(each, {"slug": slug}) for each in messages]

        return SeriesReceipt(slug, said(changes), None, warnings=said(warnings))


def _day(work: UnitOfWork, slug: str) -> Competition:
    return competition(work, slug, "tournament", "festival")


def _invitations(work: UnitOfWork, day: Competition) -> list[Token]:
    return current(work.transaction, "invitation", day.own.id)


def _as_asked(day: Competition, name: str) -> str:
    """An `@ID` must be an entrant's, or it would tell of somebody who is not on this list."""
    if any(name == f"@{stream.names.entrant(n).uid}" for stream, n in day.entries()):
        return name
    if name.strip().startswith("@"):
        raise NotFound("unknown-entrant", "There is no such player.")
    return player_name(name)


def _numbered(applicants: Applicants, numbers: Sequence[int | str]) -> list[Token]:
    """Of several, any that has gone meanwhile is passed over."""
    wanted = set(map(whole_number, numbers))
    found = [token for token in applicants.tokens if not numbers or number_of(token) in wanted]
    if len(numbers) == 1 and not found:
        raise NotFound(
            "unknown-applicant", "No phone with the number {number} is waiting.", number=numbers[0]
        )
    return found


def _let_in(session: Session, work: UnitOfWork, applicant: Applicant, warnings: list[str]) -> str:
    """Gives their label, and adds what their entry gives rise to to the `warnings`."""
    stream, entry, caller = applicant.section, applicant.entry, session.caller
    assert stream
    if applicant.person:
        uid = applicant.person.uid
    elif caller and caller.tournament_id:
        raise Forbidden(
            "wrong-tournament",
            "{name} is new, and this link cannot register players.",
            name=applicant.name,
        )
    else:
        (new,) = register_players(session, [applicant.name], Edit(), namesake=True, label=None)
        number_namesakes(work.transaction, [applicant.name])
        uid = new.id
    if not entry or _is_due_in(entry):
        warnings += Entries(session).enter(stream.slug, f"@{uid}", checked_in=True).warnings
    entrant = entry.entrant if entry else stream.names.number(f"@{uid}")
    now = timestamp(session.signature.now())
    tokens.revoke(work.transaction, [card.id for card in applicant.cards], now)
    tokens.make_a_card(work.transaction, applicant.token, stream.id, entrant)
    return stream.names(entrant)


def _is_due_in(entry: Entry) -> bool:
    """One who has left may only want to see their results, unless players come and go at will."""
    state, entrant = entry.stream.state, entry.entrant
    if not takes_entries(state) or entrant in state.field.disqualified:
        return False
    if entrant in state.field.withdrawn:
        return not format_of(state.rules).has_rounds
    return not state.field.started or entrant in state.field.left_out
