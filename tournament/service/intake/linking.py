"""Which registered player, if any, each entrant of an archive is."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tournament.domain.settings import MAX_PLAYERS
from tournament.domain.suggestions import lookalikes
from tournament.messages import Message, Way, command
from tournament.service.transaction.names import described
from tournament.store import practice, register
from tournament.store.register import Player
from tournament.store.transaction import Transaction

_MERGE = Way("If they are one person, use {how}.", command("players.merge"))


class Arrival(NamedTuple):
    """One entry. Those with one `uid` are one person, even if they have no name."""

    player: Player
    namesakes: Sequence[str] = ()
    """The ids of those whom their own database knew to be other people of that name."""
    playing_in: str | None = None
    """Their tournament. None for an entry that was removed before the start."""
    known: Player | None = None
    """Whose the entry is here, if it came in an earlier archive. That stands."""


class Link(NamedTuple):
    player: Player
    is_new: bool
    note: Message | None = None


def link_or_add(transaction: Transaction, arrivals: Sequence[Arrival]) -> list[Link]:
    """By id, else by name. In doubt they are added, which a merge can mend."""
    named_ones = (each for each in arrivals if each.player.name)
    uids = (uid for each in named_ones for uid in (each.player.uid, *each.namesakes) if uid)
    by_uid = _as_linked_before(arrivals) | register.with_uids(transaction, uids)
    by_name = register.called(transaction, (a.player.name for a in arrivals if a.player.name))
    spoken_for = {by_uid[a.player.uid].id for a in arrivals if a.player.uid in by_uid}
    spoken_for.update(each.known.id for each in arrivals if each.known)
    # Most are plainly new, and are added in one statement.
    strangers = {
        player.uid or at: player if player.name else Player()
        for at, (player, _, _, known) in enumerate(arrivals)
        if not (known or player.uid in by_uid or register.key_of(player.name or "") in by_name)
    }
    new = dict(zip(strangers, register.add(transaction, list(strangers.values())), strict=True))
    playing = {(each.playing_in, each.known.id) for each in arrivals if each.known}
    links = []
    for at, (player, namesakes, playing_in, known) in enumerate(arrivals):
        if known:
            links.append(Link(known, False, _changed_there(player, known, by_uid)))
            continue
        named = by_name.get(register.key_of(player.name or ""), [])
        others = {by_uid[uid].id for uid in namesakes if uid in by_uid}
        others.update(each.id for each in named if each.id in spoken_for)
        if stranger := new.pop(player.uid or at, None):
            link = Link(stranger, True)
        elif known := by_uid.get(player.uid or ""):
            link = Link(known, False)
            if playing_in and (playing_in, known.id) in playing:  # They have been merged here.
                link = _added(transaction, player._replace(uid=None))
        elif known := _same_person(player, named, others, among_namesakes=bool(namesakes)):
            link = Link(known, False, taken_for(player, known))
            if player.uid and not link.note:
                register.add_uids(transaction, {player.uid: known})
        else:
            link = _added(transaction, player)
        links.append(link)
        if player.uid:
            by_uid.setdefault(player.uid, link.player)
        spoken_for.add(link.player.id)
        playing.add((playing_in, link.player.id))
    return links


def _as_linked_before(arrivals: Sequence[Arrival]) -> dict[str, Player]:
    """By id. A new entry of one who was erased there is never given back its name."""
    return {
        player.uid: known
        for player, _, _, known in arrivals
        if player.uid and known and (player.name or not known.name)
    }


def _changed_there(arrival: Player, known: Player, by_uid: Mapping[str, Player]) -> Message | None:
    """An erasure or a merge cannot be undone, so an import only tells of it."""
    if known.name and not arrival.name:
        return erased_there(known)
    other = by_uid.get(arrival.uid or "", known)
    if known.name and other.name and other.id != known.id:
        return Message(
            "The archive has {one} and {other} as one person.",
            _MERGE,
            one=described(other),
            other=described(known),
        )
    return None


def erased_there(known: Player) -> Message:
    return Message(
        "{name} has been erased in the archive's database, but not in this one.",
        Way("To erase them here too, use {how}.", command("players.erase")),
        name=described(known),
    )


def _same_person(
    arrival: Player, named: Sequence[Player], others: Collection[int], *, among_namesakes: bool
) -> Player | None:
    # An archive from before there were ids has nothing better to go by than the name.
    usually = 1 if arrival.uid else 2
    allowed = 0 if among_namesakes or len(named) > 1 else usually
    free = (player for player in named if player.id not in others)
    fitting = [p for p in free if p.details.contradictions(arrival.details) <= allowed]
    return fitting[0] if len(fitting) == 1 else None


def _added(transaction: Transaction, player: Player) -> Link:
    return Link(register.add(transaction, [player])[0], True)


def _another_person(added: Player, perhaps: Player) -> Message:
    return Message(
        "{new} is added as another person than the registered {known}.",
        _MERGE,
        new=described(added),
        known=described(perhaps),
    )


def taken_for(arrival: Player, known: Player) -> Message | None:
    """A note, if their club or category suggests that they are two people."""
    club, known_club = arrival.details.telling[0], known.details.telling[0]
    if club and known_club and club != known_club:
        return Message(
            "{name} of {club} is taken for the registered {name} of {known_club}.",
            name=known.name,
            club=arrival.details.club,
            known_club=known.details.club,
        )
    if arrival.details.contradictions(known.details):
        return Message(
            "{arrival} is taken for the registered {known}.",
            arrival=described(arrival),
            known=described(known),
        )
    return None


def notes_on_newcomers(
    transaction: Transaction, added: Sequence[Player], settled: Collection[int] = ()
) -> list[Message]:
    """A note on each who has just been added under an older name, or one very like it.

    `settled` are the ids of those whom the director has said to be new.
    """
    if not added or register.count(transaction) == len(added):
        return []
    new = {player.id for player in added}
    added = [player for player in added if player.id not in settled]
    known = {p.name: p for p in practice.people(transaction) if p.name and p.id not in new}
    keys = {register.key_of(name): player for name, player in known.items()}
    namesakes = [(p, keys[key]) for p in added if (key := register.key_of(p.name or "")) in keys]
    # The search grows with both lists, so it stops at as many as one tournament can hold.
    fresh = {
        p.name: p for p in added[:MAX_PLAYERS] if p.name and register.key_of(p.name) not in keys
    }
    like = {name: known[older] for name, older in lookalikes(fresh, known).items()}
    transaction.players_seen.update(p.id for p in (*like.values(), *dict(namesakes).values()))
    return [_another_person(*pair) for pair in namesakes] + [
        Message(
            "{new} is new, and very like the registered {known}.",
            _MERGE,
            new=described(fresh[name]),
            known=described(older),
        )
        for name, older in like.items()
    ]
