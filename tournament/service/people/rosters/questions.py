"""The questions about who is who in a roster, and about its schools."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tournament.domain.alike_clubs import alike_among, differ_only_in_spelling
from tournament.domain.people import club_key, club_names
from tournament.domain.questions import Answer, Question
from tournament.domain.text import fold
from tournament.messages import Hint, Listed, Message, option
from tournament.service.core.rows.decisions import LEAVE_OUT, MOST_SHOWN, SKIP, Choice, about_rows
from tournament.service.core.rows.reading import Cell
from tournament.service.people.linking import (
    ANOTHER_PERSON,
    SAME_PERSON,
    WHO_IS_IT,
    compared,
    the_registered,
)
from tournament.service.people.rosters.links import Linker
from tournament.service.people.rosters.rows import NEW, SAME, Respellings

_LONGEST_LABEL = 40


def about_people(linker: Linker) -> Iterator[Question]:
    for kind, asked in WHO_IS_IT.items():
        doubts = {row: each.players for row, each in linker.doubts.items() if each.kind == kind}
        by_details = kind == "details"
        choices = [
            Choice(SAME_PERSON, SAME, option("update") if by_details else None),
            Choice(ANOTHER_PERSON, NEW, option("namesakes") if by_details else None),
            LEAVE_OUT,
        ]
        own = {
            row: [Choice(the_registered(p), f"@{p.uid}").for_rows([row]) for p in players]
            for row, players in doubts.items()
            if kind == "which"
        }
        details = {
            row: compared(linker.arrivals[row], players, by_id=len(own) > 1)
            for row, players in doubts.items()
        }
        by_id = Hint("To name one who is registered, use {how}.", option("decide", "ROW=@ID"))
        text = Message("{question}", by_id, question=asked) if len(own) > 1 else asked
        yield from about_rows(text, details, choices[kind == "which" :], own)
    yield from _about_twins(linker)


def _about_twins(linker: Linker) -> Iterator[Question]:
    twins = {row: each.other_row for row, each in linker.doubts.items() if each.kind == "twice"}
    details, differing = {}, Counter[tuple[str, str]]()
    for row, other in twins.items():
        pairs = _differences(linker, row, other)
        differing.update(ours[:2] for ours, theirs in pairs if _can_label(ours, theirs))
        details[row] = Message(
            "{name} is in row {other} too.",
            Message("They differ in: {cells}.", cells=Listed(map(_told, pairs), "commas"))
            if pairs
            else None,
            name=linker.arrivals[row].name,
            other=other,
        )
    told_apart = not any(map(linker.are_alike, twins, twins.values()))
    two = Choice(Message("Two people"), NEW, option("namesakes") if told_apart else None)
    one = Choice(Message("One person, so leave this row out"), SKIP)
    instead = Choice(Message("One person, so leave the other row out"), SKIP)
    # Only those who share a school need a label.
    schools = ((linker.arrivals[r].details.telling[0] for r in pair) for pair in twins.items())
    labels = [
        Answer(
            Message("Two people, labelled by '{heading}'", heading=heading),
            "column",
            [f"label={name}"],
        )
        for (heading, name), _ in differing.most_common()
    ] * any(len(set(pair)) == 1 for pair in schools)

    def in_full(question: Question) -> Question:
        others = instead.for_rows({twins[row] for row in question.rows})
        parts = [
            part._replace(answers=[*part.answers, instead.for_rows([twins[part.rows[0]]])])
            for part in question.parts
        ]
        return question._replace(answers=[*labels, *question.answers, others], parts=parts)

    asked = Message("A name is on the list twice. Is it one person, or two?")
    return map(in_full, about_rows(asked, details, [two, one]))


def _differences(linker: Linker, row: int, other: int) -> list[tuple[Cell, Cell]]:
    def cells(row: int) -> Iterator[Cell]:
        entry = linker.rows[row]
        for column in linker.roster.reading.columns.values():
            if column.field in ("club", "category", "rating", "born", "label"):
                yield Cell(column.heading, "", getattr(entry, column.field) or "")
        yield from entry.others

    theirs = {cell.heading: cell for cell in cells(other)}
    pairs = ((cell, theirs.get(cell.heading, cell)) for cell in cells(row))
    return [(ours, theirs) for ours, theirs in pairs if fold(ours.text) != fold(theirs.text)]


def _can_label(*cells: Cell) -> bool:
    """Labels are shown in public, so an email address, a number or a date cannot be one."""
    texts = [cell.text for cell in cells]
    plain = ("@" not in t and sum(map(str.isdigit, t)) < min(4, len(t)) for t in texts)
    return bool(cells[0].column) and all(plain) and all(0 < len(t) <= _LONGEST_LABEL for t in texts)


def _told(pair: tuple[Cell, Cell]) -> Message:
    here, there = (" ".join(cell.text.split())[:_LONGEST_LABEL] or "–" for cell in pair)
    return Message(
        "{heading} ({here} here, {there} there)", heading=pair[0].heading, here=here, there=there
    )


def about_clubs(
    written: Mapping[int, str], known: Iterable[str | None], settled: Respellings
) -> Iterator[Question]:
    """A school that is spelt in two ways would have its points split. `written` is by row."""
    older = club_names(known)
    names, rows = club_names(written.values()) | older, Counter(map(club_key, written.values()))
    if names.keys() <= older.keys():
        return
    slips: dict[str, str] = {}
    pairs = alike_among(names.values())
    for pair in sorted(pairs, key=lambda pair: older.keys().isdisjoint(map(club_key, pair))):
        slip, usual = sorted(
            pair, key=lambda club: (club_key(club) in older, rows[club_key(club)], len(club))
        )
        if club_key(slip) not in older and slip not in settled and differ_only_in_spelling(*pair):
            slips.setdefault(slip, usual)

    def asked(some: Mapping[str, str]) -> Question:
        answers = [
            Answer(
                Message("One school, spelt the second way"),
                "respell",
                [f"{a}={b}" for a, b in some.items()],
            ),
            Answer(
                Message("One school, spelt the first way"),
                "respell",
                [f"{b}={a}" for a, b in some.items()],
            ),
            Answer(Message("Two schools"), "respell", [f"{a}={a}" for a in some]),
        ]
        details = [
            Message("'{one}' (row {row}) and '{other}'", one=a, other=b, row=first[club_key(a)])
            for a, b in some.items()
        ]
        if any(club_key(usual) in older for usual in some.values()):
            del answers[1]  # A roster does not respell the register.
        parts = [asked({a: b}) for a, b in some.items()] if len(some) > 1 else []
        return Question(Message("Is this one school, or two?"), answers, details, parts=parts)

    first = {club_key(club): row for row, club in reversed(list(written.items()))}
    if slips:
        yield asked(dict(list(slips.items())[:MOST_SHOWN]))
