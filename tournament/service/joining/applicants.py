"""Who each phone that has asked to join is, as far as the program can tell."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from tournament.domain.collation import search_words
from tournament.domain.draw.entries import takes_entries
from tournament.domain.questions import Answer, Question
from tournament.domain.suggestions import lookalikes
from tournament.domain.text import fold
from tournament.messages import Listed, Message
from tournament.service.core.access.cards import has_lapsed
from tournament.service.core.competition import Competition, Entry
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import described
from tournament.service.core.people import registered
from tournament.service.core.unit_of_work import UnitOfWork, now
from tournament.service.series.sections import entries_by_player
from tournament.store import practice, register, tokens
from tournament.store.register import Player
from tournament.store.tokens import Role, Token
from tournament.store.transaction import Transaction

_MOST_ALIKE = 5


def current(transaction: Transaction, role: Role, log: int) -> list[Token]:
    held = tokens.in_force_for(transaction, role, log)
    return [token for token in held if not has_lapsed(transaction, token, now())]


def number_of(applicant: Token) -> int:
    """Its phone shows this, so that the director can tell two phones with one name apart."""
    return 100 + int(applicant.id[1:], 16) % 900


class Answers(NamedTuple):
    """What the director has said of an applicant."""

    player: str | None = None
    new: bool = False
    section: str | None = None
    replace: bool = False


class Applicant(NamedTuple):
    token: Token
    name: str
    person: Player | None
    """None for somebody new, or while it is in doubt."""
    entry: Entry | None
    section: EventStream | None
    """Where they are, or are to be, entered."""
    doubt: Question | None
    """With no answers, if they cannot be let in at all."""
    cards: list[Token]
    """Theirs, which letting this phone in revokes."""


class Applicants:
    def __init__(self, work: UnitOfWork, day: Competition) -> None:
        self._work, self._day = work, day
        self.tokens = current(work.transaction, "applicant", day.own.id)

    def read(self, token: Token, answers: Answers) -> Applicant:
        typed = token.name or ""
        fitting = self._fitting(typed, answers)
        person = fitting[0] if len(fitting) == 1 else None
        picked = self._fitting(typed, Answers()) if typed.startswith("@") else []
        name = next((each.name for each in (person, *picked) if each), None) or typed
        entry = self._entries.get(person.id) if person else None
        alike = [] if person or answers.new else fitting or self._alike(typed)
        open_to = [
            each
            for each in self._day.tournaments
            if takes_entries(each.state) and fold(answers.section or each.slug) == each.slug
        ]
        section = entry.stream if entry else open_to[0] if len(open_to) == 1 else None
        cards = [each for each in self._cards if entry and _is_for(each, entry)]
        # One with another address is from before the day moved to this computer.
        has_device = any(each.url in (None, token.url) for each in cards)
        doubt: Question | None
        if alike:
            doubt = _which_person(name, alike)
        elif has_device and not answers.replace:
            doubt = _second_device(name)
        else:
            doubt = None if section else _which_section(name, open_to)
        return Applicant(token, name, person, entry, section, doubt, cards)

    @cached_property
    def contested(self) -> set[str]:
        """The ids of those whose name another phone has asked for too."""
        every = (self.read(token, Answers()) for token in self.tokens)
        claims = {a.token.id: a.person.id if a.person else fold(a.name) for a in every}
        times = Counter(claims.values())
        return {token for token, claim in claims.items() if times[claim] > 1}

    def _fitting(self, typed: str, answers: Answers) -> list[Player]:
        """Those of that name who are entered or, with none, those who are registered."""
        if answers.player:
            return [registered(self._work.transaction, answers.player)]
        called = register.called(self._work.transaction, [typed]).get(register.key_of(typed), [])
        return [] if answers.new else [p for p in called if p.id in self._entries] or called

    def _alike(self, typed: str) -> list[Player]:
        """A slip in typing, or a first name alone."""
        words = set(search_words(typed))
        near = lookalikes([typed], (each.name or "" for each in self._known)).get(typed)
        alike = (p for p in self._known if p.name == near or words <= {*search_words(p.name or "")})
        return sorted(alike, key=lambda each: each.id not in self._entries)[:_MOST_ALIKE]

    @cached_property
    def _known(self) -> list[Player]:
        return practice.people(self._work.transaction)

    @cached_property
    def _entries(self) -> dict[int, Entry]:
        return entries_by_player(self._day)

    @cached_property
    def _cards(self) -> list[Token]:
        logs = (each.id for each in self._day.tournaments)
        return tokens.in_force_for(self._work.transaction, "player", *logs)


def _is_for(card: Token, entry: Entry) -> bool:
    return (card.tournament_id, card.entrant) == (entry.stream.id, entry.entrant)


def _which_person(name: str, alike: list[Player]) -> Question:
    known = (Answer(Listed([described(p)]), "player", f"@{p.uid}") for p in alike)
    answers = [*known, Answer(Message("Somebody new"), "new", True)]
    return Question(Message("Who is “{name}”?", name=name), answers)


def _second_device(name: str) -> Question:
    answers = [
        Answer(Message("It is them: the other phone or card stops working"), "replace", True),
        Answer(Message("It is somebody else with that name"), "new", True),
    ]
    stays = Message("What was played on it stays. If another child played it, restart the match.")
    return Question(Message("{name} already has a phone or a card.", name=name), answers, [stays])


def _which_section(name: str, open_to: list[EventStream]) -> Question:
    if not open_to:
        return Question(Message("{name} is not entered, and entries are closed.", name=name), [])
    answers = [Answer(Listed([each.title]), "section", each.slug) for each in open_to]
    return Question(Message("Which section is {name} in?", name=name), answers)
