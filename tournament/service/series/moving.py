"""Moving a player from one section of a festival to another."""

from collections.abc import Iterator

from tournament.domain import reasons
from tournament.domain.age_groups import category_key, is_among
from tournament.domain.draw import entries
from tournament.domain.errors import Conflict
from tournament.messages import Hint, Message, command
from tournament.service.core.competition import Competition, Entry
from tournament.service.core.event_stream import EventStream
from tournament.service.core.people import Edit, edit_entries
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import Session
from tournament.service.tournaments.entries import enter, reinstatement
from tournament.service.tournaments.own_section import SectionAges, release
from tournament.service.tournaments.roll import categories_of
from tournament.store import tokens
from tournament.store.register import Player

Told = list[Message | str]


def move(
    session: Session, day: Competition, typed: str, target: EventStream, category: str | None
) -> tuple[Told, Told]:
    """The changes and the warnings."""
    theirs = day.entries_of(typed)
    is_there = any(each.stream is target and not each.has_withdrawn for each in theirs)
    sources = [each for each in theirs if each.stream is not target]
    if not sources:
        return [], []
    source, entrant = entry = sources[0]
    player, had_come = source.names.player(entrant), entrant in source.state.field.checked_in
    about = {"player": source.names(entrant), "source": source.slug, "target": target.slug}
    changes: Told = [Message("{player} moves from {source} to {target}.", **about)]
    warnings: Told = []
    try:
        for each in sources:
            was_drawn = each.entrant in each.stream.state.field.seeds
            left = release(session, each)
            if was_drawn:
                changes += left.changes
                warnings += left.warnings
        if is_there:
            return changes, warnings
        own, earlier = player.details.category, _earlier_entry(target, player)
        if category is None and earlier and not is_among(own, categories_of(day, target)):
            category = target.names.details(earlier).category or ""
        if category is None and player.name:
            category = _category_in(day, target, player)
        if category and category_key(category) != category_key(own):
            changes.append(Message("Their category is now {category}.", category=category))
        player = player._replace(details=player.details.edited(None, None, category))
        with session.changing(target.slug):
            if restored := _restored(target, earlier):
                changes += restored.changes
                warnings += restored.warnings
            warnings += enter(target, [player], checked_in=had_come).warnings
            if earlier and player.name:  # One who comes back has the entry that they had.
                edit_entries(target, {earlier: Edit(*player.details)}, None)
    except Conflict as refusal:
        raise Conflict(
            refusal.code,
            "{player} stays in {source}, and cannot be moved to {target}. {why}",
            why=refusal.message,
            **about,
        ) from None
    return changes, [*warnings, *_of_their_card(entry, target)]


def _category_in(day: Competition, target: EventStream, player: Player) -> str | None:
    """A section that lists no age group has that of its players, if they all have one."""
    taken = categories_of(day, target)
    if len(taken) == 1 and not is_among(player.details.category, taken):
        return taken[0]
    return SectionAges(target).placed(player).details.category


def _earlier_entry(target: EventStream, player: Player) -> int | None:
    field, names = target.state.field, target.names
    theirs = (n for n, entrant in names.everyone().items() if entrant.player_id == player.id)
    return next((n for n in theirs if n in field.moved or n not in field.expected), None)


def _restored(target: EventStream, entrant: int | None) -> Receipt | None:
    """Takes back the forfeits of their move out of this section, if it is not too late."""
    if entrant is None or entrant not in target.state.field.moved:
        return None
    before = target.before(lambda field: entrant in field.moved)
    if not entries.can_take_back_move(target.state, before, entrant):
        return None
    return record(target, reinstatement(target, entrant, reasons.MOVED_BACK.text), cascade=False)


def _of_their_card(entry: Entry, target: EventStream) -> Iterator[Message]:
    source, entrant = entry
    cards = (t for t in tokens.every(source.transaction) if t.tournament_id == source.id)
    if any(card.entrant == entrant and not card.revoked for card in cards):
        again = Hint("Print a new one with {how}.", command("tokens.deal"))
        yield Message("Their card is for {old}.", again, old=source.slug, slug=target.slug)
