"""Which registered player, if any, each entrant of an archive is. A roster asks the same."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from tournament.domain.age_groups import is_younger
from tournament.domain.errors import BadInput
from tournament.domain.people import club_key, may_be_one
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.rules import MAX_PLAYERS
from tournament.domain.suggestions import lookalikes
from tournament.domain.text import fold
from tournament.messages import Hint, Message, command
from tournament.service.core.competition import event_name
from tournament.service.core.names import briefly, described
from tournament.service.core.rows.decisions import KEEP, MOST_SHOWN
from tournament.store import listings, practice, register
from tournament.store.register import Player
from tournament.store.transaction import Transaction

Key = TypeVar("Key")

WHO_IS_IT = {
    "details": Message(
        "A registered player has this name, with other details. Is it the same person?"
    ),
    "spelling": Message("A registered player has nearly this name. Is it the same person?"),
    "unplaced": Message(
        "A player of this name came in another archive, and no school tells them apart. Is it the "
        "same person?"
    ),
    "which": Message("More than one person has this name. Who is it?"),
}
ERASE, RENAME = "erase", "rename"
SAME_PERSON, ANOTHER_PERSON = Message("The same person"), Message("Another person")
_MERGE = Hint("If they are one person, use {how}.", command("players.merge"))


class Arrival(NamedTuple):
    """An archive's entry. Those with one `uid` are one person, even if they have no name."""

    entrant: str
    """Its number, after its tournament's slug if the archive has several."""
    player: Player
    namesakes: Sequence[str] = ()
    """The ids of those whom their own database knew to be other people of that name."""
    playing_in: str | None = None
    """Their tournament. None for an entry that was removed before the start."""
    known: Player | None = None
    """The player to whom an earlier import linked this entry. That link is kept."""


class Link(NamedTuple):
    player: Player
    is_new: bool
    note: Message | None = None


def link_or_add(
    transaction: Transaction, arrivals: Sequence[Arrival], decided: Mapping[str, str]
) -> list[Link]:
    """By id, or else by name. Where that leaves a doubt, it asks."""
    named_ones = (each for each in arrivals if each.player.name)
    uids = (uid for each in named_ones for uid in (each.player.uid, *each.namesakes) if uid)
    by_uid = _as_linked_before(arrivals) | register.with_uids(transaction, uids)
    strangers: dict[str, Arrival] = {}
    for each in arrivals:
        if not (each.known or each.player.uid in by_uid):
            strangers.setdefault(_identity(each), each)
    taken = {p.id for a in arrivals if (p := a.known or by_uid.get(a.player.uid or ""))}
    same = _recognised(transaction, strangers, decided, by_uid, taken)
    register.add_uids(transaction, {who: p for who, p in same.items() if strangers[who].player.uid})

    new = {
        w: a.player if a.player.name else Player() for w, a in strangers.items() if w not in same
    }
    new = dict(zip(new, register.add(transaction, list(new.values())), strict=True))
    register.note_named_by_archive(transaction, [player.id for player in new.values()])
    playing = {(each.playing_in, each.known.id) for each in arrivals if each.known}
    links = []
    for each in arrivals:
        who = _identity(each)
        if each.known:
            link = Link(each.known, False, _changed_there(each.player, each.known, by_uid))
        elif who in new:
            link = Link(new[who], True)
        else:
            link = Link(same.get(who) or by_uid[who], False)
            if each.playing_in and (each.playing_in, link.player.id) in playing:  # Merged here.
                link = Link(register.add(transaction, [each.player._replace(uid=None)])[0], True)
        links.append(link)
        playing.add((each.playing_in, link.player.id))
    return links


def _identity(arrival: Arrival) -> str:
    return arrival.player.uid or f"entrant {arrival.entrant}"


def decisions(typed: Sequence[str], arrivals: Sequence[Arrival]) -> dict[str, str]:
    """By `_identity`. An entrant goes by number or, if no other has it, by name."""
    people: dict[str, set[str]] = {}
    for each in arrivals if typed else ():
        name = each.player.name or (each.known and each.known.name) or ""
        for called in each.entrant, name, f"@{each.player.uid}":
            people.setdefault(fold(called), set()).add(_identity(each))
    decided: dict[str, str] = {}
    for decision in typed:
        named, _, word = map(str.strip, fold(decision).rpartition("="))
        meant = [
            people.get(n.strip(), set()) for n in ([named] if named in people else named.split(","))
        ]
        if any(len(each) != 1 for each in meant) or not (
            word in ("new", "same", ERASE, RENAME, KEEP) or word[:1] == "@"
        ):
            raise BadInput(
                "bad-decision",
                "Decide as ENTRANT=new, ENTRANT=same or ENTRANT=@ID, with an entrant of the "
                "archive such as {example}, and not '{typed}'.",
                example=arrivals[0].entrant if arrivals else "1",
                typed=decision,
            )
        decided |= {who: word for each in meant for who in each}
    return decided


def _recognised(
    transaction: Transaction,
    strangers: Mapping[str, Arrival],
    decided: Mapping[str, str],
    by_uid: Mapping[str, Player],
    taken: set[int],
) -> dict[str, Player]:
    """Those with an unknown id who are registered all the same."""
    open_ = {w: a for w, a in strangers.items() if a.player.name and decided.get(w) != "new"}
    known = register.called(
        transaction, [*(a.player.name or "" for a in open_.values()), *decided.values()]
    )
    same = {w: _with_id(decided[w], known) for w in open_ if decided.get(w, "same") != "same"}
    taken |= {player.id for player in same.values()}
    named = {
        w: known.get(register.key_of(a.player.name or ""), [])
        for w, a in open_.items()
        if w not in same
    }
    free, fitting = {}, {}
    for who, players in named.items():
        others = {by_uid[uid].id for uid in open_[who].namesakes if uid in by_uid}
        free[who] = [p for p in players if p.id not in taken and p.id not in others]
        fitting[who] = _fitting(open_[who].player, free[who])
    wanted = Counter(player for players in fitting.values() for player in players)
    only = {w: ps[0] for w, ps in fitting.items() if len(ps) == 1 and wanted[ps[0]] == 1}
    # Two schools' heats may each have a child of one name, and neither need name its school.
    visitors = register.named_by_archive(transaction, [player.id for player in only.values()])
    unplaced = {
        who
        for who, player in only.items()
        if player.id in visitors and open_[who].player.uid
        if not (player.details.club and open_[who].player.details.club)
    }
    same |= {who: player for who, player in only.items() if who not in unplaced}
    taken |= {player.id for player in same.values()}

    doubts = {who: ("unplaced", [only[who]]) for who in named if who in unplaced}
    for who in (who for who in named if who not in same and who not in unplaced):
        if players := [player for player in free[who] if player.id not in taken]:
            doubts[who] = "which" if players[1:] or fitting[who] else "details", players
    unknown = {who: open_[who].player for who, players in named.items() if not players}
    for who, player in registered_lookalikes(transaction, unknown, taken).items():
        doubts[who] = "spelling", [player]
    same |= {w: ps[0] for w, (_, ps) in doubts.items() if w in decided and len(ps) == 1}
    if asked := list(
        _questions(transaction, {open_[w]: d for w, d in doubts.items() if w not in same})
    ):
        raise Undecided("ambiguous-player", *asked)
    return same


def _with_id(id: str, known: Mapping[str, list[Player]]) -> Player:
    if id not in known:
        raise BadInput("bad-decision", "No player has the id {id}.", id=id)
    return known[id][0]


def _fitting(arrival: Player, named: Sequence[Player]) -> list[Player]:
    """One who is younger may be this child in an earlier year, but may as well be another."""
    category = arrival.details.category
    clubmates = [
        player
        for player in named
        if may_be_one(arrival, player) and not is_younger(category, player.details.category)
    ]
    return [p for p in clubmates if not p.details.contradictions(arrival.details)] or clubmates


def _questions(
    transaction: Transaction, doubts: Mapping[Arrival, tuple[str, list[Player]]]
) -> Iterator[Question]:
    def asked(kind: str, some: Mapping[Arrival, list[Player]]) -> Question:
        entrants, (players, *others) = ",".join(each.entrant for each in some), some.values()
        answers = [Answer(ANOTHER_PERSON, "decide", [f"{entrants}=new"])]
        if not others:
            answers[:0] = (
                Answer(
                    the_registered(p) if players[1:] else SAME_PERSON,
                    "decide",
                    [f"{entrants}=@{p.uid}"],
                )
                for p in players
            )
        elif kind != "which":
            answers.insert(0, Answer(SAME_PERSON, "decide", [f"{entrants}=same"]))
        details = [
            Message(
                "Entrant {entrant}: {note}",
                _last_seen(transaction, known),
                entrant=each.entrant,
                note=compared(each.player, known),
            )
            for each, known in some.items()
        ]
        parts = [asked(kind, {each: known}) for each, known in some.items()] if others else []
        return Question(WHO_IS_IT[kind], answers, details, parts=parts)

    for kind in WHO_IS_IT:
        theirs = ((each, players) for each, (why, players) in doubts.items() if why == kind)
        if some := dict(islice(theirs, MOST_SHOWN)):
            yield asked(kind, some)


def _last_seen(transaction: Transaction, known: Sequence[Player]) -> Message | None:
    """For one who has no school to be known by."""
    slugs = list(listings.entries(transaction, [known[0].id]))
    if known[1:] or known[0].details.club or not slugs:
        return None
    listing = listings.called(transaction, slugs[-1])
    assert listing
    return Message("That one played in {event}.", event=event_name(transaction, listing))


def compared(arrival: Player, known: Sequence[Player], *, by_id: bool = False) -> Message:
    by_id = by_id or len(known) > 1
    return Message(
        "{arrival}, and the registered {known}.",
        arrival=described(arrival),
        known=briefly([described(p) + (f" @{p.uid}" if by_id else "") for p in known]),
    )


def the_registered(player: Player) -> Message:
    return Message("The registered {known}", known=described(player))


def registered_lookalikes(
    transaction: Transaction, new: Mapping[Key, Player], listed: Container[int]
) -> dict[Key, Player]:
    """For each new name, a registered player who may be meant, and is not `listed` as well."""
    if not new:
        return {}
    schools: dict[str, dict[str, Player]] = defaultdict(dict)
    theirs = {player.details.telling[0] for player in new.values()}
    clubs = [club for club in register.clubs(transaction) if club_key(club) in theirs]
    for player in practice.people(transaction, clubs if all(theirs) else None):
        if player.id not in listed:
            schools[player.details.telling[0]][player.name or ""] = player
    # The search grows with both lists, so it stops at as many as one tournament can hold.
    arriving: dict[str, dict[str, Key]] = defaultdict(dict)
    for key, player in islice(new.items(), MAX_PLAYERS):
        arriving[player.details.telling[0]][player.name or ""] = key
    found: dict[Key, Player] = {}
    for club, names in arriving.items():
        known = {
            n: p for c in ([club, ""] if club else schools) for n, p in schools.get(c, {}).items()
        }
        found |= {names[name]: known[like] for name, like in lookalikes(names, known).items()}
    transaction.players_seen.update(player.id for player in found.values())
    return found


def _as_linked_before(arrivals: Sequence[Arrival]) -> dict[str, Player]:
    """By id. A new entry of one who was erased there is never given back its name."""
    return {
        each.player.uid: each.known
        for each in arrivals
        if each.player.uid and each.known and (each.player.name or not each.known.name)
    }


def _changed_there(arrival: Player, known: Player, by_uid: Mapping[str, Player]) -> Message | None:
    """A merge made elsewhere is only reported: they may have been split here on purpose."""
    other = by_uid.get(arrival.uid or "", known)
    if known.name and other.name and other.id != known.id:
        return Message(
            "The archive has {one} and {other} as one person.",
            _MERGE,
            one=described(other),
            other=described(known),
        )
    return None


def erased_there(
    arrivals: Sequence[Arrival], decided: Mapping[str, str], unkeepable: Container[str]
) -> list[Arrival]:
    """Those to erase here too. `unkeepable` entries have new details that went with their name."""
    theirs = [each for each in arrivals if each.known and each.known.name and not each.player.name]
    erasing = {each.known for each in theirs if decided.get(_identity(each)) == ERASE}
    keeping = {each.known for each in theirs if decided.get(_identity(each)) == KEEP}
    must_go = {each.known for each in theirs if each.entrant in unkeepable}
    settled = erasing | (keeping - must_go)
    open_ = {each.known: each for each in reversed(theirs) if each.known not in settled}

    def asked(some: Sequence[Arrival]) -> Question:
        entrants = ",".join(each.entrant for each in some)
        answers = [Answer(Message("Erase here too, for good"), "decide", [f"{entrants}={ERASE}"])]
        if must_go.isdisjoint(each.known for each in some):
            answers.append(Answer(Message("Keep the name here"), "decide", [f"{entrants}={KEEP}"]))
        details = [
            Message("Entrant {entrant}: {note}", entrant=each.entrant, note=described(each.known))
            for each in some
            if each.known
        ]
        text = Message("The archive says that a player has been erased. Erase them here too?")
        return Question(text, answers, details, parts=[asked([e]) for e in some if some[1:]])

    if open_:
        raise Undecided("player-erased", asked([*open_.values()][::-1]))
    return [each for each in theirs if each.known in erasing]


def respelt_there(
    transaction: Transaction,
    arrivals: Sequence[Arrival],
    decided: Mapping[str, str],
    stale: Container[str],
) -> dict[Player, Player]:
    """Those whose name the archive corrects, each as it has them. It asks of any named here too.

    `stale` entries are of a log that has gone further here, so their names may be the older.
    """
    differing = [
        (each, known)
        for each in arrivals
        if (known := each.known) and known.name and each.player.name not in (None, known.name)
    ]
    bearers = register.called(transaction, (each.player.name or "" for each, _ in differing))
    by_uid = register.with_uids(transaction, (each.player.uid or "" for each, _ in differing))
    untouched = register.named_by_archive(transaction, [known.id for _, known in differing])
    taken, open_ = {}, {}
    for each, known in differing:
        key, word = register.key_of(each.player.name or ""), decided.get(_identity(each))
        was_merged = key != register.key_of(known.name or "") and known in bearers.get(key, ())
        was_merged_there = each.player.uid and by_uid.get(each.player.uid) != known
        if word == KEEP or was_merged or was_merged_there:
            continue
        if word == RENAME or (known.id in untouched and each.entrant not in stale):
            taken[known] = known._replace(name=each.player.name, given_name=each.player.given_name)
        else:
            open_[known] = each
    if asked := [each for known, each in open_.items() if known not in taken]:
        raise Undecided("name-differs", _which_name(asked))
    return taken


def _which_name(some: Sequence[Arrival]) -> Question:
    entrants = ",".join(each.entrant for each in some)
    answers = [
        Answer(Message("The archive’s"), "decide", [f"{entrants}={RENAME}"]),
        Answer(Message("The one here"), "decide", [f"{entrants}={KEEP}"]),
    ]
    details = [
        Message(
            "{theirs} in the archive, and {ours} here.",
            theirs=each.player.name,
            ours=each.known.name,
        )
        for each in some
        if each.known
    ]
    text = Message("The archive has another name for a player. Which is right?")
    return Question(text, answers, details, parts=[_which_name([e]) for e in some if some[1:]])
