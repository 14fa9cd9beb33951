"""Players who leave, come back or come late."""

import pytest

from tests.club import play_out, ranks, refused, row_of, start, win


def test_a_withdrawal_before_the_start_removes_the_entry(desk):
    start(desk, 3)
    desk.rounds.undo("cup")
    desk.tournaments.withdraw("cup", "Ben")
    desk.rounds.start("cup")
    assert [(m.match, m.entrants) for m in desk.matches.all("cup")] == [("cup/3", [1, 3])]


def test_a_withdrawn_player_keeps_their_row_and_forfeits_the_rest(desk):
    start(desk, 4, format="round-robin")
    win(desk, "cup/1", "Ada")
    desk.tournaments.withdraw("cup", "Ada", reason="ill")
    ada = row_of(desk, "Ada")
    assert (ada.withdrawn, ada.won, ada.lost, ada.guesses) == (True, 1, 2, 4)
    with refused("player-withdrawn"):
        desk.matches.reset("cup/4", reason="again")
    with refused("entries-closed"):
        desk.tournaments.enter("cup", "Ada")


@pytest.mark.parametrize(
    "format", ["single-elimination", "double-elimination", "round-robin", "swiss"]
)
def test_a_tournament_ends_even_if_everyone_withdraws(file_desk, format):
    start(file_desk, 5, format=format)
    for entrant in "12345":
        if file_desk.tournaments.show("cup").status == "running":
            file_desk.tournaments.withdraw("cup", entrant)
    if format == "swiss":
        with refused("too-few-players"):
            file_desk.rounds.next("cup")
        file_desk.tournaments.finish("cup")
    assert file_desk.tournaments.show("cup").status == "finished"
    assert len(ranks(file_desk)) == 5


def test_leaving_and_rejoining_earns_nothing_and_a_latecomer_blocks_nothing(desk):
    start(desk, 6, format="swiss")
    play_out(desk)
    desk.tournaments.withdraw("cup", "Ada")
    desk.rounds.next("cup")
    desk.players.add("Zed")
    desk.tournaments.enter("cup", "Ada", "Zed")
    play_out(desk)
    assert (row_of(desk, "Ada").points, row_of(desk, "Zed").points) == (1, 0)
    desk.rounds.next("cup")
    assert desk.matches.all("cup", round=3, player="Ada")


def test_a_withdrawn_player_does_not_win_a_knockout_that_ends_early(desk):
    start(desk, 8)
    win(desk, "cup/1", "Ada")
    win(desk, "cup/3", "Ben")
    win(desk, "cup/4", "Cy")
    desk.tournaments.withdraw("cup", "Ada")
    desk.tournaments.finish("cup")
    assert desk.tournaments.show("cup").winners == ["Ben", "Cy"]
    assert ranks(desk)["Ada"] > 2
