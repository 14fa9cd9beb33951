"""Pairing a round afresh, taking one back, and ending early."""

from tests.club import play, play_out, players_of, ranks, refused, row_of, start, win
from tournament import Pairing


def test_repair_pairs_those_left_over_while_the_rest_play_on(desk):
    start(desk, 6, format="swiss")
    play(desk, "cup/2", "RRRR")
    desk.tournaments.withdraw("cup", "Dara")
    desk.players.add("Zed")
    desk.tournaments.enter("cup", "Zed")
    desk.rounds.repair("cup")
    matches = desk.matches.all("cup")
    assert [(m.number, m.table, m.status) for m in matches] == [
        *((2, 2, "playing"), (4, 1, "ready"), (5, 3, "ready"))
    ]
    assert {player for m in matches[1:] for player in m.players} == {"Ada", "Cy", "Femi", "Zed"}
    assert row_of(desk, "Ada").points == 0


def test_an_absence_stands_in_a_repair_until_the_player_comes(desk):
    start(desk, 4, format="swiss")
    desk.rounds.repair("cup", Pairing(absent=["Ada"]))
    desk.rounds.repair("cup")
    assert not desk.matches.all("cup", player="Ada")
    desk.rounds.repair("cup", Pairing(present=["Ada"]))
    assert (len(desk.matches.all("cup")), row_of(desk, "Dara").byes) == (2, 0)


def test_a_paired_round_stands_after_a_correction_until_it_is_taken_back(desk):
    start(desk, 4, format="swiss")
    play_out(desk)
    desk.rounds.next("cup")
    desk.matches.correct("cup/1", {"Ada": 6, "Cy": 5}, reason="swapped")
    assert set(players_of(desk, "cup/3")) == {"Ada", "Ben"}
    desk.rounds.undo("cup")
    desk.rounds.next("cup")
    assert set(players_of(desk, "cup/5")) == {"Ben", "Cy"}
    play(desk, "cup/5", "RRRR")
    with refused("round-begun"):
        desk.rounds.undo("cup")


def test_after_the_start_only_the_name_rounds_and_cut_change(desk):
    start(desk, 6, format="swiss", rounds=2)
    play_out(desk)
    desk.rounds.next("cup")
    with refused("already-started"):
        desk.tournaments.amend("cup", max_guesses=12)
    with refused("rounds-already-paired"):
        desk.tournaments.amend("cup", rounds=1)
    with refused("too-many-rounds"):
        desk.tournaments.amend("cup", rounds=6)
    desk.tournaments.amend("cup", name="Long Cup", rounds=3, top_cut=2)
    play_out(desk)
    assert desk.rounds.next("cup").changes[0] == "Round 3 is paired."


def test_finishing_early_waits_for_a_match_in_play_and_scores_no_other(desk):
    start(desk, 4, format="round-robin")
    play(desk, "cup/1", "RRRR")
    with refused("match-in-play"):
        desk.tournaments.finish("cup")
    desk.matches.forfeit("cup/1", "Dara")
    assert "Ada wins" in desk.tournaments.finish("cup", reason="fire drill").next
    assert (row_of(desk, "Ben").played, len(desk.matches.all("cup"))) == (0, 1)
    with refused("match-not-held"):
        desk.moves.code("cup/2", "RRRR")


def test_finishing_early_gives_no_bye_for_a_round_that_nobody_played(desk):
    start(desk, 3, format="swiss", rounds=3)
    win(desk, "cup/1", "Ada")
    desk.rounds.next("cup")
    desk.tournaments.finish("cup")
    assert row_of(desk, "Ben").points == 0


def test_a_match_dropped_by_an_early_finish_is_no_absence(desk):
    start(desk, 4, format="swiss")
    win(desk, "cup/1", "Ada")
    desk.tournaments.finish("cup")
    assert desk.reports.explain("cup", "Ben").encounters == []


def test_the_league_orders_a_playoff_that_is_never_played(desk):
    start(desk, 4, format="round-robin", top_cut=4)
    play_out(desk)
    desk.rounds.next("cup")
    desk.tournaments.finish("cup")
    assert ranks(desk) == {"Ada": 1, "Ben": 2, "Cy": 3, "Dara": 4}


def test_a_draw_taken_back_gives_a_larger_field_its_own_number_of_rounds(desk):
    start(desk, format="swiss")
    desk.rounds.undo("cup")
    desk.rounds.undo("cup")
    desk.players.add("Cy", "Dara", "Elif")
    desk.tournaments.enter("cup", "Cy", "Dara", "Elif")
    assert "cup/2 is Ada v Cy." in desk.rounds.start("cup", dry_run=True).changes
    desk.rounds.start("cup")
    assert desk.tournaments.rules("cup").rounds == 3


def test_a_playoff_can_be_dropped_with_its_match_for_third_place(desk):
    start(desk, 4, format="swiss", top_cut=4, third_place=True)
    desk.tournaments.amend("cup", top_cut=0, third_place=False)
    assert desk.tournaments.rules("cup").top_cut is None


def test_only_a_player_without_a_place_can_be_named_as_present(desk):
    start(desk, 4, format="swiss")
    desk.rounds.repair("cup", Pairing(bye="Ben", absent=["Ada"]))
    for placed in "Ben", "Cy":
        with refused("not-excused"):
            desk.rounds.repair("cup", Pairing(present=[placed]))
    with refused("placed-twice"):
        desk.rounds.repair("cup", Pairing(present=["Ada"], half_byes=["Ada"]))
    desk.players.add("Zed")
    desk.tournaments.enter("cup", "Zed")
    desk.rounds.repair("cup", Pairing(present=["Zed"]))
    assert desk.matches.all("cup", player="Zed")
    play_out(desk)
    with refused("not-excused"):
        desk.rounds.next("cup", Pairing(present=["Ada"]))
