"""A child is one person, with one entry, in one section and in its age group."""

import pytest

from tests import festival
from tests.club import play_out, refused, start
from tournament.files.archives import archive_bytes, read_archive
from tournament.service.people.rosters.rosters import Entry


@pytest.fixture
def day(desk):
    festival.set_up(desk)
    desk.rosters.enter_festival("spring", festival.roster(u8=4, u10=4))
    return desk


def seats(desk, name):
    theirs = (e for e in desk.tournaments.roll("spring").everyone if e.name == name)
    return [(entry.tournament, entry.category) for entry in theirs if not entry.withdrawn]


@pytest.mark.parametrize("started", [False, True])
def test_a_merge_of_two_sign_ups_asks_which_section(day, started):
    if started:
        day.festivals.start("spring")
    with refused("which-section") as caught:
        day.players.merge("u8 1", "u10 1")
    assert "`sections=u10`" in str(caught.value)
    assert day.players.merge("u8 1", "u10 1", sections=["u10"], dry_run=True).withdrawn_from == [
        "u8"
    ]
    assert seats(day, "u8 1") == [("u8", "U8")]
    day.players.merge("u8 1", "u10 1", sections=["u10"])
    assert seats(day, "u8 1") == [("u10", "U10")]
    day.database.verify()


@pytest.mark.parametrize("started", [False, True])
def test_reinstating_after_a_move_asks_which_section(day, started):
    if started:
        day.festivals.start("spring")
    day.festivals.move("spring", "u8 1", "u10")
    with refused("which-section"):
        day.tournaments.reinstate("u8", "u8 1")
    with refused("in-another-section"):
        day.tournaments.enter("u8", "u8 1")
    day.tournaments.reinstate("u8", "u8 1", section="u10")
    day.tournaments.reinstate("u8", "u8 1", section="u8", dry_run=True)
    assert seats(day, "u8 1") == [("u10", "U10")]
    day.tournaments.reinstate("u8", "u8 1", section="u8")
    assert seats(day, "u8 1") == [("u8", "U8")]
    day.database.verify()


def test_a_tournament_that_brings_a_child_in_again_is_mended_by_a_move(day):
    day.tournaments.create("extra")
    day.tournaments.enter("extra", "u8 1")
    day.festivals.add("spring", "extra")
    with refused("in-another-section"):
        day.festivals.start("spring", ["u8"])
    day.festivals.move("spring", "u8 1", "u8")
    assert seats(day, "u8 1") == [("u8", "U8")]
    day.festivals.start("spring", ["u8"])


@pytest.mark.parametrize("into", ["spring", "u10"])
def test_a_row_for_another_section_is_asked_about(day, into):
    enter = day.rosters.enter_festival if into == "spring" else day.rosters.enter
    rows = [Entry(2, "u8 1", category="U10")]
    with refused("bad-rows"):
        enter(into, rows)
    enter(into, rows, decide=["2=keep"])
    assert seats(day, "u8 1") == [("u8", "U8")]
    enter(into, rows, decide=["2=move"])
    day.rosters.enter_festival("spring", festival.roster(u8=4))
    assert seats(day, "u8 1") == [("u10", "U10")]


def test_a_latecomer_takes_the_sections_age_group(day):
    day.festivals.start("spring")
    day.players.add("Ida", category="U8")
    day.players.add("Jan")
    day.tournaments.enter("u10", "Ida")
    day.festivals.enter("spring", "Jan", section="u10")
    day.tournaments.enter_new("u10", "Lia")
    day.rosters.enter("u10", [Entry(1, "Max")])
    assert {each.category for each in day.tournaments.show("u10").entrants} == {"U10"}

    day.festivals.add("spring", "u10", categories=["U9,U10"])
    with refused("which-category"):
        day.tournaments.enter_new("u10", "Noa")
    with refused("bad-rows"):
        day.rosters.enter("u10", [Entry(1, "Noa")])
    assert day.players.find("Noa") is None
    day.rosters.enter("u10", [Entry(1, "Noa")], category="U9")
    assert seats(day, "Noa") == [("u10", "U9")]


@pytest.mark.parametrize("kept", ["Ada", "Ben"])
@pytest.mark.parametrize("over", [False, True])
def test_a_double_who_never_played_can_be_merged(desk, another_desk, kept, over):
    desk.players.add("Ada", "Ben", club="Elm")
    start(desk, 4, format="round-robin")
    desk.matches.result("cup", {"Ada": 4, "Dara": 5})
    if over:
        desk.tournaments.withdraw("cup", "Ben")
        play_out(desk)
    with refused("both-entered"):
        desk.players.merge("Ada", "Dara")
    desk.players.merge(kept, *{"Ada", "Ben"} - {kept})
    play_out(desk)
    first, *_, last = desk.reports.standings("cup").rows
    assert (first.player, first.number, last.number, last.withdrawn) == (kept, 1, 2, True)
    assert [each.rank for each in desk.players.career("Ben").tournaments] == [1]
    with refused("second-entry"):
        desk.tournaments.reinstate("cup", "2")
    another_desk().archives.import_(read_archive(archive_bytes(desk.archives.export("cup"))))
    desk.players.erase(kept, keep_club=False)
    assert b"Elm" not in archive_bytes(desk.archives.export("cup"))
    desk.database.verify()


def test_a_split_undoes_a_merge(desk):
    for slug, names in ("sep", ["Ada", "Cy"]), ("oct", ["Ida", "Dara"]):
        desk.players.add(*names, club=slug)
        desk.tournaments.create(slug)
        desk.tournaments.enter(slug, *names)
        desk.rounds.start(slug)
        play_out(desk, slug)

    def everything():
        return desk.players.all(), desk.players.ladder(), desk.reports.standings("oct").rows

    before = everything()
    desk.players.merge("Ada", "Ida")
    desk.players.split("Ada", tournaments=["oct"], dry_run=True)
    assert everything() != before
    desk.players.split("Ada", tournaments=["oct"])
    assert everything() == before
    with refused("unknown-entrant"):
        desk.players.split("Ada", tournaments=["oct"])
    desk.database.verify()


def test_a_split_mends_a_row_that_was_taken_for_the_wrong_child(cli, file_desk):
    desk = file_desk
    (ada,) = desk.players.add("Ada", club="Elm")
    start(desk, slug="sep")
    festival.set_up(desk)
    desk.rosters.enter_festival("spring", [Entry(2, "Ada", "Oak", None, "U8")], decide=["2=same"])
    desk.festivals.move("spring", "Ada", "u10")
    new = cli.json("player split Ada --tournament u10")
    assert (new["club"], new["tournaments"]) == ("Oak", ["u8", "u10"])
    assert desk.players.find("Ada (Elm)").id == ada.id
    assert cli.json("player split 'Ada (Elm)' --tournament sep")["tag"] == "2"


def test_only_somebody_who_was_never_entered_is_removed(cli, file_desk):
    start(file_desk)
    cli("player add Zed")
    cli("player remove Zed")
    assert "player erase" in cli("player remove Ada", exits=1).stderr
    assert [player.name for player in file_desk.players.all()] == ["Ada", "Ben"]
    cli("player add Zed")
