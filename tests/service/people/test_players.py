from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.club import play, play_out, ranks, refused, start, win
from tournament import Desk


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Ada Lovelace", " ada\u00a0 LOVELACE "),
        ("José", "Jose\u0301"),
        ("علی کریمی", "علي كريمي"),
        ("محمد\u200cرضا", "محمد رضا"),
        ("O'Neil", "O’Neil"),
        ("Straße", "STRASSE"),
    ],
)
def test_a_name_is_one_name_however_it_is_typed(desk, stored, typed):
    desk.players.add(stored)
    assert desk.players.find(typed).name == stored
    with refused("name-taken") as caught:
        desk.players.add("Somebody Else", typed)
    assert "`namesake`" in str(caught.value)
    assert len(desk.players.all()) == 1


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (" \u200b", "empty"),
        ("x" * 201, "too-long"),
        ("Ada\x1b[2J", "control-character"),
        ("Ada\u202e", "control-character"),
        ("Ada\ud800", "control-character"),
        ("۱۲", "name-is-a-number"),
    ],
)
def test_what_cannot_be_a_name(file_desk, name, code):
    with refused(code):
        file_desk.players.add(name)


def test_text_that_no_database_takes_is_simply_not_found(desk):
    start(desk)
    with refused("unknown-tournament"):
        desk.tournaments.show("c\0up\ud800")
    with refused("unknown-entrant"):
        desk.tournaments.withdraw("cup", "A\0da\ud800")


def test_a_near_miss_gets_a_suggestion(file_desk):
    file_desk.players.add("Ada Lovelace")
    for typed in ("Ada Lovlace", "ada"):
        with refused("unknown-player") as caught:
            file_desk.players.career(typed)
        assert "Did you mean Ada Lovelace?" in str(caught.value)


def test_an_entrants_number_works_as_their_name_and_names_pick_the_match(file_desk):
    start(file_desk, 4)
    assert file_desk.matches.result("cup", {"۳": 4, "#2": 5}).match.winner == "Cy"


def test_names_that_could_mean_two_matches_are_refused(file_desk):
    start(file_desk, format="round-robin", cycles=2)
    with refused("ambiguous-match") as caught:
        file_desk.matches.result("cup", {"Ada": 4, "Ben": 5})
    assert "cup/1 and cup/2" in str(caught.value)


def test_renaming_touches_no_event(desk):
    start(desk)
    win(desk, "cup/1", "Ada")
    head = desk.tournaments.show("cup").head
    desk.players.edit("Ada", name="Ada L", club="North")
    assert (desk.tournaments.show("cup").head, desk.matches.show("cup/1").winner) == (head, "Ada L")
    assert desk.players.edit("Ada L", club="").club is None


def test_erasing_keeps_results_and_hashes(desk):
    start(desk)
    win(desk, "cup/1", "Ada")
    desk.players.erase("Ada")
    assert ranks(desk) == {"Erased player 1": 1, "Ben": 2}
    assert [player.name for player in desk.players.all()] == ["Ben"]
    assert desk.database.verify()[0].events == 8
    assert desk.matches.all("cup", player="Erased player 1")


def test_an_erased_name_is_in_no_file(db_file):
    def traces():
        files = db_file.parent.glob("club.db*")
        return [f.name for f in files for word in (b"ebulon", b"Quixote") if word in f.read_bytes()]

    with Desk(db_file) as desk, Desk(db_file) as server:
        server.players.all()
        desk.players.add("Zebulon Old", club="Quixote")
        desk.players.add(*(f"Player {n}" for n in range(500)))
        desk.players.edit("Zebulon Old", name="Zebulon New")
        assert traces()
        assert desk.players.erase("Zebulon New")
        assert traces() == []


def test_a_career_counts_played_games_only(file_desk):
    start(file_desk, 4, format="round-robin")
    play(file_desk, "cup/1", "RRRR", "RRRR", "BBBB", "GGGG", "BBBB")
    file_desk.matches.result("cup", {"Ada": "x", "Ben": 4})
    file_desk.matches.forfeit("cup", "Cy", "Ada")
    career = file_desk.players.career("Ada")
    assert (career.played, career.lost, career.games, career.average_guesses) == (3, 3, 2, 6.5)
    assert (career.guess_counts, career.unsolved) == ({2: 1}, 1)


def test_the_ladder_rates_finished_tournaments_and_follows_corrections(file_desk):
    start(file_desk, 3, format="round-robin")
    win(file_desk, "cup/1", "Ben")
    assert file_desk.players.ladder() == []
    play_out(file_desk)
    assert [rung.player for rung in file_desk.players.ladder()] == ["Ada", "Ben", "Cy"]
    file_desk.matches.correct("cup/2", {"Ada": 6, "Ben": 2}, reason="swapped")
    assert file_desk.players.ladder()[0].player == "Ben"


def test_an_edit_that_overlaps_an_erasure_does_not_bring_the_name_back(desk):
    desk.players.add("Ada")
    with ThreadPoolExecutor(1) as other:
        with desk.batch() as batch:
            batch.players.erase("Ada")
            edit = other.submit(desk.players.edit, "Ada", club="North")
            wait([edit], timeout=0.3)
        assert edit.exception().code == "unknown-player"
    assert desk.players.all() == []


def test_the_register_is_in_alphabetical_order(desk):
    ordered = ["Álvaro", "Émile", "Eva", "Łukasz", "Zoe", "Zoë", "پریسا", "مریم", "وحید", "هادی"]
    desk.players.add(*reversed(ordered))
    assert [player.name for player in desk.players.all()] == ordered


def test_players_level_on_the_ladder_are_listed_by_name(file_desk):
    start(file_desk, 4, format="swiss", rounds=1)
    play_out(file_desk)
    file_desk.players.edit("Ada", name="Zoe")
    file_desk.players.edit("Dara", name="Álvaro")
    assert [rung.player for rung in file_desk.players.ladder()] == ["Ben", "Zoe", "Álvaro", "Cy"]


def test_a_name_typed_without_its_accents_is_suggested(file_desk):
    file_desk.players.add("Łukasz Żółć", "Lucas")
    with refused("unknown-player") as caught:
        file_desk.players.career("lukasz")
    assert caught.value.fields["hint"] == "Did you mean Łukasz Żółć?"
