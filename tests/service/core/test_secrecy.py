"""The code of a game in play is in no output."""

import json

import pytest

from tests.club import play, refused, start

SECRET = "WPNO"
NAMES = ["white", "purple", "brown", "orange"]
VIEWS = [
    *("match show cup/1", "match list cup", "replay cup/1", "replay cup/1/1", "log cup"),
    *("log cup/1", "bracket cup", "standings cup", "stats cup", "player show Ben"),
    "replay cup/1 --as-of 99",
]


def shows_secret(text):
    squeezed = "".join(filter(str.isalnum, text))
    return any(form in squeezed for form in (SECRET, "".join(NAMES)))


def leaks(cli):
    return [
        line
        for view in VIEWS
        for line in (view, f"{view} --json")
        if shows_secret(cli(line).output)
    ]


@pytest.fixture(autouse=True)
def _started(file_desk):
    start(file_desk)


@pytest.mark.parametrize(
    "lines",
    [
        [SECRET],
        [SECRET, "RBGY"],
        [SECRET, SECRET, "undo"],
        [SECRET, "undo", "RRRR", "RRRR"],
        [SECRET, SECRET, "undo", "undo", "BBBB"],
        [SECRET, SECRET, "undo", "undo", "BBBB", "BBBB", SECRET],
    ],
    ids=["set", "guessed at", "winning guess undone", "code undone", "both undone", "used later"],
)
def test_no_view_shows_a_secret_code(cli, file_desk, lines):
    play(file_desk, "cup/1", *lines)
    assert leaks(cli) == []
    assert shows_secret(cli("log cup --reveal").output)


def test_a_finished_games_code_is_shown(cli, file_desk):
    play(file_desk, "cup/1", SECRET, *["RRRR"] * 10)
    assert {"match show cup/1", "replay cup/1 --json", "log cup", "log cup --json"} <= {*leaks(cli)}


def test_a_code_cut_short_by_a_reset_stays_hidden(cli, file_desk):
    play(file_desk, "cup/1", SECRET, "RRRR")
    file_desk.matches.reset("cup/1", reason="wrong table")
    assert leaks(cli) == []


def test_a_reset_games_code_is_hidden_while_it_is_in_play_again(cli, file_desk):
    play(file_desk, "cup/1", SECRET, "RRRR", SECRET)
    file_desk.matches.reset("cup/1", reason="wrong maker")
    assert file_desk.history.replay("cup/1/1")[0].code == NAMES
    play(file_desk, "cup/1", SECRET, first_maker="Ben")
    assert leaks(cli) == []
    cli("review cup/1/1", exits=1)


def test_a_row_that_stands_is_shown_though_it_matched_a_mistyped_code(file_desk):
    play(file_desk, "cup/1", SECRET, SECRET)
    file_desk.moves.correct("cup/1/1", "RRRR", reason="slip")
    play(file_desk, "cup/1", "RRRR")
    assert file_desk.history.log("cup/1")[2].data["guess"] == NAMES


def test_a_correction_does_not_give_away_the_winning_row_that_it_replaced(cli, file_desk):
    play(file_desk, "cup/1", SECRET, SECRET)
    file_desk.moves.correct("cup/1/1", "RRRR", row=1, reason="slip")
    assert leaks(cli) == []


def test_the_salt_is_hidden_with_the_code(cli, file_desk):
    play(file_desk, "cup/1", SECRET)
    salt = file_desk.history.log("cup", reveal=True)[-1].data["salt"]
    assert len(salt) == 32
    assert salt not in json.dumps(cli.json("log cup"))


def test_the_game_must_be_finished_both_now_and_at_the_moment_viewed(file_desk):
    during = play(file_desk, "cup/1", SECRET).last_seq
    after = play(file_desk, "cup/1", SECRET).last_seq

    def seen(as_of):
        (game,) = file_desk.history.replay("cup/1/1", as_of=as_of)
        return game.code, [row.guess for row in game.rows]

    assert (seen(during), seen(after)) == ((None, []), (NAMES, [NAMES]))
    play(file_desk, "cup/1", "undo")
    assert seen(after) == (None, [[]])


def test_receipts_and_refusals_do_not_repeat_a_code(cli):
    said = [
        cli(f"move code cup/1 {SECRET}X", exits=1),
        cli(f"move code cup/1 {SECRET} --json"),
        cli(f"move code cup/1 {SECRET}", exits=1),
        cli("record cup/1", input=f"code {SECRET}\n", exits=1),
        cli(f"move correct cup/1/1 --code {SECRET} --reason slip --json"),
        cli("move guess cup/1 RRRR --feedback 1,1", exits=1),
        cli("review cup/1/1", exits=1),
    ]
    assert not any(shows_secret(result.output) for result in said)


def test_a_game_in_play_is_not_reviewed(file_desk):
    play(file_desk, "cup/1", SECRET, "RBGY")
    with refused("game-in-play"):
        file_desk.reviews.review("cup/1")
