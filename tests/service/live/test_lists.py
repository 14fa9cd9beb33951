"""What is kept of old tournaments: that it follows every change, and what it saves."""

import cProfile
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from openskill.models import PlackettLuce

from tests.club import play, play_out, refused, start, win
from tests.store.sql import run, unguard
from tests.test_releases import RELEASES
from tournament import Desk
from tournament.projections import ladder
from tournament.service.live import lists

KEPT = ("outlines", "places", "tallies", "ladders")


def evening(desk, slug, players=2, **settings):
    start(desk, players, slug, **settings)
    play_out(desk, slug)


def rated_afresh(desk):
    model, ratings = PlackettLuce(), {}
    for tournament in desk.tournaments.all():
        for match in desk.matches.all(tournament.slug) if tournament.status == "finished" else ():
            if match.status == "finished" and not match.forfeit:
                teams = [[ratings.get(name) or model.rating()] for name in match.players]
                after = model.rate(teams, ranks=[match.winner == n for n in match.players[::-1]])
                ratings |= {name: team[0] for name, team in zip(match.players, after, strict=True)}
    return {name: round(rating.ordinal(), 2) for name, rating in ratings.items()}


def require_lists_true(desk):
    """Beside answers that use nothing of what is kept."""
    whole = desk.tournaments.all()
    outlines = {each.slug: vars(each) for each in desk.lists.tournaments().shown}
    assert outlines == {t.slug: {key: getattr(t, key) for key in outlines[t.slug]} for t in whole}
    tables = {each.slug: desk.reports.standings(each.slug).rows for each in whole}
    for player in desk.players.all():
        career = desk.players.career(player.name)
        rows = {slug: row for slug in tables for row in tables[slug] if row.id == player.id}
        assert [(a.tournament, a.rank, a.won, a.disqualified) for a in career.tournaments] == [
            (slug, row.rank, row.won, row.disqualified) for slug, row in rows.items()
        ]
        assert career.played == sum(row.played for row in rows.values())
        assert career.games == sum(row.games for row in rows.values())
    expected = {name: r for name, r in rated_afresh(desk).items() if not name.startswith("Erased")}
    assert {rung.player: rung.rating for rung in desk.players.ladder()} == expected
    desk.database.verify()


def test_the_lists_follow_every_change_to_an_old_tournament(desk, monkeypatch):
    evening(desk, "cup", 3, format="round-robin")
    evening(desk, "shield")
    desk.players.add("Bennie")
    desk.tournaments.create("plate")
    desk.tournaments.enter("plate", "Cy", "Bennie")
    desk.rounds.start("plate")
    first = desk.matches.show("cup/1").players
    for change in (
        lambda: win(desk, "plate/1", "Bennie"),
        lambda: desk.matches.reset("cup/1", reason="wrong board"),
        lambda: desk.tournaments.finish("cup", reason="late"),
        lambda: desk.tournaments.reopen("cup"),
        lambda: desk.matches.result("cup/1", dict(zip(first, (6, 6), strict=True))),
        lambda: desk.tournaments.disqualify("cup", "Ada", reason="peeked"),
        lambda: desk.tournaments.cancel("shield"),
        lambda: desk.tournaments.reopen("shield"),
        lambda: desk.players.merge("Ben", "Bennie"),
        lambda: desk.players.edit("Ben", name="Benjamin"),
        lambda: desk.tournaments.amend("shield", name="The Shield"),
        lambda: desk.players.erase("Ada"),
    ):
        change()
        require_lists_true(desk)
        with monkeypatch.context() as patched:
            patched.delattr(ladder, "_after")  # The change has left a reader nothing to rate.
            desk.players.ladder()


def test_the_ladder_is_right_though_a_command_died_before_storing_it(file_desk, monkeypatch):
    evening(file_desk, "cup")
    monkeypatch.setattr(ladder, "catch_up", lambda database, **_: None)
    evening(file_desk, "shield", 3)
    require_lists_true(file_desk)
    file_desk.tournaments.cancel("cup")
    require_lists_true(file_desk)


def test_tournaments_that_end_at_once_are_both_on_the_stored_ladder(desk, database, monkeypatch):
    slugs, together = ("cup", "shield"), threading.Barrier(2)
    for slug in slugs:
        start(desk, 2, slug)

    def end(slug):
        with Desk(database) as worker:
            worker.ping()
            together.wait()
            win(worker, f"{slug}/1", "Ben")

    with ThreadPoolExecutor() as workers:
        list(workers.map(end, slugs))
    require_lists_true(desk)
    monkeypatch.delattr(ladder, "_after")
    assert [rung.matches for rung in desk.players.ladder()] == [2, 2]


def test_verify_finds_damage_to_what_is_kept_and_rebuild_mends_it(desk, database):
    def kept():
        return [sorted(run(database, f"SELECT * FROM {table}")) for table in KEPT]

    evening(desk, "cup")
    sound = kept()
    for damage in (
        "DELETE FROM outlines",
        "UPDATE places SET rank = 2",
        "UPDATE tallies SET games = 7",
        "UPDATE ladders SET skills = replace(skills, '[2', '[3')",
        "UPDATE ladders SET skills = 'x'",
    ):
        run(database, damage)
        with refused("stale-projection"):
            desk.database.verify()
        desk.database.rebuild()
        assert kept() == sound
    assert not any(name in str(sound) for name in ("Ada", "Ben"))


@pytest.mark.parametrize("damaged", [False, True])
def test_an_upgrade_fills_them_for_every_tournament_that_can_be_read(db_file, damaged):
    shutil.copy(RELEASES[0] / "season.sqlite", db_file)
    if damaged:
        unguard(db_file)
        run(db_file, "UPDATE events SET data = 'x' WHERE seq = 1 AND tournament_id = 2")
    with Desk(db_file) as desk:
        desk.database.upgrade()
        assert all(run(db_file, f"SELECT * FROM {table}") for table in KEPT)
        if damaged:
            with refused("unsound-log"):
                desk.database.verify()
        else:
            desk.database.verify()


def test_a_long_past_is_paged_and_costs_no_more_work(file_desk, monkeypatch):
    desk = file_desk
    monkeypatch.setattr(lists, "PAGE", 2)
    reads = desk.lists.tournaments, desk.lists.running, desk.players.ladder
    reads += (lambda: desk.lists.career("Ada"),)

    def calls(read):
        read()
        play(desk, "cup/1", "GGGG")
        with cProfile.Profile() as profile:
            read()
        return sum(entry.callcount for entry in profile.getstats())

    start(desk)
    play(desk, "cup/1", "RRRR")
    costs = []
    for weeks in range(2), range(2, 20):
        for week in weeks:
            evening(desk, f"week-{week}")
        costs.append(list(map(calls, reads)))
    # Only the ladder looks at every evening, and then just to hash one row of it.
    growth = [(many - few) / len(weeks) for few, many in zip(*costs, strict=True)]
    assert all(each < most for each, most in zip(growth, (1, 1, 8, 1), strict=True)), costs

    first, last = desk.lists.tournaments(), desk.lists.tournaments(10)
    assert [each.slug for each in first.shown] == ["cup", "week-19", "week-18"]
    assert ([each.slug for each in last.shown], last.pages) == (["week-1", "week-0"], 10)
    pages = [desk.lists.career("Ada", page=page).shown for page in range(1, 11)]
    assert {career.won for career in pages} == {20}
    whole = desk.players.career("Ada").tournaments
    assert sorted(a.name for career in pages for a in career.tournaments) == sorted(
        a.name for a in whole
    )
    assert len(whole) == 21
    with refused("unknown-page"):
        desk.lists.tournaments(11)


def test_a_player_is_still_in_while_they_have_a_knockout_match_to_come(file_desk, cli):
    def still_in():
        return {row.player for row in file_desk.reports.standings("cup").rows if row.still_in}

    start(file_desk, 4, format="double-elimination")
    win(file_desk, "cup/1", "Ada")
    win(file_desk, "cup/2", "Ben")
    assert still_in() == {"Ada", "Ben", "Cy", "Dara"}
    (losers,) = (m for m in file_desk.matches.all("cup") if set(m.players) == {"Cy", "Dara"})
    win(file_desk, losers.match, "Cy")
    assert still_in() == {"Ada", "Ben", "Cy"}
    assert cli("standings cup").stdout.count("still in") == 3
    assert "still in" in cli("player show Ada").stdout
    assert "still in" not in cli("player show Dara").stdout
    (entry,) = cli.json("player show Ada")["tournaments"]
    assert (entry["rank"], entry["still_in"]) == (1, True)

    file_desk.tournaments.withdraw("cup", "Cy")
    assert still_in() == {"Ada", "Ben"}
    file_desk.tournaments.finish("cup", reason="late")
    assert still_in() == set()
