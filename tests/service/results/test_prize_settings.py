"""Prize options are the event's own, so every paper goes by the same ones."""

import pytest

from tests.club import play_out, refused, start
from tests.festival import roster, set_up
from tests.files.test_series_archives import carry
from tests.web.hall import Hall
from tournament import Desk
from tournament.domain.offer import Offer
from tournament.files.papers import Papers


@pytest.fixture
def desk(file_desk):
    set_up(file_desk, u8="round-robin", u10="round-robin")
    file_desk.rosters.enter_festival("spring", roster(u8=5, u10=4))
    file_desk.festivals.start("spring")
    play_out(file_desk, "u8")
    play_out(file_desk, "u10")
    return file_desk


def winners(desk, slug="spring"):
    return {c.title: [w.label for w in c.winners] for c in desk.prizes.show(slug).prizes}


def test_a_list_that_is_printed_with_options_is_followed_by_plain_certificates(
    desk, cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert "only being tried" in cli("prizes spring --top 1").stdout
    assert len(winners(desk)["u8"]) == 3
    cli("prizes spring --top 1 --top-clubs 0 --one-each -o list.html")
    assert winners(desk) == {"u8": ["u8 1"], "u10": ["u10 1"]}
    for slug, firsts in ("spring", 2), ("u8", 1):
        cli(f"certificates {slug} -o all.html")
        assert (tmp_path / "all.html").read_text("utf-8").count("of Achievement") == firsts
    cli("festival amend spring --no-one-each --top 2")
    cli("tournament amend u10 --top 4")
    assert desk.prizes.show("u8").offer == Offer(top=2, top_clubs=0)
    assert list(map(len, winners(desk).values())) == [2, 4]
    cli("db verify")


def test_printing_through_the_service_keeps_the_options_too(desk):
    hall = Hall(desk)
    address = "/api/festivals/spring/exports/prizes.html?top=1"
    assert hall.request("GET", address, headers=hall.bearer("scorekeeper")).status_code == 403
    assert hall.request("GET", "/api/festivals/spring/prizes?top=1").status_code == 200
    assert desk.prizes.show("spring").offer.top == 3
    assert hall.request("GET", address, headers=hall.bearer("director")).status_code == 200
    assert desk.prizes.show("spring").offer.top == 1


def test_a_paper_that_is_refused_keeps_nothing(desk):
    heads = desk.database.info().tournaments
    with refused("unknown-entrant"):
        desk.group(Papers).certificates("spring", players=["Nobody"], top=1)
    with refused("bad-prizes"):
        desk.group(Papers).prizes("spring", one_each=True, top="many")
    assert desk.database.info().tournaments == heads
    assert desk.prizes.show("spring").offer == Offer()


def test_a_section_that_joins_takes_the_festivals_prizes_and_keeps_its_others(desk):
    desk.festivals.amend("spring", one_each=True)
    desk.tournaments.create("cup", top=5)
    desk.festivals.add("spring", "cup")
    desk.tournaments.enter("cup", "u8 1", "u8 2")
    desk.rounds.start("cup")
    desk.rounds.undo("cup")
    desk.rounds.start("cup")
    assert desk.prizes.show("cup").offer == Offer(top=5, one_each=True)


def test_a_child_in_two_sections_wins_once_on_either_list(desk):
    desk.tournaments.create("cup")
    desk.festivals.add("spring", "cup")
    desk.tournaments.enter("cup", "u8 1", "u8 5")
    desk.rounds.start("cup")
    play_out(desk, "cup")
    desk.festivals.amend("spring", one_each=True, top=1, top_clubs=0)
    assert winners(desk)["cup"] == winners(desk, "cup")["Overall"] == ["u8 5"]


def test_a_lone_tournaments_club_table_follows_its_settings(file_desk):
    file_desk.players.add("Ada", "Ben", club="Oak")
    start(file_desk, 3, format="round-robin", best=1, places="10,8")
    play_out(file_desk)
    assert file_desk.clubs.standings("cup").rows[0].points == 10
    assert file_desk.clubs.standings("cup", best=2).rows[0].points == 18


@pytest.mark.parametrize("travelling", ["year", "u8"])
def test_a_section_keeps_its_prize_list_without_its_festival(desk, tmp_path, travelling):
    desk.seasons.create("year")
    desk.seasons.add("year", "u8", "u10")
    for stray in "u8 4", "u8 5":
        desk.tournaments.edit_entry("u8", stray, category="U12")
    desk.festivals.amend("spring", top=2)
    at_home, untouched = winners(desk, "u8"), desk.tournaments.show("u10").seq
    assert "Category U12" not in at_home
    with Desk(tmp_path / "district.db") as district:
        carry(desk, district, travelling)
        assert winners(district, "u8") == at_home
        district.database.verify()
        with refused("already-imported"):
            carry(desk, district, travelling)
    assert desk.tournaments.show("u10").seq == untouched
