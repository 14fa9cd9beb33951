"""A scorekeeper's own last entry: taking it back, and checking a code."""

import pytest

from tests.club import play, refused, start, win
from tournament import Desk


@pytest.fixture
def mine(desk):
    return desk.signed("Keeper")


def test_a_result_is_taken_back_and_entered_again(desk, mine, tmp_path):
    start(desk, 4)
    win(desk, "cup/2", "Ben")
    win(mine, "cup/1", "Dara")
    with refused("nothing-to-take-back"):
        desk.matches.take_back("cup/1")
    assert mine.matches.take_back("cup/1").match.status == "ready"
    assert desk.matches.show("cup/3").players == [None, "Ben"]
    with refused("nothing-to-take-back"):
        mine.matches.take_back("cup/1")
    assert win(mine, "cup/1", "Ada").match.score == [4, 5]
    with Desk(tmp_path / "copy.db") as copy:  # An archive is checked event by event.
        copy.archives.import_(desk.archives.export("cup"))
        assert copy.matches.show("cup/1") == desk.matches.show("cup/1")


def test_only_the_last_entry_is_taken_back(desk, mine):
    start(desk)
    play(desk, "cup/1", "BRBG")
    play(mine, "cup/1", "RRRR", "BRBG")
    desk.matches.set_table("cup/1", 7)
    (game,) = mine.matches.take_back("cup/1").match.games
    assert (game.status, len(game.rows)) == ("playing", 1)
    mine.moves.timeout("cup/1", "Ben")
    assert mine.matches.take_back("cup/1").match.turn.row == 2
    play(mine, "cup/1", "GGGG")
    play(desk, "cup/1", "WWWW")
    with refused("nothing-to-take-back"):
        mine.matches.take_back("cup/1")


@pytest.mark.parametrize(
    ("format", "then", "why"),
    [
        ("single-elimination", lambda desk: play(desk, "cup/3", "BRBG"), "leads to has begun"),
        ("swiss", lambda desk: desk.rounds.next("cup"), "next round has been drawn"),
        ("swiss", lambda desk: desk.tournaments.withdraw("cup", "Ada"), "has left"),
        ("round-robin", lambda desk: desk.tournaments.finish("cup"), "has finished"),
    ],
)
def test_a_result_that_something_rests_on_stays(desk, mine, format, then, why):
    start(desk, 4, format=format)
    win(mine, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    assert mine.matches.take_back("cup/1", dry_run=True).match.status == "ready"
    then(desk)
    with refused("entry-relied-on") as caught:
        mine.matches.take_back("cup/1")
    assert why in str(caught.value)


def test_a_code_in_play_is_shown_only_to_whoever_typed_it(desk, mine):
    start(desk)
    play(mine, "cup/1", "BRBG", "RRRR")
    assert mine.moves.own_code("cup/1").code == ["blue", "red", "blue", "green"]
    with refused("not-your-code"):
        desk.moves.own_code("cup/1")
    desk.moves.correct("cup/1/1", "BRBY", reason="A slip")
    with refused("not-your-code"):
        mine.moves.own_code("cup/1")
    assert desk.moves.own_code("cup/1").code[-1] == "yellow"
