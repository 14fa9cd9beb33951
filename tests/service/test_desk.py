import json
import pickle

import pytest
from pydantic_core import to_json

import tournament
from tests import club
from tests.club import play, refused, start
from tournament import Conflict, Desk


def test_every_public_name_is_there():
    assert [getattr(tournament, name).__name__ for name in tournament.__all__] == tournament.__all__


def test_a_batch_is_stored_whole_or_not_at_all(desk):
    start(desk)

    def play_in_a_batch(*lines):
        with desk.batch() as batch:
            play(batch, "cup/1", *lines)

    with pytest.raises(Conflict):
        play_in_a_batch("RRRR", "BBBB", "code GGGG")
    assert desk.matches.show("cup/1").games == []
    play_in_a_batch("GGGG", "BBBB")
    assert play(desk, "cup/1", "GGGG").game.score == 2


def test_a_dry_batch_leaves_nothing_behind_in_the_database_or_in_memory(desk):
    start(desk)
    with desk.batch(dry_run=True) as batch:
        assert play(batch, "cup/1", "RRRR", "RRRR").game.status == "cracked"
    assert play(desk, "cup/1", "BBBB").game.game == "cup/1/1"


def test_a_dry_batch_creates_no_database(tmp_path):
    with Desk(tmp_path / "new" / "club.db") as desk, desk.batch(dry_run=True) as batch:
        assert batch.players.add("Ada")
    assert not (tmp_path / "new").exists()


def test_the_presets(file_desk):
    rules = {preset.name: preset.rules for preset in file_desk.presets.all()}
    assert {name: (r.pegs, len(r.colours), r.max_guesses) for name, r in rules.items()} == {
        "bulls-and-cows": (4, 10, 10),
        "classic": (4, 8, 10),
        "extended": (4, 8, 12),
        "olympiad": (4, 8, 12),
        "original": (4, 6, 10),
        "super": (5, 8, 12),
    }
    assert (rules["olympiad"].rounds, rules["olympiad"].wrong_feedback) == (7, "award")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file_is_read_as_notepad_saves_it(tmp_path, encoding):
    file = tmp_path / "club.toml"
    file.write_bytes('colours = ["قرمز", "pink"]\r\nmax_guesses = 12\r\n'.encode(encoding))
    assert (Desk().presets.show(file).colours, Desk().presets.show(file).unsolved_score) == (
        ("قرمز", "pink"),
        13,
    )


@pytest.mark.parametrize("content", [b"pegs = ", b"# caf\xe9", b"a = " + b"[" * 5000])
def test_a_bad_rules_file_is_refused_by_name(tmp_path, content):
    (tmp_path / "club.toml").write_bytes(content)
    with refused("bad-rules-file") as caught:
        Desk().presets.show(tmp_path / "club.toml")
    assert "club.toml" in str(caught.value)


def test_editing_the_file_never_changes_a_tournament(file_desk, tmp_path):
    file = tmp_path / "club.toml"
    file.write_text("max_guesses = 12")
    file_desk.tournaments.create("cup", rules=file)
    file.write_text("max_guesses = 3")
    assert file_desk.tournaments.rules("cup").max_guesses == 12


def test_a_receipt_that_is_read_late_is_of_its_own_moment(file_desk):
    club.start(file_desk)
    file_desk.moves.code("cup/1", "BRBG")
    with file_desk.batch() as batch:
        receipt = batch.moves.guess("cup/1", "RBGY")
        then = batch.matches.show("cup/1")
        batch.moves.guess("cup/1", "BRBG")
        batch.players.edit("Ada", name="Adele")
    file_desk.close()
    copied = pickle.loads(pickle.dumps(receipt))
    assert (receipt.match, receipt.game) == (then, then.games[0])
    assert copied == receipt
    assert json.loads(to_json(receipt))["game"]["code"] is None
