"""Who sits where."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.club import check_the_tables, names, play, play_out, refused, start, win
from tournament import Desk
from tournament.domain.draw.formats.knockout import Draw
from tournament.domain.events import Fact
from tournament.service.core.rehearsal import Rehearsal

DOUBLE = "double-elimination"


@pytest.fixture
def desk(file_desk):
    return file_desk


def finish(desk, *numbers):
    matches = [f"cup/{number}" for number in numbers]
    return [win(desk, match, desk.matches.show(match).players[0]) for match in matches][-1]


def changes_of_table(desk):
    return [event for event in desk.history.log("cup") if event.type == "TableChanged"]


@pytest.mark.parametrize("players", [5, 11, 24])
@pytest.mark.parametrize("settings", [{"third_place": True}, {"format": DOUBLE}])
def test_a_knockout_in_any_order_needs_a_table_for_two_players_and_no_change(
    desk, settings, players
):
    start(desk, players, first_table=11, **settings)
    rng = random.Random(players)
    while tables := check_the_tables(desk):
        assert set(tables.values()) <= set(range(11, 11 + players // 2))
        finish(desk, rng.choice(list(tables)))
    assert changes_of_table(desk) == []


def test_groups_share_out_each_round_and_the_playoff_begins_at_the_first_table(desk):
    start(desk, 8, format="round-robin", groups=2, top_cut=4, first_table=5)
    assert list(check_the_tables(desk).values()) == [5, 6, 7, 8] * 3
    play_out(desk)
    desk.rounds.next("cup")
    desk.matches.reset("cup/1", reason="a slip")
    assert check_the_tables(desk) == {1: 7, 13: 5, 14: 6}


def test_a_reopened_match_gives_way_and_a_repair_goes_around_it(desk):
    start(desk, 6, format="swiss")
    play_out(desk)
    desk.rounds.next("cup")
    receipt = desk.matches.reset("cup/1", reason="a slip")
    assert (receipt.changes[-1], receipt.match.table) == ("cup/1 is now at table 4.", 4)
    desk.matches.set_table("cup/1", 2, swap=True)
    desk.rounds.repair("cup")
    assert check_the_tables(desk) == {1: 2, 7: 1, 8: 3, 9: 4}


def test_a_taken_table_is_refused_or_swapped(database):
    with Desk(database) as desk:
        start(desk, 4)
        play(desk, "cup/2", "RRRR", "BBBB")
        seen = desk.tournaments.show("cup").seq
        with refused("table-taken") as caught:
            desk.matches.set_table("cup/1", 2)
        assert "Table 2 is taken by cup/2" in str(caught.value)
        desk.matches.set_table("cup/1", 2, swap=True, dry_run=True)
        assert check_the_tables(desk) == {1: 1, 2: 2}
        receipt = desk.matches.set_table("cup/1", "۲", swap=True, reason="glare")
        assert receipt.changes == ["cup/1 is now at table 2.", "cup/2 is now at table 1."]
        assert [event.reason for event in changes_of_table(desk)] == ["glare"] * 2

        # The game that was moved goes on as if nothing had happened.
        desk.tournaments.require_unchanged("cup/2", seen)
        assert play(desk, "cup/2", "RRRR").game.score == 2
        assert desk.history.replay("cup/2")[0].corrections == []


def test_only_an_open_match_moves_and_only_to_a_table(desk):
    start(desk, 4)
    for table in (0, 10_000, "door"):
        with refused("bad-table"):
            desk.matches.set_table("cup/1", table)
    assert desk.matches.set_table("cup/1", 1).changes == ["Nothing has changed."]
    finish(desk, 1)
    with refused("match-finished"):
        desk.matches.set_table("cup/1", 7)


def test_a_waiting_match_has_its_table_only_if_that_is_free(desk):
    start(desk, 8)
    desk.matches.set_table("cup/5", 4)
    desk.matches.set_table("cup/6", 20)
    assert (desk.matches.show("cup/5").table, desk.matches.show("cup/5").sure_table) == (4, None)
    assert finish(desk, 1, 2).changes[-1] == "cup/5 is now at table 1."
    finish(desk, 3, 4)
    assert check_the_tables(desk) == {5: 1, 6: 20}


def test_a_rehearsal_is_run_again_if_its_table_has_been_taken_since(desk):
    start(desk, 8)
    session = desk._session
    with session.viewing("cup") as stream:
        rehearsal = Rehearsal(stream.transaction, stream.id, "cup", stream.signature, stream.reader)
        assert rehearsal.playable(9) == []
    desk.matches.set_table("cup/4", 9)
    with session.changing("cup") as stream:
        assert not rehearsal.perform_on(stream)


def test_a_new_first_table_spares_the_matches_that_are_ready(desk):
    start(desk, 4, third_place=True)
    receipt = desk.tournaments.amend("cup", first_table=11)
    assert receipt.changes == ["Amended cup."]
    assert "keep their tables" in receipt.warnings[0]
    assert [match.table for match in desk.matches.all("cup")] == [1, 2, 11, 12]


def test_the_first_table_is_given_at_the_start_and_outlasts_a_redraw_and_a_preset(cli):
    cli(f"player add {' '.join(names(4))}")
    cli("tournament create cup --first-table 3")
    cli(f"tournament enter cup {' '.join(names(4))}")
    cli("tournament start cup --first-table 21")
    cli("round undo cup")
    cli("tournament amend cup --rules super")
    cli("tournament start cup")
    cli("match table cup/4 22 --swap")
    assert [match["table"] for match in cli.json("match list cup")] == [22, 21, 21]


@pytest.fixture
def drawn_by_the_first_release(desk, monkeypatch):
    """It numbered the tables of each round of each bracket from 1."""

    def facts(draw, planned=Draw.facts):
        tables = Counter()
        for number, fixture in planned(draw):
            tables[place := (fixture.bracket, fixture.round)] += 1
            yield Fact(number, replace(fixture, table=tables[place], planned=False))

    with monkeypatch.context() as patch:
        patch.setattr(Draw, "facts", lambda draw: list(facts(draw)))
        patch.setattr("tournament.domain.draw.queue.kept_apart", lambda *_: [])
        start(desk, 8, format=DOUBLE)
        finish(desk, 1, 2, 3, 4)
        play(desk, "cup/7", "RRRR")


@pytest.mark.usefixtures("drawn_by_the_first_release")
def test_old_clashes_are_mended_around_the_games_in_play(desk):
    assert [m.table for m in desk.matches.all("cup")[:8]] == [1, 2, 3, 4, 1, 2, 1, 2]
    play(desk, "cup/7", "BBBB")
    assert changes_of_table(desk) == []
    play(desk, "cup/8", "RRRR")
    assert check_the_tables(desk) == {5: 3, 6: 4, 7: 1, 8: 2}
    assert [m.table for m in desk.matches.all("cup")[:4]] == [1, 2, 3, 4]
