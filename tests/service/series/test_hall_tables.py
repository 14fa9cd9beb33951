"""Tables are numbered across the hall, and no two sections ever share one."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest

from tests.club import play_out, refused, start, win
from tests.festival import roster, set_up, tables
from tournament import Conflict, NotFound
from tournament.service.core.rehearsal import Rehearsal


def started(desk, **sizes):
    set_up(desk, **dict.fromkeys(sizes, "swiss"))
    desk.rosters.enter_festival("spring", roster(**sizes))
    desk.festivals.start("spring")


def with_latecomers_and_a_round_to_pair(desk):
    started(desk, u8=4, u10=6)
    desk.rosters.enter_festival("spring", roster(u8=6, u10=8))
    play_out(desk, "u8")
    play_out(desk, "u10")


def test_late_entries_sit_at_the_end_of_the_hall(desk):
    with_latecomers_and_a_round_to_pair(desk)
    assert tables(desk) == {"u8": [1, 2], "u10": [3, 4, 5]}
    desk.rounds.next("u10")
    desk.rounds.next("u8")
    assert tables(desk) == {"u8": [1, 2, 7], "u10": [3, 4, 5, 6]}


def test_a_section_stays_where_it_is_when_anothers_draw_is_taken_back(file_desk):
    started(file_desk, u8=4, u10=4)
    file_desk.rounds.undo("u8")
    play_out(file_desk, "u10")
    file_desk.rounds.next("u10")
    file_desk.rounds.next("u8")
    assert tables(file_desk) == {"u8": [1, 2], "u10": [3, 4]}


def test_the_director_can_give_a_section_a_room_but_not_anothers_table(file_desk):
    set_up(file_desk)
    file_desk.rosters.enter_festival("spring", roster(u8=4, u10=4))
    file_desk.rounds.start("u10", first_table=101)
    file_desk.festivals.start("spring")
    with refused("table-taken"):
        file_desk.matches.set_table("u8/1", 101, swap=True)
    assert tables(file_desk) == {"u8": [1, 2], "u10": [101, 102]}


def test_a_tournament_brings_no_open_match_to_a_table_in_use(file_desk):
    started(file_desk, u8=4)
    start(file_desk)
    with refused("table-taken"):
        file_desk.festivals.add("spring", "cup")
    play_out(file_desk)
    file_desk.festivals.add("spring", "cup")


def test_a_pairing_is_made_again_if_another_section_took_its_table_meanwhile(desk, monkeypatch):
    with_latecomers_and_a_round_to_pair(desk)
    snapshot = Rehearsal.tables_elsewhere

    def overtaken(rehearsal):
        monkeypatch.undo()
        taken = snapshot(rehearsal)
        with ThreadPoolExecutor() as other_desk:
            other_desk.submit(desk.rounds.next, "u10").result()
        return taken

    monkeypatch.setattr(Rehearsal, "tables_elsewhere", overtaken)
    desk.rounds.next("u8")
    assert tables(desk) == {"u8": [1, 2, 7], "u10": [3, 4, 5, 6]}


def test_two_desks_cannot_take_one_free_table(desk):
    started(desk, u8=2, u10=2)
    together = Barrier(2)

    def take(match, table):
        together.wait()
        with suppress(Conflict):
            return desk.matches.set_table(match, table)

    with ThreadPoolExecutor(2) as desks:
        for table in range(10, 20):
            assert sum(map(bool, desks.map(take, ["u8/1", "u10/1"], [table] * 2))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_in_the_day(file_desk, seed):
    desk, rng = file_desk, random.Random(seed)
    formats = {"a": "swiss", "b": "double-elimination", "c": "round-robin", "d": "swiss"}
    set_up(desk, **formats)
    children = roster(**{slug: rng.randint(6, 9) for slug in formats})
    desk.rosters.enter_festival("spring", children)
    desk.festivals.check_in("spring", [c.name for c in children if c.row % 4])
    desk.festivals.start("spring", checked_in=True)

    def match(slug, status):
        found = [m for m in desk.matches.all(slug) if m.status == status]
        return rng.choice(found) if found else desk.matches.show(f"{slug}/999")

    def result(slug):
        ready = match(slug, "ready")
        win(desk, ready.match, rng.choice(ready.players))

    commands = [
        *[result] * 3,
        lambda slug: (play_out(desk, slug), desk.rounds.next(slug)),
        lambda slug: desk.rounds.repair(slug),
        lambda slug: desk.rounds.undo(slug),
        lambda slug: desk.rounds.start(slug, checked_in=rng.random() < 0.5),
        lambda slug: desk.festivals.check_in("spring", [rng.choice(children).name]),
        lambda slug: desk.festivals.move("spring", rng.choice(children).name, slug),
        lambda slug: desk.tournaments.amend(slug, first_table=rng.randint(1, 12)),
        lambda slug: desk.matches.set_table(match(slug, "ready").match, rng.randint(1, 20)),
        lambda slug: desk.matches.reset(match(slug, "finished").match, reason="x", cascade=True),
    ]
    accepted = 0
    for _ in range(70):
        with suppress(Conflict, NotFound):
            rng.choice(commands)(rng.choice([*formats]))
            accepted += 1
        tables(desk)
    assert accepted > 20
    assert desk.tournaments.roll("spring").expected == len(children)
    desk.database.verify()
