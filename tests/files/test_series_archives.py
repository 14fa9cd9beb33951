"""Festivals and seasons, out of one database and into another."""

import random
import shutil
from contextlib import suppress

import pytest

from tests.club import names, play, play_out, refused, start
from tests.files.test_archives import rehashed
from tournament import BadInput, Conflict, Desk, NotFound
from tournament.files.archives import archive_bytes, read_archive


def evening(desk, slug, *players):
    desk.tournaments.create(slug)
    desk.tournaments.enter(slug, *players)
    desk.rounds.start(slug)
    play_out(desk, slug)
    desk.seasons.add("club", slug)


@pytest.fixture(scope="module")
def school_file(empty_file, tmp_path_factory):
    path = shutil.copy(empty_file, tmp_path_factory.mktemp("school") / "school.db")
    with Desk(path) as desk:
        desk.players.add("Ada", "Ben", club="North")
        desk.players.add("Cy", "Dara", club="South")
        desk.seasons.create("club", best=3, places="10,7.5")
        evening(desk, "jan", "Ada", "Ben")
        evening(desk, "feb", "Ben", "Cy")
        desk.festivals.create("spring", date="2027-03-14", venue="Town Hall")
        for slug, players in ("u8", ["Ada", "Cy"]), ("u12", ["Ben", "Dara"]):
            desk.tournaments.create(slug)
            desk.festivals.add("spring", slug, categories=[slug.upper()])
            desk.festivals.enter("spring", *players, section=slug)
    return path


@pytest.fixture
def school(school_file, tmp_path):
    with Desk(shutil.copy(school_file, tmp_path / "school.db")) as desk:
        yield desk


def carry(source, target, of="club", **options):
    content = archive_bytes(source.archives.export(of))
    return target.archives.import_(read_archive(content), **options)


def outcomes(report):
    return {log.tournament: log.outcome for log in (report, *report.tournaments)}


def check_the_season(copy, source):
    assert copy.seasons.standings("club") == source.seasons.standings("club")
    assert copy.seasons.show("club") == source.seasons.show("club")
    copy.database.verify()


def test_a_season_arrives_with_the_same_table_whoever_its_players_have_become(school, file_desk):
    namesake, twice = (
        f"@{school.players.add(name, namesake=True)[0].id}" for name in ("Ada", "Dara")
    )
    evening(school, "mar", namesake, twice)
    evening(school, "mistaken", "Cy", "Ben")
    evening(school, "friendly", "Cy", "Ben")
    school.players.merge("Cy", twice)
    school.players.erase("Ben")
    school.tournaments.cancel("mistaken")
    school.seasons.remove("club", "friendly")

    assert carry(school, file_desk, dry_run=True).erased == 1
    assert file_desk.database.info().series == file_desk.players.all() == []
    report = carry(school, file_desk)
    assert outcomes(report) == dict.fromkeys(["club", "jan", "feb", "mar", "mistaken"], "new")
    assert (len(report.added), report.linked, report.erased, report.notes) == (3, [], 1, [])
    check_the_season(file_desk, school)
    assert len(file_desk.history.log("club")) == 7


def test_a_season_is_carried_home_every_week(school, desk):
    carry(school, desk, "jan")
    assert outcomes(carry(school, desk)) == {"club": "new", "jan": "same", "feb": "new"}
    with refused("already-imported"):
        carry(school, desk)

    last_week = school.archives.export("club")
    school.tournaments.edit_entry("feb", "Cy", club="East")
    school.tournaments.disqualify("feb", "Ben")
    evening(school, "mar", "Ada", "Dara")
    with refused("already-imported"):
        carry(school, desk, slug="second-copy")
    report = carry(school, desk)
    assert outcomes(report) == {"club": "updated", "jan": "same", "feb": "updated", "mar": "new"}
    assert report.added == ["Dara"]
    check_the_season(desk, school)
    with refused("already-imported"):
        desk.archives.import_(last_week)


def test_a_tournament_in_play_is_brought_up_to_date_under_a_desk_that_knew_it(school, file_desk):
    start(school, 3, format="swiss")
    carry(school, file_desk, "cup")
    school.tournaments.enter("cup", "Dara")
    play_out(school)
    with file_desk.batch() as batch:
        batch.tournaments.show("cup")
        assert carry(school, batch, "cup").outcome == "updated"
        assert batch.tournaments.show("cup") == school.tournaments.show("cup")
    file_desk.rounds.next("cup")
    file_desk.database.verify()


def test_copies_that_have_parted_hold_up_the_whole_file(school, file_desk):
    carry(school, file_desk, "feb")
    file_desk.tournaments.amend("feb", name="Ours")
    before = file_desk.database.info().tournaments, file_desk.players.all()
    assert outcomes(carry(school, file_desk, dry_run=True))["feb"] == "ahead"
    school.tournaments.amend("feb", name="Theirs")
    with refused("copies-differ") as caught:
        carry(school, file_desk)
    assert "In the archive: Amended feb." in str(caught.value)
    assert (file_desk.database.info().tournaments, file_desk.players.all()) == before
    assert file_desk.seasons.all() == []


@pytest.mark.parametrize("erased", ["here", "there, before", "both"])
def test_an_erased_player_stays_one_row_with_no_name(school, file_desk, erased):
    if erased == "there, before":
        school.players.add("Elif", club="West")
        evening(school, "mar", "Elif", "Ben")
        school.seasons.remove("club", "mar")
        school.players.erase("Ben")
    carry(school, file_desk)
    if erased == "there, before":
        school.seasons.add("club", "mar")
    else:
        file_desk.players.erase("Ben", keep_club=False)
        school.tournaments.edit_entry("jan", "Ben", club="Secret")
        evening(school, "mar", "Dara", "Ben")
    if erased == "both":
        school.players.erase("Ben")
    assert carry(school, file_desk).erased == 1
    if erased == "here":
        school.players.erase("Ben")
    check_the_season(file_desk, school)
    assert "Secret" not in str(file_desk.archives.export("club"))


def test_a_merge_made_there_since_is_pointed_out(school, file_desk):
    carry(school, file_desk)
    school.tournaments.withdraw("u8", "Cy")
    school.players.merge("Ada", "Cy")
    school.seasons.amend("club", best=2)
    (merged,) = carry(school, file_desk).notes
    assert "Ada (North) and Cy (South) as one person" in merged
    file_desk.database.verify()


def test_details_that_were_erased_before_they_came_need_the_erasure_here(school, file_desk):
    carry(school, file_desk)
    school.tournaments.edit_entry("jan", "Ben", club="East")
    school.players.erase("Ben")
    with refused("player-erased"):
        carry(school, file_desk)
    file_desk.players.erase("Ben")
    carry(school, file_desk)
    check_the_season(file_desk, school)


def test_a_new_player_is_not_taken_for_one_who_had_that_name(school, file_desk):
    carry(school, file_desk, "feb")
    school.players.edit("Cy", name="Cyrus")
    school.players.edit("Ada", name="Cy", club="South")
    assert len(carry(school, file_desk).added) == 1
    assert len(file_desk.seasons.standings("club").rows) == 3


def test_a_festival_goes_by_the_command_line_and_finds_its_slugs_taken(school, cli, tmp_path):
    school.festivals.start("spring")
    play(school, "u12/1", "RRBB")
    file, there = tmp_path / "spring.jsonl", f"--db {school.database.path}"
    assert "u12/1" in cli(f"{there} festival export spring -o {file}", exits=1).stderr
    assert "2 tournaments" in cli(f"{there} tournament export spring -o {file} --reveal").output
    cli("season create spring")
    cli("tournament create u8")
    assert "--slug" in cli(f"festival import {file}", exits=1).stderr
    told = " ".join(cli(f"festival import {file} --slug may").stdout.split())
    assert "the archive's u8 is called may-u8" in told
    assert "`festival standings may`" in told
    theirs, ours = school.festivals.show("spring"), cli.json("festival show may")
    assert [(t["slug"], t["head"], t["tables"]) for t in ours["tournaments"]] == [
        ("may-u8", theirs.tournaments[0].head, [1]),
        ("u12", theirs.tournaments[1].head, [2]),
    ]
    assert f"may:{theirs.head}" in cli(f"db verify --head may:{theirs.head}").stdout


def test_a_section_travels_alone_and_is_in_one_festival_only(school, file_desk):
    carry(school, file_desk, "u8")
    assert file_desk.tournaments.show("u8").festival is None
    file_desk.festivals.create("other")
    file_desk.festivals.add("other", "u8")
    with refused("in-another-festival"):
        carry(school, file_desk, "spring")
    school.festivals.cancel("spring")
    school.tournaments.reopen("u8")
    carry(school, file_desk, "spring")
    assert file_desk.tournaments.show("u8").festival == "other"
    file_desk.tournaments.cancel("u8")
    with refused("in-another-festival"):
        file_desk.festivals.reopen("spring")


def test_a_section_that_was_drawn_here_alone_may_not_share_its_tables(school, file_desk):
    carry(school, file_desk, "u12")
    file_desk.rounds.start("u12")
    school.festivals.start("spring", ["u8"])
    with refused("table-taken"):
        carry(school, file_desk, "spring")


def test_a_damaged_archive_names_its_fault(school, file_desk):
    whole = archive_bytes(school.archives.export("club"))
    without_feb = whole[: whole.rindex(b'{"format"')]
    for content, cause in [
        (without_feb, "ends before the last of its tournaments"),
        (without_feb.replace(b'"tournaments": 2', b'"tournaments": 1'), "not those that its log"),
        (whole.replace(b'"tournaments": 2', b'"tournaments": 1'), "bad or missing 'seq'"),
        (whole.replace(b"South", b"East"), "feb: Nothing was imported, as event 2"),
        (whole.replace(b"7.5", b"7.0"), "event 1 of the archive is wrong"),
        (whole.replace(b'"version": 3', b'"version": 6', 1), "upgrade"),
    ]:
        with pytest.raises(BadInput, match=cause):
            file_desk.archives.import_(read_archive(content))
    assert file_desk.players.all() == []


def test_a_rehashed_but_senseless_series_is_refused(school, file_desk):
    festival, season = school.archives.export("spring"), school.archives.export("club")
    charter = {"name": None, "best": 1, "places": [], "occasion": {}}
    for archive, seq, data, changes in [
        (festival, 1, {"charter": charter | {"best": 0}}, {}),
        (festival, 1, {"charter": charter | {"places": [1, 2]}}, {}),
        (festival, 1, {"charter": charter | {"occasion": {"date": "soon"}}}, {}),
        (festival, 1, {"kind": "season"}, {}),
        (festival, 2, {}, {"match_number": 1}),
        (festival, 2, {}, {"actor": "\x1b[2J"}),
        (festival, 3, {"categories": ["u8"]}, {}),
        (season, 2, {"categories": ["U8"]}, {}),
        (season, 3, {"tournament": "elsewhere"}, {}),
    ]:
        with refused("bad-archive"):
            file_desk.archives.import_(rehashed(archive, seq, data, **changes))
    with refused("newer-log"):
        file_desk.archives.import_(rehashed(season, 3, type="SeriesSponsored"))


def test_a_rehashed_but_senseless_check_in_is_refused(school, file_desk):
    school.festivals.enter("spring", school.players.add("Elif")[0].name, section="u8")
    school.tournaments.amend("u8", venue="Gym")
    school.tournaments.check_in("u8", everyone=True)
    school.tournaments.check_in("u8", ["Elif"], undo=True)
    school.rounds.start("u8", checked_in=True)
    archive = school.archives.export("u8")
    seq_of = {event.type: event.seq for event in archive.events}
    for kind, data in [
        ("OccasionSet", {"occasion": {"date": "1405/12/23"}}),
        ("PlayersCheckedIn", {"entrants": [1, 2, 3, 4]}),
        ("CheckInUndone", {"entrants": [3, 3]}),
        ("PlayersLeftOut", {"entrants": [1]}),
    ]:
        with refused("bad-archive") as caught:
            file_desk.archives.import_(rehashed(archive, seq_of[kind], data))
        assert f"event {seq_of[kind]} of" in str(caught.value)
    with refused("bad-archive"):
        file_desk.archives.import_(
            archive._replace(events=archive.events[: seq_of["PlayersLeftOut"]])
        )


def morning(desk, rng, steps):
    """Random comings and goings around the draw, with a pause after each that is accepted."""
    pick, players, festivals = rng.choice, names(9), desk.festivals
    desk.players.add(*players)
    festivals.create("day")
    for slug, format in ("a", "swiss"), ("b", pick(["round-robin", "single-elimination"])):
        desk.tournaments.create(slug, format=format)
        festivals.add("day", slug)
    festivals.enter("day", *players[:4], section="a")
    festivals.enter("day", *players[4:8], section="b")
    festivals.check_in("day", players[1:7])
    commands = {
        lambda s, p: festivals.check_in("day", [p]): 8,
        lambda s, p: festivals.check_in("day", [p], undo=True): 2,
        lambda s, p: festivals.start("day", [s], checked_in=rng.random() < 0.8): 4,
        lambda s, p: desk.rounds.undo(s): 2,
        lambda s, p: festivals.move("day", p, s, category=pick([None, "U8"])): 2,
        lambda s, p: festivals.enter("day", p, section=s): 3,
        lambda s, p: desk.tournaments.withdraw(s, p): 2,
        lambda s, p: desk.tournaments.reinstate(s, p): 1,
        lambda s, p: desk.tournaments.disqualify(s, p): 1,
        lambda s, p: desk.tournaments.edit_entry(s, p, club=pick(["North", "South"])): 1,
        lambda s, p: desk.tournaments.amend(s, date=pick(["1405/12/23", ""])): 1,
        lambda s, p: festivals.amend("day", places=pick(["3,½", "none"]), arbiter=p): 1,
        lambda s, p: desk.rounds.next(s): 1,
        lambda s, p: play_out(desk, s): 0.3,
    }
    for command in rng.choices([*commands], [*commands.values()], k=steps):
        with suppress(BadInput, Conflict, NotFound):
            command(pick("ab"), pick(players))
            yield


def test_whatever_a_morning_brings_can_be_carried(file_desk, another_desk):
    copy = another_desk()
    for step, _ in enumerate(morning(file_desk, random.Random(4), 80)):
        if step % 10 == 0:
            carry(file_desk, copy, "day")
            assert copy.tournaments.roll("day") == file_desk.tournaments.roll("day")
    kinds = {e.type for each in copy.archives.export("day").tournaments for e in each.events}
    assert kinds >= {"PlayersLeftOut", "CheckInUndone", "DrawUndone", "OccasionSet"}
    copy.database.verify()
