"""Use cases: the draw, and each round after it."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from tournament.domain.draw import check_in, entries, rounds, tables
from tournament.domain.draw.formats.wishes import Wishes
from tournament.domain.draw.rounds import Seeding
from tournament.domain.errors import BadInput
from tournament.domain.people import club_key
from tournament.domain.settings import resolve
from tournament.domain.text import fold
from tournament.messages import Listed, Way, option
from tournament.service.access.declarations import DIRECTOR, writes
from tournament.service.presentation.draws import PairingReceipt, record_pairing
from tournament.service.presentation.receipts import record
from tournament.service.presentation.views import Receipt
from tournament.service.support import careers
from tournament.service.support.sections import require_one_section
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UnitOfWork, UseCases, optional_reason
from tournament.service.use_cases.backups import backed_up
from tournament.store import registry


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
        seeding: Seeding = "entry",
        lot: str | None = None,
        first_table: int | str | None = None,
        checked_in: bool = False,
        dry_run: bool = False,
    ) -> PairingReceipt:
        """Make the draw, or pair a Swiss's first round. `checked_in` leaves out absentees.

        A random seeding comes out the same for the same `lot`, which is any text.
        """
        if seeding not in get_args(Seeding):
            raise BadInput(
                "bad-seeding", "Seeding is by {ways}.", ways=Listed(get_args(Seeding), "or")
            )
        lot = lot_for(seeding, lot, dry_run=dry_run)
        ladder = {}
        if seeding == "ladder":
            with self._session.reading() as work:
                ladder = {player: rung.rating for player, rung in careers.ladder(work).items()}

        with self._session.changing(slug) as ledger:
            if not ledger.state.field.started:
                ids = registry.player_ids(ledger.transaction, ledger.id)
                unlocked = UnitOfWork(ledger.transaction, self._session, writes=False)
                require_one_section(unlocked, ledger, [ids[n] for n in ledger.state.field.entrants])
            facts = check_in.leave_out_absentees(ledger.state) if checked_in else []
            # A section goes on numbering from where its festival's others have got to.
            if first_table is None and ledger.tables_elsewhere():
                first_table = next(tables.free_tables(ledger.state))
            if first_table is not None:
                rules = resolve({"first_table": first_table}, current=ledger.state.rules)
                facts += entries.amend(ledger.state, ledger.state.field.name, rules, None)
            state = ledger.state.after(facts)
            seeds = _seeds(ledger, state.field.entrants, seeding, ladder, lot)
            facts += rounds.start(state, seeding, seeds, _wishes(ledger, pairing))
            return record_pairing(ledger, facts, dry_run=dry_run, lot=lot)

    @writes(DIRECTOR, within="slug", slow=True, around=backed_up)
    def next(
        self,
        slug: str,
        pairing: Pairing | None = None,
        *,
        qualify: Sequence[str] = (),
        dry_run: bool = False,
    ) -> PairingReceipt:
        """Pair the next Swiss round, or draw the top cut."""
        with self._session.changing(slug) as ledger:
            favoured = ledger.names.numbers(qualify)
            facts = rounds.next_round(ledger.state, _wishes(ledger, pairing), favoured)
            return record_pairing(ledger, facts, dry_run=dry_run)

    @writes(DIRECTOR, within="slug", slow=True, around=backed_up)
    def repair(
        self,
        slug: str,
        pairing: Pairing | None = None,
        *,
        latecomers: bool = False,
        reason: str | None = None,
        dry_run: bool = False,
    ) -> PairingReceipt:
        """Pair afresh whoever has not begun this Swiss round.

        With `latecomers`, only those who have no match are paired, and every match stays.
        """
        with self._session.changing(slug) as ledger:
            wishes, why = _wishes(ledger, pairing), optional_reason(reason)
            facts = rounds.repair(ledger.state, wishes, why, latecomers=latecomers)
            return record_pairing(ledger, facts, dry_run=dry_run)

    @writes(DIRECTOR, within="slug", slow=True)
    def undo(self, slug: str, *, reason: str | None = None, dry_run: bool = False) -> Receipt:
        """Take back the last pairing, while none of its matches has begun."""
        with self._session.changing(slug) as ledger:
            facts = rounds.undo(ledger.state, optional_reason(reason))
            return record(ledger, facts, dry_run=dry_run)


def lot_for(seeding: Seeding, given: str | None, *, dry_run: bool) -> str | None:
    """A dry run of a random draw always has one, so that what it shows can be had."""
    if given and seeding != "random":
        raise BadInput(
            "needless-lot",
            "A lot is for a random draw only.",
            Way("Use {how}.", option("seeding", "random")),
        )
    return given or (str(secrets.randbelow(10**9)) if dry_run and seeding == "random" else None)


def _seeds(
    ledger: Ledger,
    entrants: Sequence[int],
    seeding: Seeding,
    ladder: dict[int, float],
    lot: str | None,
) -> tuple[int, ...]:
    if seeding == "random":
        # With the slug, a festival's sections are not all shuffled alike.
        rng = random.Random(f"{ledger.slug} {fold(lot)}") if lot else random.SystemRandom()
        return rounds.by_lot(entrants, rng)
    strengths = {
        number: ledger.names.details(number).rating
        if seeding == "rating"
        else ladder.get(entrant.player_id)
        for number, entrant in ledger.names.everyone().items()
    }
    return rounds.by_strength(entrants, {n: s for n, s in strengths.items() if s is not None})


def _wishes(ledger: Ledger, pairing: Pairing | None) -> Wishes:
    names, pairing = ledger.names, pairing or Pairing()
    return Wishes(
        pairs=tuple((names.number(first), names.number(second)) for first, second in pairing.pairs),
        bye=None if pairing.bye is None else names.number(pairing.bye),
        half_byes=names.numbers(pairing.half_byes),
        absent=names.numbers(pairing.absent),
        present=names.numbers(pairing.present),
        clubs={
            number: club_key(club)
            for number in ledger.state.field.entrants
            if (club := names.details(number).club)
        },
    )
