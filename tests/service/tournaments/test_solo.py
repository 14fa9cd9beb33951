"""Against the program."""

import json
from dataclasses import asdict
from functools import partial

import pytest

from tests.club import crack, ranks, refused, row_of, secret_of, start
from tests.web.hall import CUP, MATCH, Hall
from tournament.files.archives import archive_bytes, read_archive


def solo(desk, players=2, **settings):
    return start(desk, players, format="solo", **settings)


def codes_in_the_log(desk, **options):
    return [e.data["code"] for e in desk.history.log("cup", **options) if e.type == "CodeSet"]


def test_each_has_one_match_and_the_next_code_comes_as_a_game_ends(desk):
    solo(desk, games=2)
    assert [match.players[0] for match in desk.matches.all("cup")] == ["Ada", "Ben"]
    assert "game 2" in crack(desk, "cup/1", misses=2).changes[-1]
    crack(desk, "cup/1")
    match = desk.matches.show("cup/1")
    assert (match.status, [game.score for game in match.games]) == ("finished", [3, 1])
    assert desk.tournaments.show("cup").status == "running"
    desk.database.verify()


def test_codes_differ_between_players_and_between_tournaments_made_alike(file_desk):
    for slug in "cup", "vase":
        start(file_desk, 8, slug, format="solo", pegs=6, colours=9)
    codes = [secret_of(file_desk, f"{slug}/{n}") for slug in ("cup", "vase") for n in range(1, 9)]
    assert len(set(map(tuple, codes))) >= 15


def test_the_programs_codes_keep_to_the_rules(file_desk):
    solo(file_desk, 8, code_duplicates=False)
    assert {len(set(secret_of(file_desk, f"cup/{n}"))) for n in range(1, 9)} == {4}


def test_a_code_is_secret_until_its_game_ends(file_desk):
    solo(file_desk, 1, games=2)
    assert codes_in_the_log(file_desk) == [None]
    code = secret_of(file_desk, "cup/1")
    crack(file_desk, "cup/1")
    assert codes_in_the_log(file_desk) == [code, None]
    assert [game.code for game in file_desk.matches.show("cup/1").games] == [code, None]


@pytest.mark.parametrize("who", ["director", "scorekeeper", "Ada"])
def test_no_token_can_try_a_code_without_spending_a_guess(file_desk, who):
    solo(file_desk)
    hall, before = Hall(file_desk), file_desk.tournaments.show("cup").seq
    tries = [
        ("guesses", {"pegs": "RRRR", "feedback": "3,1"}),
        ("lines", {"line": "RRRR 3,0"}),
        ("code", {"pegs": "RRRR"}),
        ("games/1/correct", {"pegs": "RRRR", "reason": "r", "dry_run": True}),
    ]
    for path, body in tries:
        answer = hall.request("POST", f"{MATCH}/{path}", headers=hall.bearer(who), json=body)
        assert 400 <= answer.status_code < 500, path
    assert hall.request("GET", f"{MATCH}/own-code", headers=hall.bearer(who)).text.count("red") == 0
    assert hall.get(CUP)["seq"] == before


def test_it_takes_no_bare_score_or_forfeit(file_desk):
    solo(file_desk)
    with refused("solo-match"):
        file_desk.matches.forfeit("cup/1", "Ada")
    with refused("solo-match"):
        file_desk.matches.result("cup/1", {"Ada": 4})


def test_a_lucky_first_guess_does_not_win_by_default(file_desk):
    for slug, settings in ("cup", {}), ("raw", {"scoring": "guesses"}):
        start(file_desk, 2, slug, format="solo", games=1, **settings)
        crack(file_desk, f"{slug}/1")
    assert row_of(file_desk, "Ada").average_fair_score > 4
    assert file_desk.reports.standings("raw").rows[0].points == 10
    assert row_of(file_desk, "Ada").points == pytest.approx(
        11 - row_of(file_desk, "Ada").average_fair_score, abs=0.01
    )


def test_trying_and_failing_never_costs_more_than_giving_up(file_desk):
    solo(file_desk, 3, games=1)
    for match in file_desk.matches.all("cup"):
        code = secret_of(file_desk, match.match)
        for _ in range(10):  # So near that luck has left few codes.
            file_desk.moves.guess(match.match, ["blue" if code[0] == "red" else "red", *code[1:]])
    assert {row.points for row in file_desk.reports.standings("cup").rows} == {0}
    file_desk.database.verify()


def test_games_left_at_the_finish_are_unsolved_and_a_no_show_has_no_place(desk):
    solo(desk, 3, games=3, scoring="guesses")
    for misses in 4, 4:
        crack(desk, "cup/1", misses)
    crack(desk, "cup/2", 1)
    assert desk.tournaments.finish("cup").next_step == "finished"

    rows = desk.reports.standings("cup").rows
    assert [(row.player, row.guesses, row.place) for row in rows[:2]] == [
        ("Ada", 5 + 5 + 11, 1),
        ("Ben", 2 + 11 + 11, 2),
    ]
    assert (rows[2].player, rows[2].place, rows[2].games, rows[2].guesses) == ("Cy", None, 0, 0)
    assert [w.label for w in desk.prizes.show("cup").prizes[0].winners] == ["Ada", "Ben"]
    desk.database.verify()


def test_reopening_or_coming_back_goes_on_from_the_same_row(file_desk):
    solo(file_desk, games=1, scoring="guesses")
    code = secret_of(file_desk, "cup/1")
    file_desk.moves.guess("cup/1", ["blue" if code[0] == "red" else "red", *code[1:]])
    file_desk.tournaments.withdraw("cup", "Ada")
    assert codes_in_the_log(file_desk) == [None, None]
    file_desk.tournaments.enter("cup", "Ada")
    file_desk.tournaments.finish("cup")
    assert codes_in_the_log(file_desk) == [None, None]
    file_desk.tournaments.reopen("cup")
    assert file_desk.moves.guess("cup/1", code).game.score == 2
    file_desk.database.verify()


def test_a_latecomer_gets_a_match_at_once(file_desk):
    solo(file_desk, 1, games=2)
    file_desk.tournaments.enter_new("cup", "Zed")
    crack(file_desk, "cup/2", 3)
    assert ranks(file_desk)["Zed"] == 1


def test_a_class_that_has_all_finished_still_takes_a_latecomer(file_desk):
    solo(file_desk, 1, games=1)
    crack(file_desk, "cup/1")
    file_desk.tournaments.enter_new("cup", "Zed")
    assert file_desk.matches.show("cup/2").status == "playing"


def test_its_archive_opens_elsewhere_with_the_same_table(file_desk, another_desk):
    solo(file_desk, 3, games=2)
    crack(file_desk, "cup/1", 2)
    file_desk.tournaments.finish("cup")
    (other := another_desk()).archives.import_(
        read_archive(archive_bytes(file_desk.archives.export("cup")))
    )
    tables = (
        json.dumps(asdict(d.reports.standings("cup")), default=str) for d in (file_desk, other)
    )
    assert len(set(tables)) == 1
    other.database.verify()


@pytest.mark.parametrize("how", ["running", "stopped", "lost"])
def test_a_restore_brings_back_no_code_that_may_have_been_cracked(
    file_desk, db_file, tmp_path, how
):
    solo(file_desk, 3, games=1, pegs=6, colours=9)
    file_desk.moves.guess("cup/1", "111111")
    crack(file_desk, "cup/3")
    seen = [secret_of(file_desk, match) for match in ("cup/1", "cup/2")]
    file_desk.database.backup(backup := tmp_path / "backup.db")
    crack(file_desk, "cup/1"), crack(file_desk, "cup/2")
    assert "new codes" in file_desk.database.try_restoring(backup).lost[-1]
    if how == "running":
        file_desk.database.go_back(backup.read_bytes())
    else:
        file_desk.close()
        if how == "lost":
            db_file.unlink()
        file_desk.database.restore(backup)

    assert all(secret_of(file_desk, match) not in seen for match in ("cup/1", "cup/2"))
    crack(file_desk, "cup/1", misses=2), crack(file_desk, "cup/2", misses=1)
    assert [match.score[0] for match in file_desk.matches.all("cup")] == [3, 2, 1]
    assert file_desk.database.verify()
    assert read_archive(archive_bytes(file_desk.archives.export("cup"))).verified()


def test_a_restore_that_loses_nothing_leaves_games_in_play_alone(file_desk, tmp_path):
    solo(file_desk)
    file_desk.moves.guess("cup/1", "RRRR")
    file_desk.database.backup(backup := tmp_path / "backup.db")
    before = file_desk.tournaments.show("cup").seq
    assert not file_desk.database.try_restoring(backup).lost
    file_desk.database.restore(backup)
    assert file_desk.tournaments.show("cup").seq == before


@pytest.mark.parametrize("guesses", [0, 1])
@pytest.mark.parametrize("how", ["withdrawal", "finish"])
def test_a_restore_renews_the_code_of_a_game_that_was_stopped(file_desk, tmp_path, how, guesses):
    solo(file_desk, games=1, pegs=6, colours=9)
    tournaments, seen = file_desk.tournaments, secret_of(file_desk, "cup/1")
    stop, resume = {
        "withdrawal": (
            partial(tournaments.withdraw, "cup", "Ada"),
            partial(tournaments.reinstate, "cup", "Ada"),
        ),
        "finish": (partial(tournaments.finish, "cup"), partial(tournaments.reopen, "cup")),
    }[how]
    for _ in range(guesses):
        file_desk.moves.guess("cup/1", "111111")
    stop()
    file_desk.database.backup(backup := tmp_path / "backup.db")
    table = file_desk.reports.standings("cup").rows
    resume(), crack(file_desk, "cup/1")

    file_desk.database.restore(backup)
    assert file_desk.reports.standings("cup").rows == table
    resume()
    assert secret_of(file_desk, "cup/1") != seen
    assert file_desk.database.verify()


def test_a_timeout_is_not_said_to_leave_a_solo_match_to_guesses(desk):
    solo(desk, games=1)
    assert "Guesses decide" not in " ".join(desk.moves.timeout("cup", "Ada").changes)
