"""Mending moves and results, and what follows from it."""

from tests.club import play, play_out, players_of, refused, row_of, start, win


def test_a_score_can_be_fixed_however_far_the_bracket_has_moved(desk):
    start(desk, 4)
    play_out(desk)
    desk.matches.correct("cup/1", {"Ada": 2, "Dara": "x"}, reason="misread")
    assert desk.matches.show("cup/1").score == [2, 11]
    assert desk.matches.show("cup/3").winner == "Ada"


def test_a_changed_winner_goes_on_instead_and_not_as_well(desk):
    start(desk, 4, third_place=True)
    win(desk, "cup/1", "Ada")
    desk.matches.correct("cup", {"Ada": 6, "Dara": 5}, reason="swapped")
    assert (players_of(desk, "cup/3"), players_of(desk, "cup/4")) == (["Dara", None], ["Ada", None])


def test_voiding_later_play_needs_cascade_and_spares_what_it_does_not_reach(desk):
    start(desk, 8)
    play_out(desk)
    before = desk.history.log("cup")
    swap = {"match": "cup/1", "scores": {"Ada": 6, "Hana": 5}, "reason": "swapped"}
    with refused("needs-cascade") as caught:
        desk.matches.correct(**swap)
    assert caught.value.fields["matches"] == ["cup/5", "cup/7"]
    rehearsed = desk.matches.correct(**swap, dry_run=True)
    assert rehearsed.next.endswith("It voids play. To go ahead, use `cascade`.")
    assert desk.history.log("cup") == before

    assert desk.matches.correct(**swap, cascade=True).changes == rehearsed.changes
    later = [(m.players, m.status) for m in desk.matches.all("cup")[4:]]
    assert later == [
        (["Hana", "Dara"], "ready"),
        (["Ben", "Cy"], "finished"),
        ([None, "Ben"], "waiting"),
    ]
    assert [game.status for game in desk.history.replay("cup/5")] == ["void", "void"]


def test_a_walkover_is_given_again_without_cascade(desk):
    start(desk, 3)
    desk.tournaments.withdraw("cup", "Ada")
    win(desk, "cup/1", "Ben")
    desk.matches.correct("cup/1", {"Ben": 6, "Cy": 5}, reason="swapped")
    assert desk.tournaments.show("cup").winners == ["Cy"]


def test_a_knockout_cannot_be_corrected_to_a_draw(desk):
    start(desk)
    win(desk, "cup/1", "Ada")
    with refused("knockout-draw"):
        desk.matches.correct("cup/1", {"Ada": 5, "Ben": 5}, reason="level")


def test_undo_after_the_end_reopens_the_match_and_the_tournament(desk):
    start(desk)
    play(desk, "cup/1", "RRRR", "RRRR", "BBBB", "GGGG", "BBBB")
    receipt = desk.moves.undo("cup/1", reason="wrong table")
    assert receipt.next == "Ada has 9 guesses left."
    assert desk.tournaments.show("cup").status == "running"
    (ruling,) = desk.history.replay("cup/1/2")[0].corrections
    assert (ruling.type, ruling.actor, ruling.data["reason"]) == (
        "GuessUndone",
        "sam",
        "wrong table",
    )


def test_a_mended_row_keeps_the_rest_and_can_end_the_game_earlier(desk):
    start(desk, format="round-robin")
    play(desk, "cup/1", "RRRR", "BBBB", "GGGG", "RRRR", "YYYY", "BBBB", "YYYY")
    desk.moves.correct("cup/1/1", "RRRB", row=1, reason="slip")
    assert [row.black for row in desk.history.replay("cup/1/1")[0].rows] == [3, 0, 4]
    assert desk.history.replay("cup/1/1")[0].corrections[0].data["was"] == ["blue"] * 4
    receipt = desk.moves.correct("cup/1/1", "RRRR", row=1, reason="slip")
    assert (receipt.match.winner, receipt.match.score) == ("Ben", [2, 1])
    assert len(receipt.game.unscored) == 2


def test_a_mended_code_can_put_a_game_back_in_play(desk):
    start(desk)
    play(desk, "cup/1", "RRRR", "RRRR", "BBBB", "GGGG", "BBBB")
    assert desk.moves.correct("cup/1/1", "RRRB", reason="slip").match.turn.game == 1
    assert play(desk, "cup/1", "GGGG", "RRRB").match.winner == "Ada"


def test_a_correction_can_show_that_an_extra_pair_was_not_needed(desk):
    start(desk)
    play(desk, "cup/1", "RRRR", "BBBB", "RRRR", "GGGG", "BBBB", "GGGG", "YYYY")
    match = desk.moves.correct("cup/1/1", "BBBB", reason="slip").match
    assert (match.winner, match.games[2].status) == ("Ben", "void")


def test_a_sheet_may_go_on_past_the_wrong_mark_that_ended_its_game(desk):
    start(desk, wrong_feedback="award")
    play(desk, "cup/1", "BRBG", "RBGY 1,2", as_given=True)
    game = desk.moves.guess("cup/1/1", "BRBG", as_given=True).game
    assert (game.status, game.score, len(game.rows), len(game.unscored)) == ("awarded", 2, 1, 1)
    with refused("game-over"):
        desk.moves.guess("cup/1/1", "RRRR", as_given=True)


def test_reset_voids_games_and_their_numbers_are_not_used_again(desk):
    start(desk)
    play(desk, "cup/1", "RRRR", "RRRR", "BBBB")
    assert desk.matches.reset("cup/1", reason="wrong players").match.status == "ready"
    assert play(desk, "cup/1", "GGGG").game.game == "cup/1/3"


def test_a_timeout_can_be_undone(desk):
    start(desk)
    play(desk, "cup/1", "RRRR", "BBBB")
    assert desk.moves.timeout("cup", "Ben").game.score == 11
    assert desk.moves.undo("cup/1", reason="clock fault").next == "Ben has 9 guesses left."


def test_a_forfeit_adds_no_guesses_and_reset_takes_it_back(desk):
    start(desk, 3, format="round-robin", tiebreaks="average-guesses")
    play(desk, "cup/2", "RRRR", "RRRR")
    desk.matches.forfeit("cup/2", "Ada")
    ben = row_of(desk, "Ben")
    assert (ben.won, ben.guesses, ben.tiebreaks) == (1, 0, {"average-guesses": None})
    desk.matches.reset("cup/2", reason="she came")
    assert row_of(desk, "Ben").played == 0


def test_when_both_forfeit_both_lose_and_the_next_opponent_walks_through(desk):
    start(desk, 4)
    desk.matches.forfeit("cup/1", "Ada", "Dara")
    assert "Ben wins cup" in win(desk, "cup/2", "Ben").next
    assert (row_of(desk, "Ada").lost, row_of(desk, "Dara").lost) == (1, 1)


def test_a_loser_can_be_disqualified_without_touching_later_play(desk):
    start(desk, 4)
    play_out(desk)
    with refused("match-finished"):
        desk.matches.forfeit("cup/1", "Dara")
    assert desk.matches.forfeit("cup/1", "Dara", cascade=True).match.forfeit
    assert desk.matches.show("cup/3").score == [4, 5]


def test_recording_keeps_marked_rows_that_follow_the_end_of_an_awarded_game(desk):
    start(desk, wrong_feedback="award")
    sheet = "BRBG", "RBGY 1,2", "RRRR 1,0", "BRBG 4,0", "WWOP"
    first, second = play(desk, "cup/1", *sheet, as_given=True).match.games
    assert (first.score, len(first.unscored), second.status) == (2, 2, "playing")


def test_a_void_game_revived_by_a_correction_displaces_its_replay(desk):
    start(desk, wrong_feedback="replay")
    play(desk, "cup/1", "RRRR", "RRRB 4,0", "BBBB", "GGGG", "BBBB", as_given=True)
    assert desk.moves.correct("cup/1/1", "RRRB", reason="slip").match.turn.player == "Ben"
    match = play(desk, "cup/1", "YYYY", "GGGG", "YYYY").match
    assert (match.score, [game.status for game in match.games]) == (
        [2, 1],
        ["cracked", "void", "cracked"],
    )
