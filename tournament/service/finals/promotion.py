"""Changing a final's field, a section at a time, and telling what was done."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournament.domain import events, reasons
from tournament.domain.draw import entries
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Fact, HeatEntry, Qualifying
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.standings.qualifying import Candidate, Selection, Tie, by_place
from tournament.messages import Hint, Message, Plural, command
from tournament.messages.message import Said
from tournament.service.core.competition import Competition, age_groups, categories_taken
from tournament.service.core.heats import Differences, Heats
from tournament.service.core.names import Names, briefly
from tournament.service.core.receipts.next_step import advice, next_step
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.service.finals.feeding import other_rules
from tournament.service.series import overview
from tournament.service.tournaments.entries import enter
from tournament.store import listings, register
from tournament.store.register import Player


class Promotion:
    def __init__(
        self, session: Session, work: UnitOfWork, day: Competition, qualify: Sequence[str]
    ) -> None:
        self._session, self.work, self.day = session, work, day
        self.changes: list[Message | str] = []
        self.warnings: list[Message | str] = []
        self._questions: list[Question] = []
        called = register.called(work.transaction, qualify)
        self._named = {
            typed: {p.id for p in called.get(register.key_of(typed), ())} for typed in qualify
        }
        """The people whom each name may mean."""
        self._chosen: set[int] = set()

    def promote(self, heats: Heats, *, partial: bool, mixed_rules: bool) -> None:
        _require_settled(list(heats.unsettled.values()))
        self._ask_first(heats, partial=partial, mixed_rules=mixed_rules)
        named = self._entries_named(heats)
        # One who had given up their place has it back.
        self._chosen |= {named[entry] for entry in heats.terms.declined if entry in named}
        declined = tuple(entry for entry in heats.terms.declined if entry not in named)
        heats.terms = replace(heats.terms, declined=declined, let_stand=())
        if self._is_settled(heats, due := heats.due(named), named):
            terms = replace(heats.terms, choices=tuple(due.choices))
            self.store(heats, terms, heats.differences(due), reasons.NO_LONGER_QUALIFIES)
            if len(due.taken) < (terms.fill_to or 0) and not heats.unfinished:
                short = Message(
                    "{slug} has only {count:,} of its {places:,} places filled, as nobody else can "
                    "qualify.",
                    slug=heats.final.slug,
                    count=len(due.taken),
                    places=terms.fill_to,
                )
                self.warnings.append(short)

    def substitute(self, heats: Heats, entrant: int) -> None:
        origin, named = heats.field.origins[entrant], self._entries_named(heats)
        if heats.status.get(origin.entry.heat) != "finished":
            _require_settled([origin.heat_name])
        held = heats.as_it_is(named)
        held.replace(origin.entry)
        if self._is_settled(heats, held, named):
            coming = [each for person, each in held.taken.items() if person not in heats.holders]
            terms = replace(
                heats.terms,
                choices=(*heats.terms.choices, *held.choices),
                declined=(*heats.terms.declined, origin.entry),
            )
            self.store(heats, terms, Differences(coming, [entrant], {}, []), reasons.CANNOT_COME)
            if not coming:
                nobody = Message(
                    "Nobody else from {heat} can take the place.", heat=origin.heat_name
                )
                self.warnings.append(nobody)

    def let_stand(self, heats: Heats) -> None:
        if doubted := heats.in_doubt()[1]:
            terms = replace(heats.terms, let_stand=tuple(sorted(doubted)))
            record(heats.final, [Fact(None, events.QualifyingSet(terms))])
            self.changes.append(Message("{slug} stays as it is.", slug=heats.final.slug))

    def store(self, heats: Heats, terms: Qualifying, due: Differences, why: Message) -> None:
        coming = sorted(due.coming, key=lambda each: (by_place(each.origin), each.form))
        self._tell(heats, coming, due)
        with self._session.changing(heats.final.slug) as final:
            receipts = [enter(final, [_finalist(heats, each) for each in coming])] if coming else []
            field, people = final.state.field, listings.player_ids(final.transaction, final.id)
            numbers = {people[entrant]: entrant for entrant in field.expected}
            placed = {numbers[each.person]: each for each in coming} | due.replaced
            origins = tuple(each.origin for each in placed.values())
            decided: list[events.Event] = [
                *[events.QualifyingSet(terms)] * (terms != field.qualifying),
                *[events.QualificationLapsed(tuple(due.going))] * bool(due.going),
                *[events.PlayersQualified(tuple(placed), origins)] * bool(placed),
            ]
            facts = [Fact(None, event) for event in decided]
            for entrant in due.going:
                if entrant in field.expected and entrant not in field.withdrawn:
                    facts += entries.withdraw(final.state, entrant, why.text)
            if coming and due.going and field.started:
                after = final.state.after(facts)
                if seating := format_of(after.rules).pass_on_seats(after, due.going, why.text):
                    facts, receipts = facts + seating, []  # They are not left out after all.
                    self.changes += _seated(final.names, seating)
            receipts.append(record(final, facts))
        self.warnings += (Said(warning) for each in receipts for warning in each.warnings)

    def receipt(self) -> SeriesReceipt:
        if self._questions:
            raise Undecided("who-qualifies", *self._questions)
        if unused := [typed for typed, people in self._named.items() if not people & self._chosen]:
            raise BadInput(
                "cannot-qualify",
                "{players} cannot be chosen: the choice is among those level for a last place.",
                Hint("To give a place of your own, use {how}.", command("tournaments.enter")),
                players=unused,
                slug=self.day.slug,
            )
        day, say = self.day, self._session.reader.translated
        only = day.tournaments[0]
        onward = overview.advice(day) if day.kind == "festival" else advice(next_step(only), only)
        changes = self.changes or [Message("Nobody is entered or taken out.")]
        warnings = list(dict.fromkeys(map(say, self.warnings)))
        return SeriesReceipt(day.slug, list(map(say, changes)), say(onward), warnings=warnings)

    def _ask_first(self, heats: Heats, *, partial: bool, mixed_rules: bool) -> None:
        """Only of what is new, since the rest has been agreed to."""
        was = heats.field.qualifying
        new = heats.streams.keys() - {heat.uuid for heat in was.heats}
        if told := heats.awaited():
            self.warnings.append(told)
            if not (partial or new.isdisjoint(heat.uuid for heat in heats.unfinished)):
                go_on = Answer(Message("Go on without them for now"), "partial", True)
                self._ask(Question(told, [go_on]))
        unlike = list(other_rules(heats)) if new or heats.terms.fill_to != was.fill_to else []
        self.warnings += unlike
        if unlike and heats.terms.fill_to and not mixed_rules:
            asked = Message("Spare places compare the runners-up of different heats.")
            compare = Answer(Message("Compare them all the same"), "mixed_rules", True)
            self._ask(Question(asked, [compare], unlike))

    def _ask(self, question: Question) -> None:
        if all(question.answers[0][1:] != each.answers[0][1:] for each in self._questions):
            self._questions.append(question)

    def _entries_named(self, heats: Heats) -> dict[HeatEntry, int]:
        people = set[int]().union(*self._named.values())
        return {each.entry: each.person for each in heats.candidates if each.person in people}

    def _is_settled(self, heats: Heats, made: Selection, named: dict[HeatEntry, int]) -> bool:
        chosen = {named[e] for choice in made.choices for e in choice.chosen if e in named}
        self._chosen |= chosen
        if several := [typed for typed, people in self._named.items() if len(people & chosen) > 1]:
            raise Conflict(
                "ambiguous-player",
                "'{name}' could be several players; give the id.",
                name=several[0],
            )
        self._questions += (_which(heats, tie) for tie in made.ties)
        return not made.ties

    def _tell(self, heats: Heats, coming: Sequence[Candidate], due: Differences) -> None:
        by_heat = defaultdict(list)
        for each in coming:
            placed = Message(
                "{player} (place {place})", player=heats.label(each), place=each.origin.place
            )
            by_heat[each.origin.heat_name].append(placed)
        lines = [
            Message("In from {heat}: {players}.", heat=heat, players=players)
            for heat, players in by_heat.items()
        ]
        if due.going:
            out = briefly(heats.final.names.each(due.going))
            lines.insert(0, Message("Out: {players}.", players=out))
        origins = heats.field.origins
        if moved := [c for e, c in due.replaced.items() if c.origin.place != origins[e].place]:
            lines.append(Message("With a new place: {players}.", players=heats.each(moved)))
        if self.day.kind == "festival":
            lines = [Message("{section}: {what}", section=heats.final.slug, what=e) for e in lines]
        self.changes += lines


def _seated(names: Names, facts: Sequence[Fact]) -> list[Message]:
    return [
        Message(
            "{players} now meet at table {table}.",
            players=names.each(source.number for source in event.sources),
            table=event.table,
        )
        for _, event in facts
        if isinstance(event, events.MatchScheduled)
    ]


def _require_settled(heats: Sequence[str]) -> None:
    if heats:
        raise Conflict(
            "heat-unsettled",
            "These heats have sent players, and are unfinished or not on this computer: {heats}.",
            Hint("To bring in a heat's archive, use {how}.", command("archives.import_")),
            heats=briefly(heats),
        )


def _player(heats: Heats, candidate: Candidate) -> Player:
    return heats.streams[candidate.entry.heat].names.player(candidate.entry.number)


def _finalist(heats: Heats, candidate: Candidate) -> Player:
    """With the details of their entry in the heat, or else its school and its age group."""
    player, heat = _player(heats, candidate), heats.streams[candidate.entry.heat]
    group, *others = age_groups(heat.slug, categories_taken(heat)) or [None]
    category = player.details.category or (None if others else group)
    school = heats.school_of(candidate.entry.heat, candidate.entry.number)
    return player._replace(details=player.details._replace(club=school, category=category))


def _which(heats: Heats, tie: Tie) -> Question:
    def answer(text: Message, chosen: Sequence[Candidate]) -> Answer:
        return Answer(text, "qualify", [f"@{_player(heats, each).uid}" for each in chosen])

    open_ = [each for each in tie.level if each not in tie.chosen]
    answers = [answer(heats.described(each), [each]) for each in open_]
    so_far = [Message("Chosen so far: {players}.", players=heats.each(tie.chosen))]
    return Question(
        Plural(
            "{slug} has {count:,} place left, and these players are level. Who goes through?",
            "{slug} has {count:,} places left, and these players are level. Who goes through?",
            slug=heats.final.slug,
            count=tie.places,
        ),
        [*answers, answer(Message("All of them"), open_)],
        so_far if tie.chosen else [],
    )
