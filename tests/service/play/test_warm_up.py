"""A game for its own sake."""

import random

import pytest

from tests.club import play, refused, start, win
from tournament.service.live.warm_ups import WarmUps


@pytest.fixture
def code(monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "choices", lambda *_, k: [0, 0, 1, 2, 3][:k])


@pytest.mark.usefixtures("code")
def test_the_terminal_plays_and_reviews_one_game_with_no_database(cli, tmp_path):
    said = cli(f"--db {tmp_path / 'none.db'} play", input="RRRR\nRR\nRRRR\nRRBG\n")
    assert "4 pegs" in said.output
    assert "in 3 guesses" in said.stdout
    assert "Making the same guess twice" in said.stdout
    assert not list(tmp_path.glob("none*"))


def waiting(desk):
    start(desk, 3, format="arena", code_duplicates=False)  # So no row with a repeat cracks it.
    return desk.tokens.create(player="Cy", tournament="cup").token


def test_a_phone_keeps_one_game_by_its_seed_and_nothing_is_stored(file_desk):
    card, game = waiting(file_desk), file_desk.group(WarmUps).on_a_phone
    before = file_desk.tournaments.show("cup").seq
    rows = ["RRRR", "BBBB", "GGGG", "YYYY", "WWWW", "RBGG"]
    marks = {seed: str(game(card, seed, rows).game.rows) for seed in "aabcdefgh"}
    assert marks["a"] == str(game(card, "a", rows).game.rows)
    assert len(set(marks.values())) > 4
    assert game(card, "a", rows).game.code is None
    assert file_desk.tournaments.show("cup").seq == before


def test_it_is_refused_while_there_is_a_match_to_play(file_desk):
    card, game = waiting(file_desk), file_desk.group(WarmUps).on_a_phone
    win(file_desk, "cup/1", "Ada")
    with refused("match-to-play"):
        game(card, "a", ["RRRR"])


def test_or_a_game_in_play_elsewhere(file_desk):
    card = waiting(file_desk)
    start(file_desk, 3, "vase", format="round-robin")
    play(file_desk, "vase/1", "RRRR")
    assert "Cy" in file_desk.matches.show("vase/1").players
    with refused("match-to-play"):
        file_desk.group(WarmUps).on_a_phone(card, "a", [])
