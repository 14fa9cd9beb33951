"""A cell has an address, and a game is corrected as a whole."""

import random

import pytest

from tests.club import play, play_out, refused, start, win
from tests.web.hall import Hall
from tournament.domain.questions import Undecided

PAPER = {1: ["BRBG", "RRBB", "RRGG", "BRBG"], 2: ["RRYY", "GGGG", "RRYY"]}
CELLS = [(game, row or None, pegs) for game in PAPER for row, pegs in enumerate(PAPER[game])]


@pytest.fixture
def desk(file_desk):
    start(file_desk, 4)
    return file_desk


def rows(desk, game=0):
    played = desk.matches.show("cup/1", reveal=True).games[game]
    return ["".join(c[0] for c in row.guess).upper() for row in played.rows + played.unscored]


def answers(use_case, *arguments, **options):
    with pytest.raises(Undecided) as caught:
        use_case(*arguments, **options)
    return [each.value for each in caught.value.questions[0].answers], str(caught.value)


@pytest.mark.parametrize("seed", range(3))
def test_cells_sent_twice_and_in_any_order_give_the_paper(desk, seed):
    waiting = CELLS * 2
    random.Random(seed).shuffle(waiting)
    for game, row, pegs in waiting:
        try:
            desk.cells.row("cup/1", pegs, game=game, row=row)
        except Exception as early:
            assert early.code == "cell-early"  # noqa: PT017
            waiting.append((game, row, pegs))
            assert len(waiting) < 200
    assert [rows(desk), rows(desk, 1)] == [PAPER[1][1:], PAPER[2][1:]]
    assert desk.matches.show("cup/1").score == [2, 3]


def test_another_value_is_a_question_that_keeps_anothers_code_secret(desk):
    desk.cells.row("cup/1", "BRBG", game=1)
    desk.cells.row("cup/1", "RRGG", game=1, row=1)
    offered, told = answers(desk.cells.row, "cup/1", "RRGY", game=1, row=1)
    assert offered == ["keep", "replace", "insert"]
    assert "red, red, green, green" in told
    assert "red, red, green, yellow" in told
    assert "blue" in answers(desk.cells.row, "cup/1", "RRRR", game=1)[1]
    assert "blue" not in answers(desk.signed("nora").cells.row, "cup/1", "RRRR", game=1)[1]


def test_a_cell_says_whose_game_it_is(desk):
    with refused("not-in-match"):
        desk.cells.row("cup/1", "BRBG", game=1, maker="Ada", breaker="Ben")
    desk.cells.row("cup/1", "BRBG", game=1, maker="Dara", breaker="Ada")
    with refused("other-maker"):
        desk.cells.row("cup/1", "RRRR", game=1, row=1, maker="Ada", breaker="Dara")


def test_a_line_of_scores_is_from_game_1(desk):
    play(desk, "cup/1", "BRBG", "RRRR", "BRBG")
    for _ in range(2):
        desk.cells.scores("cup/1", {"Ada": 2, "Dara": 2})
    assert answers(desk.cells.scores, "cup/1", {"Ada": 3, "Dara": 5})[0] == [
        "keep",
        "replace",
        "add",
    ]
    desk.cells.scores("cup/1", {"Ada": "2,3", "Dara": "2,5"})
    assert desk.cells.scores("cup/1", {"Ada": 2, "Dara": 2}).last_seq is None
    assert desk.matches.show("cup/1").score == [5, 7]
    assert answers(desk.cells.scores, "cup/1", {"Ada": 3, "Dara": 5})[0] == ["keep"]


def test_scores_can_take_the_place_of_a_game_that_was_begun_on_a_phone(desk):
    play(desk, "cup/1", "BRBG", "RRRR")
    assert answers(desk.cells.scores, "cup/1", {"Ada": 3, "Dara": 5})[0] == ["keep", "replace"]
    assert (
        desk.cells.scores("cup/1", {"Ada": 3, "Dara": 5}, instead="replace").match.winner == "Ada"
    )


def test_a_correction_that_keeps_the_winner_keeps_the_final(desk, cli):
    play(desk, "cup/1", "BRBG", "RRRR", "GGGG", "GGGG", "BRBG", "WWOO", "WWOO")
    win(desk, "cup/2", "Ben")
    final = play(desk, "cup/3", "NNNN", "PPPP").match
    cli("move correct cup/1/1 --row 3 --remove --reason doubled")
    assert rows(desk) == ["RRRR", "GGGG", "BRBG"]
    assert "put in as row 1" in cli("move correct cup/1/1 --row 1 YYYY --insert --reason x").stdout
    assert rows(desk) == ["YYYY", "RRRR", "GGGG", "BRBG"]
    cli("move correct cup/1/1 --code BRBY --rows RRRR/GGGG/BBBB/OOOO/BRBY --reason all")
    assert desk.matches.show("cup/1").score == [1, 5]
    assert desk.matches.show("cup/3") == final
    with refused("needs-cascade"):
        desk.moves.correct("cup/1/1", row=5, remove=True, reason="It would reopen the game")


def test_any_rows_become_any_others_and_the_log_verifies(desk, another_desk):
    play(desk, "cup/1", "BRBG")
    lot = random.Random(1)
    for _ in range(25):
        wanted = lot.choices(["RRRR", "GGGG", "YYYY", "BRBG"], [3, 3, 3, 1], k=lot.randint(1, 10))
        if wanted != rows(desk):
            desk.moves.correct("cup/1/1", rows=wanted, reason="again")
        assert rows(desk) == wanted
    assert desk.database.verify()
    another_desk().archives.import_(desk.archives.export("cup", reveal=True))
    assert len(desk.history.replay("cup/1/1")[0].corrections) > 25


def test_a_replay_blames_no_wrong_mark_where_there_was_none(desk):
    play(desk, "cup/1", "BRBG", "RRRR", "GGGG")
    desk.moves.correct("cup/1/1", "BRBG", row=1, reason="slip")
    page = Hall(desk).request("GET", "/t/cup/matches/1").text
    assert ("wrong mark" in page, "Not scored, as the game was over" in page) == (False, True)


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_result_is_the_directors_once_it_is_paired_from_or_the_event_is_over(file_desk, rounds):
    start(file_desk, 4, format="swiss", rounds=rounds)
    hall = Hall(file_desk)
    for game, row, pegs in CELLS:
        hall.post("scorekeeper", "cells", game=game, row=row, pegs=pegs)
    hall.post("scorekeeper", "undo", reason="slip")
    hall.post("scorekeeper", "lines", line="RRYY")
    play_out(file_desk)
    if rounds > 1:
        file_desk.rounds.next("cup")
    for path, body in (
        ("undo", {"reason": "slip"}),
        ("lines", {"line": "undo"}),
        ("cells", {"game": 1, "row": 1, "pegs": "YYYY", "instead": "replace"}),
    ):
        assert hall.post("scorekeeper", path, status=403, **body)["code"] == "result-relied-on"
    assert hall.post("scorekeeper", "cells", game=1, pegs="BRBG")["last_seq"] is None
    hall.post("director", "undo", reason="slip")


def test_no_row_is_put_in_after_the_one_that_cracked_the_code(desk):
    play(desk, "cup/1", *PAPER[1])
    with refused("game-over"):
        desk.moves.correct("cup/1/1", "YYYY", row=4, insert=True, reason="skipped")


def test_a_director_is_shown_the_way_past_a_result_that_has_its_rows(desk):
    play(desk, "cup/1", *PAPER[1], *PAPER[2])
    players = desk.matches.show("cup/1").players
    offered, said = answers(desk.cells.scores, "cup/1", dict.fromkeys(players, 9))
    assert offered == ["keep"]
    assert "To change it, use `matches.correct()`" in said


def test_scores_in_place_of_rows_say_first_that_the_rows_would_go(desk):
    play(desk, "cup/1", *PAPER[1], "RRYY", "GGGG")
    first, second = desk.matches.show("cup/1").players
    _, said = answers(desk.cells.scores, "cup/1", {first: 5, second: 3})
    assert "If yours takes its place: The rows recorded in cup/1 no longer count" in said


def test_a_withdrawal_is_not_told_to_a_phone_as_a_reset(desk):
    play(desk, "cup/1", "BRBG", "RRBB")
    card = desk.tokens.create(player="Ada", tournament="cup").token
    desk.tournaments.withdraw("cup", desk.matches.show("cup/1").players[1])
    assert desk.play.seat(card).corrections == ()
