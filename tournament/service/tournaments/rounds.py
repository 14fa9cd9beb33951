"""Use cases: the draw, and each round after it."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from tournament.domain.draw import check_in, entries, rounds, tables
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.draw.rounds import Seeding
from tournament.domain.errors import BadInput
from tournament.domain.people import club_key
from tournament.domain.settings import resolve
from tournament.domain.standings import qualifying
from tournament.domain.text import fold
from tournament.messages import Hint, Listed, option
from tournament.projections import ladder
from tournament.service.admin.backups import backed_up
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.event_stream import EventStream
from tournament.service.core.heats import warnings_before_the_draw
from tournament.service.core.receipts.draws import PairingReceipt, record_pairing
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases, optional_reason
from tournament.service.tournaments.own_section import require_one_section
from tournament.store import listings


@dataclass(frozen=True)
class Pairing:
    """What the director settles in a Swiss round, by name. The rest are paired around it."""

    pairs: Sequence[tuple[str, str]] = ()
    bye: str | None = None
    half_byes: Sequence[str] = ()
    absent: Sequence[str] = ()
    present: Sequence[str] = ()
    """For a repair: marked absent or given a half bye, but here after all."""


class Rounds(UseCases):
    @writes(DIRECTOR, within="slug", slow=True, around=backed_up)
    def start(
        self,
        slug: str,
        pairing: Pairing | None = None,
        *,
        seeding: Seeding | None = None,
        lot: str | None = None,
        first_table: int | str | None = None,
        checked_in: bool = False,
    ) -> PairingReceipt:
        """Make the draw, or pair a Swiss's first round. `checked_in` leaves out absentees.

        A final is seeded by its heats, and any other by entry. A random seeding comes out the same
        for the same `lot`, which is any text.
        """
        if seeding and seeding not in get_args(Seeding):
            raise BadInput(
                "bad-seeding", "Seeding is by {ways}.", ways=Listed(get_args(Seeding), "or")
            )
        lot = lot_for(self._session, seeding, lot)
        with self._session.reading() as work:  # Rating can be slow, so it takes no lock.
            skills = ladder.skills(work.transaction) if seeding == "ladder" else {}
        ratings = {player: round(skill.ordinal, 2) for player, skill in skills.items()}
        with self._session.changing(slug) as stream:
            if not stream.state.field.started:
                ids = listings.player_ids(stream.transaction, stream.id)
                unlocked = UnitOfWork(stream.transaction, self._session, writes=False)
                require_one_section(unlocked, stream, [ids[n] for n in stream.state.field.entrants])
            facts = check_in.leave_out_absentees(stream.state) if checked_in else []
            # A section goes on numbering from where its festival's others have got to.
            if first_table is None and stream.tables_elsewhere():
                first_table = next(tables.free_tables(stream.state))
            if first_table is not None:
                rules = resolve({"first_table": first_table}, current=stream.state.rules)
                facts += entries.amend(stream.state, stream.state.field.name, rules, None)
            state = stream.state.after(facts)
            seeding = seeding or ("heats" if state.field.origins else "entry")
            seeds = _seeds(stream, state.field.entrants, seeding, ratings, lot)
            facts += rounds.start(state, seeding, seeds, _overrides(stream, pairing))
            warnings = warnings_before_the_draw(stream)
            receipt = record_pairing(stream, facts, lot)
            return replace(receipt, warnings=[*receipt.warnings, *warnings])

    @writes(DIRECTOR, within="slug", slow=True, around=backed_up)
    def next(
        self,
        slug: str,
        pairing: Pairing | None = None,
        *,
        qualify: Sequence[str] = (),
    ) -> PairingReceipt:
        """Pair the next Swiss round, or draw the top cut."""
        with self._session.changing(slug) as stream:
            favoured = stream.names.numbers(qualify)
            facts = rounds.next_round(stream.state, _overrides(stream, pairing), favoured)
            return record_pairing(stream, facts)

    @writes(DIRECTOR, within="slug", slow=True, around=backed_up)
    def repair(
        self,
        slug: str,
        pairing: Pairing | None = None,
        *,
        latecomers: bool = False,
        reason: str | None = None,
    ) -> PairingReceipt:
        """Pair afresh whoever has not begun this Swiss round.

        With `latecomers`, only those who have no match are paired, and every match stays.
        """
        with self._session.changing(slug) as stream:
            overrides, why = _overrides(stream, pairing), optional_reason(reason)
            facts = rounds.repair(stream.state, overrides, why, latecomers=latecomers)
            return record_pairing(stream, facts)

    @writes(DIRECTOR, within="slug", slow=True)
    def undo(self, slug: str, *, reason: str | None = None) -> Receipt:
        """Take back the last pairing, while none of its matches has begun."""
        with self._session.changing(slug) as stream:
            facts = rounds.undo(stream.state, optional_reason(reason))
            return record(stream, facts)


def lot_for(session: Session, seeding: Seeding | None, given: str | None) -> str | None:
    """A dry run of a random draw always has one, so that what it shows can be had."""
    if given and seeding != "random":
        raise BadInput(
            "needless-lot",
            "A lot is for a random draw only.",
            Hint("Use {how}.", option("seeding", "random")),
        )
    needs_one = session.dry_run and seeding == "random"
    return given or (str(secrets.randbelow(10**9)) if needs_one else None)


def _seeds(
    stream: EventStream,
    entrants: Sequence[int],
    seeding: Seeding,
    ratings: dict[int, float],
    lot: str | None,
) -> tuple[int, ...]:
    if seeding == "heats":
        return qualifying.seeds(entrants, stream.state.field.origins)
    if seeding == "random":
        # With the slug, a festival's sections are not all shuffled alike.
        rng = random.Random(f"{stream.slug} {fold(lot)}") if lot else random.SystemRandom()
        return rounds.by_lot(entrants, rng)
    strengths = {
        number: stream.names.details(number).rating
        if seeding == "rating"
        else ratings.get(entrant.player_id)
        for number, entrant in stream.names.everyone().items()
    }
    return rounds.by_strength(entrants, {n: s for n, s in strengths.items() if s is not None})


def _overrides(stream: EventStream, pairing: Pairing | None) -> PairingOverrides:
    names, pairing = stream.names, pairing or Pairing()
    return PairingOverrides(
        pairs=tuple((names.number(first), names.number(second)) for first, second in pairing.pairs),
        bye=None if pairing.bye is None else names.number(pairing.bye),
        half_byes=names.numbers(pairing.half_byes),
        absent=names.numbers(pairing.absent),
        present=names.numbers(pairing.present),
        clubs={
            number: club_key(club)
            for number in stream.state.field.entrants
            if (club := names.details(number).club)
        },
    )
