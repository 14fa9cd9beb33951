"""Reinstating a player, and reopening or cancelling a tournament."""

import pytest

from tests.club import play, play_out, players_of, ranks, refused, start, win
from tests.store.sql import as_released
from tournament import Desk, Pairing

FORMATS = ["single-elimination", "double-elimination", "round-robin", "swiss"]


@pytest.fixture
def desk(file_desk):
    """The random days in `test_any_day` take these to PostgreSQL."""
    return file_desk


def shown(desk):
    matches = [desk.matches.show(m.match, reveal=True) for m in desk.matches.all("cup")]
    standings = desk.reports.standings("cup")
    return matches, standings.rows, standings.status, desk.tournaments.show("cup").round


@pytest.mark.parametrize("ruling", ["withdraw", "disqualify"])
@pytest.mark.parametrize("format", FORMATS)
def test_reinstating_leaves_everything_as_it_was_even_a_game_in_play(desk, format, ruling):
    start(desk, 4, format=format)
    win(desk, "cup/2", players_of(desk, "cup/2")[0])
    play(desk, "cup/1", "RRBB", "RRBB", "GGYY", "RRRR")
    before = shown(desk)
    getattr(desk.tournaments, ruling)("cup", "Ada")
    assert shown(desk) != before
    desk.tournaments.reinstate("cup", "Ada", reason="the wrong Ada")
    assert shown(desk) == before
    assert desk.matches.show("cup/1").games[1].code is None
    assert play(desk, "cup/1", "GGYY").match.status == "finished"
    desk.database.verify()


def test_reinstating_needs_cascade_to_void_what_the_forfeit_led_to(desk):
    start(desk, 4)
    desk.tournaments.withdraw("cup", "Ada")
    play_out(desk)
    with refused("needs-cascade"):
        desk.tournaments.reinstate("cup", "Ada")
    assert "voids play" in desk.tournaments.reinstate("cup", "Ada", dry_run=True).next
    desk.tournaments.reinstate("cup", "Ada", cascade=True)
    assert [match.status for match in desk.matches.all("cup")] == ["ready", "finished", "waiting"]
    with refused("not-withdrawn"):
        desk.tournaments.reinstate("cup", "Ada")


def test_rulings_are_taken_back_one_at_a_time(desk):
    start(desk, 4, format="round-robin")
    desk.tournaments.withdraw("cup", "Ada")
    withdrawn = shown(desk)
    desk.tournaments.disqualify("cup", "Ada")
    assert "still withdrawn" in desk.tournaments.reinstate("cup", "Ada").warnings[0]
    assert shown(desk) == withdrawn


def test_the_forfeit_of_an_earlier_absence_stands(desk):
    start(desk, 4, format="swiss")
    desk.tournaments.withdraw("cup", "Ada")
    desk.tournaments.enter("cup", "Ada")
    play_out(desk)
    desk.rounds.next("cup")
    desk.tournaments.withdraw("cup", "Ada")
    desk.tournaments.reinstate("cup", "Ada")
    assert [match.status for match in desk.matches.all("cup", player="Ada")] == [
        "finished",
        "ready",
    ]


def test_a_player_reinstated_after_a_pairing_is_said_to_have_no_place(desk):
    start(desk, 4, format="swiss")
    play_out(desk)
    desk.tournaments.withdraw("cup", "Ada")
    desk.rounds.next("cup")
    (warning,) = desk.tournaments.reinstate("cup", "Ada").warnings
    assert "no place in round 2" in warning
    desk.rounds.repair("cup")
    assert len(desk.matches.all("cup", round=2)) == 2


def test_an_entry_removed_before_the_start_is_reinstated_too(desk):
    desk.players.add("Ada")
    desk.tournaments.create("cup")
    desk.tournaments.enter("cup", "Ada")
    desk.tournaments.withdraw("cup", "Ada")
    assert desk.tournaments.reinstate("cup", "Ada", dry_run=True).changes == ["Entered Ada."]
    assert ranks(desk) == {}
    desk.tournaments.reinstate("cup", "Ada")
    assert ranks(desk) == {"Ada": 1}


STAGES = {
    "between rounds": lambda desk: None,
    "with a round paired": lambda desk: desk.rounds.next("cup", Pairing(half_byes=["Ben", "Cy"])),
    "with the playoff drawn": lambda desk: (
        desk.tournaments.amend("cup", rounds=1, top_cut=4),
        desk.rounds.next("cup"),
    ),
}


@pytest.mark.parametrize("stage", STAGES)
def test_reopening_a_swiss_brings_back_the_very_pairing_that_its_finish_dropped(desk, stage):
    start(desk, 5, format="swiss", tiebreaks="seed")
    play_out(desk)
    STAGES[stage](desk)
    before = shown(desk)
    for _ in range(2):
        desk.tournaments.finish("cup")
        desk.tournaments.reopen("cup")
        assert shown(desk) == before
    desk.database.verify()


def test_a_round_taken_back_before_the_finish_stays_taken_back(desk):
    start(desk, 4, format="swiss")
    play_out(desk)
    desk.rounds.next("cup")
    desk.rounds.undo("cup")
    desk.tournaments.finish("cup")
    assert desk.tournaments.reopen("cup").next_step == "next-round"


def test_reopening_takes_in_the_rulings_made_since(desk):
    start(desk, 4)
    win(desk, "cup/1", "Ada")
    desk.tournaments.finish("cup")
    desk.tournaments.disqualify("cup", "Ben")
    desk.tournaments.reopen("cup")
    assert players_of(desk, "cup/3") == ["Ada", "Cy"]
    play_out(desk)
    with refused("nothing-to-reopen"):
        desk.tournaments.reopen("cup")


def test_a_cancelled_tournament_counts_nowhere_and_takes_no_change(desk):
    start(desk, format="round-robin")
    play_out(desk)
    before = desk.tournaments.all()[0].winners, desk.players.career("Ada"), desk.players.ladder()
    desk.tournaments.cancel("cup", reason="practice")
    assert desk.tournaments.all() == desk.players.career("Ada").tournaments == []
    assert desk.players.ladder() == []
    assert [each.status for each in desk.tournaments.all(cancelled_too=True)] == ["cancelled"]
    for change in (
        lambda: desk.matches.reset("cup/1", reason="x"),
        lambda: desk.tournaments.adjust("cup", "Ada", 1),
        lambda: desk.tournaments.cancel("cup"),
    ):
        with refused("tournament-cancelled"):
            change()
    desk.database.rebuild()
    assert desk.history.log("cup")[-1].reason == "practice"
    desk.tournaments.reopen("cup")
    after = desk.tournaments.all()[0].winners, desk.players.career("Ada"), desk.players.ladder()
    assert after == before


def test_no_clock_runs_while_a_tournament_is_cancelled(desk):
    start(desk, breaker_minutes=1, maker_minutes=1)
    for player in "Ada", "Ben":
        desk.clocks.ready("cup/1", player)
    desk.tournaments.cancel("cup")
    desk.tournaments.reopen("cup")
    assert desk.clocks.show("cup/1").state == "waiting"


def test_a_second_withdrawal_in_the_round_of_a_return_is_taken_back(desk):
    start(desk, 4, format="swiss")
    play_out(desk)
    desk.tournaments.withdraw("cup", "Ada")
    desk.rounds.next("cup")
    desk.tournaments.enter("cup", "Ada")
    desk.rounds.repair("cup")
    before = shown(desk)
    desk.tournaments.withdraw("cup", "Ada")
    desk.tournaments.reinstate("cup", "Ada")
    assert shown(desk) == before


HALF_REOPENINGS = {
    "reinstate": lambda desk: desk.tournaments.reinstate("cup", "Dara"),
    "reset": lambda desk: desk.matches.reset("cup/1", reason="again"),
    "undo": lambda desk: desk.moves.undo("cup/1", reason="a slip"),
    "correct a row": lambda desk: desk.moves.correct("cup/1/2", "RRRR", row=1, reason="a slip"),
}


@pytest.mark.parametrize("how", HALF_REOPENINGS)
def test_nothing_but_reopen_puts_a_match_back_in_play_after_an_early_finish(file_desk, how):
    start(file_desk, 4, format="swiss")
    play(file_desk, "cup/1", "BRBG", "RRRR", "BRBG", "YYYY", "YYYY")
    file_desk.tournaments.withdraw("cup", "Dara")
    file_desk.tournaments.finish("cup")
    with refused("tournament-finished") as refusal:
        HALF_REOPENINGS[how](file_desk)
    assert "tournaments.reopen" in str(refusal.value)
    assert file_desk.tournaments.show("cup").status == "finished"
    file_desk.tournaments.reopen("cup")
    HALF_REOPENINGS[how](file_desk)
    play_out(file_desk)
    assert file_desk.tournaments.show("cup").status == "running"


def test_a_result_can_be_corrected_after_an_early_finish(file_desk):
    start(file_desk, 4, format="swiss")
    play_out(file_desk)
    file_desk.tournaments.finish("cup")
    file_desk.matches.correct("cup/1", {"Ada": 9, "Cy": 2}, reason="a slip")
    assert file_desk.tournaments.show("cup").winners == ["Cy"]


@pytest.mark.parametrize("stored_by", ["today", "0.2 until the withdrawal", "0.2"])
@pytest.mark.parametrize("voided_by", ["the director", "the withdrawal"])
def test_a_reinstatement_brings_back_only_what_the_withdrawal_voided(db_file, voided_by, stored_by):
    def lower():
        as_released(db_file, "MatchReset", 1, "cause")

    with Desk(db_file) as desk:
        start(desk, 3, format="round-robin")
        play(desk, "cup/1", "BRBG", "RBGY")
        if voided_by == "the director":
            desk.matches.reset("cup/1", reason="a player has withdrawn")
    if stored_by != "today":
        lower()
    with Desk(db_file) as desk:
        desk.tournaments.withdraw("cup", "Ben")
    if stored_by == "0.2":
        lower()
    with Desk(db_file) as desk:
        desk.tournaments.reinstate("cup", "Ben")
        status = desk.matches.show("cup/1").status
        assert status == ("ready" if voided_by == "the director" else "playing")
        desk.database.verify()


def test_a_decision_comes_back_when_the_ruling_that_ended_it_is_taken_back(file_desk):
    tournaments = file_desk.tournaments
    start(file_desk, 2, format="round-robin")
    file_desk.matches.result("cup/1", {"Ada": 5, "Ben": 5})
    tournaments.decide("cup", "Ben", "Ada", reason="won the play-off")
    tournaments.adjust("cup", "Ben", -1)
    assert tournaments.show("cup").winners == ["Ada"]
    assert (
        "The tie is decided in this order: Ben, Ada." in tournaments.adjust("cup", "Ben", 1).changes
    )
    assert tournaments.show("cup").winners == ["Ben"]

    tournaments.decide("cup", "Ben", "Ada", undo=True)
    tournaments.adjust("cup", "Ben", -1)
    tournaments.adjust("cup", "Ben", 1)
    assert tournaments.show("cup").winners == ["Ada", "Ben"]
    file_desk.database.verify()
