"""Who a row of a roster, a sheet or an archive is."""

import pytest

from tests.club import play_out, refused, start
from tests.test_releases import RELEASES
from tournament.domain.suggestions import lookalikes
from tournament.files.archives import archive_bytes, read_archive
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet

TWO_ALIS = "Ali,Saadi,U8", "Sara,Saadi,U8", "Ali,Hafez,U12"


def roster(*rows):
    return read_roster("\n".join(["name,club,category", *rows]).encode())


def everyone(desk):
    return sorted(f"{p.name},{p.club},{p.category}" for p in desk.players.all())


def test_rows_that_share_a_name_are_two_people_on_request_and_only_once(desk):
    with refused("bad-rows") as caught:
        desk.rosters.register(roster(*TWO_ALIS))
    assert "`namesakes`" in str(caught.value)
    for rows in TWO_ALIS, TWO_ALIS[::-1]:
        desk.rosters.register(roster(*rows), namesakes=True)
        assert everyone(desk) == sorted(TWO_ALIS)
    with refused("bad-rows"):
        desk.rosters.register(roster("Cy,A,U8", "cy,a,u8"), namesakes=True)


def test_the_wrong_child_is_not_entered(file_desk):
    desk, second = file_desk, roster("Ali,Hafez,U12")
    desk.rosters.register(roster("Ali,Saadi,U8"))
    desk.tournaments.create("cup")
    with refused("bad-rows") as caught:
        desk.rosters.enter("cup", second)
    assert "`update`" in str(caught.value)
    assert "`namesakes`" in str(caught.value)
    with refused("bad-rows"):
        desk.rosters.register(second)
    assert desk.rosters.enter("cup", second, update=True, dry_run=True).updated
    desk.rosters.enter("cup", second, namesakes=True)
    assert [entrant.club for entrant in desk.tournaments.show("cup").entrants] == ["Hafez"]
    assert desk.rosters.enter("cup", roster("Ali,,")).entered == []


def test_a_row_finds_its_own_among_namesakes_or_is_refused(file_desk):
    desk = file_desk
    desk.rosters.register(roster(*TWO_ALIS), namesakes=True)
    for row in "Ali,Hafez,", "Ali (Hafez),,", f"@{desk.players.find('Ali (Hafez)').id},,":
        assert [p.club for p in desk.rosters.register(roster(row)).known] == ["Hafez"]
    for row in "Ali,,", "Ali,Rumi,U8":
        with refused("bad-rows") as caught:
            desk.rosters.register(roster(row))
        assert "The registered Ali (Saadi, U8): `decide=2=@" in str(caught.value)


def test_next_seasons_roster_moves_each_namesake_up(file_desk):
    file_desk.rosters.register(roster(*TWO_ALIS), namesakes=True)
    older = "Ali,Hafez,U14", "Ali,Rumi,U8", "Ali,Saadi,U10", "Sara,Saadi,U10"
    file_desk.rosters.register(roster(*older), namesakes=True, update=True)
    assert everyone(file_desk) == list(older)


def test_a_player_with_no_details_is_not_taken_for_either_of_two_rows(file_desk):
    file_desk.players.add("Ali")
    with refused("bad-rows") as caught:
        file_desk.rosters.register(roster(*TWO_ALIS), namesakes=True)
    assert list(caught.value.fields["faults"]) == [2, 4]


@pytest.mark.parametrize(
    ("new", "known", "alike"),
    [
        ("Ali Mohamadi", "Ali Mohammadi", True),
        ("Okri, Ben", "Ben Okri", True),
        ("Jose Diaz", "José Díaz", True),
        ("Katherine Lee", "Catherine Lee", True),
        ("محمدرضا کریمی", "محمد رضا کریمی", True),
        ("Pupil 12", "Pupil 13", False),
        ("Ada", "Ava", False),
        ("Ben Okri", "Bea Okri-Li", False),
    ],
)
def test_which_names_are_very_alike(new, known, alike):
    assert lookalikes([new], ["Somebody Else", known]) == ({new: known} if alike else {})


def test_a_near_spelling_is_asked_about_until_the_two_are_merged(file_desk):
    file_desk.players.add("Ali Mohammadi")
    rows = roster("Ali Mohamadi,,", "Sara,,")
    with refused("bad-rows"):
        file_desk.rosters.register(rows)
    assert len(file_desk.rosters.register(rows, decide=["2=same"], dry_run=True).known) == 1
    file_desk.rosters.register(rows, decide=["2=new"])
    file_desk.players.merge("Ali Mohammadi", "Ali Mohamadi")
    again = file_desk.rosters.register(roster("Ali Mohamadi,,"))
    assert ([p.name for p in again.known], again.notes) == (["Ali Mohammadi"], [])


def test_a_sheet_tells_namesakes_apart_by_label_or_by_match(file_desk):
    file_desk.tournaments.create("cup")
    file_desk.rosters.enter("cup", roster(*TWO_ALIS, "Ben,,"), namesakes=True)
    file_desk.rounds.start("cup")

    def sheet(*rows):
        text = "\n".join(["match,player,guesses,opponent,opponent_guesses", *rows])
        return file_desk.sheets.import_("cup", read_sheet(text.encode()))

    with refused("bad-rows") as caught:
        sheet(",Ali,3,Ben,4")
    assert "could be" in str(caught.value)
    sheet("1,Ali,3,Ben,4", ",Ali (Hafez),3,Sara,4")
    assert file_desk.matches.show("cup/3").players == ["Ali (Saadi)", "Ali (Hafez)"]


def carry(source, slug, target, *decide):
    archive = read_archive(archive_bytes(source.archives.export(slug)))
    return target.archives.import_(archive, decide=decide)


@pytest.mark.parametrize("known_here", [False, True])
def test_an_archive_finds_its_players_after_a_rename(desk, another_desk, known_here):
    source = another_desk()
    if known_here:
        desk.players.add("Ada")
    start(source, slug="sep")
    start(source, slug="oct")
    carry(source, "sep", desk)
    source.players.edit("Ada", name="Ada Lovelace")
    desk.players.edit("Ben", name="Benjamin")
    assert carry(source, "oct", desk).linked == ["Ada", "Benjamin"]


def test_an_archive_carries_details_past_and_present(desk, another_desk):
    source = another_desk()
    source.players.add("Ada", club="North", category="U12")
    start(source)
    play_out(source)
    then = source.reports.standings("cup")
    source.tournaments.edit_entry("cup", "Ada", category="U14")
    source.players.edit("Ada", club="South")
    carry(source, "cup", desk)
    assert desk.reports.standings("cup") == source.reports.standings("cup")
    assert desk.reports.standings("cup", as_of=then.seq) == then
    desk.database.verify()


def test_namesakes_stay_two_people_when_they_come_in_two_archives(file_desk, another_desk):
    source = another_desk()
    start(source, slug="sep")
    (other,) = source.players.add("Ada", namesake=True)
    source.tournaments.create("oct")
    source.tournaments.enter("oct", f"@{other.id}")
    file_desk.players.add("Ada")
    assert carry(source, "sep", file_desk).linked == ["Ada"]
    assert carry(source, "oct", file_desk).added == ["Ada"]


@pytest.mark.parametrize("entrant", ["1", "ada"])
def test_an_archive_asks_about_a_name_from_another_school_once(file_desk, another_desk, entrant):
    source = another_desk()
    source.players.add("Ada", club="North", category="U8")
    start(source)
    start(source, slug="oct")
    file_desk.players.add("Ada", club="South", category="U8")
    with refused("ambiguous-player") as caught:
        carry(source, "cup", file_desk)
    assert "`decide=1=new`" in str(caught.value)
    assert file_desk.tournaments.all() == []
    assert carry(source, "cup", file_desk, f"{entrant}=new").added == ["Ada", "Ben"]
    assert carry(source, "oct", file_desk).added == []


def test_a_wrong_link_from_an_archive_is_split_for_good(desk, another_desk):
    source = another_desk()
    (theirs,) = source.players.add("Ada", club="North")
    source.seasons.create("year")
    for slug in "sep", "oct":
        start(source, slug=slug)
    source.seasons.add("year", "sep")
    (ours,) = desk.players.add("Ada", club="South")
    carry(source, "year", desk, f"sep/1=@{ours.id}")
    parted = desk.players.split("Ada", tournaments=["year"])
    assert (parted.id, parted.club, parted.other.club) == (theirs.id, "North", "South")
    carry(source, "oct", desk)
    assert desk.players.career(f"@{ours.id}").tournaments == []
    desk.database.verify()


def test_two_opponents_who_were_merged_here_arrive_as_two(file_desk, another_desk):
    source = another_desk()
    start(source)
    for name in "Ada", "Ben":
        source.tournaments.create(name)
        source.tournaments.enter(name, name)
        carry(source, name, file_desk)
    file_desk.players.merge("Ada", "Ben")
    assert carry(source, "cup", file_desk).added == ["Ben"]


def test_an_archive_without_ids_links_by_name_and_keeps_its_own_details(file_desk):
    archive = read_archive(RELEASES[0] / "cup.jsonl")
    entrant = next(each for each in archive.entrants if each.club)
    file_desk.players.add(entrant.name, club="Elsewhere", category="Veterans")
    assert file_desk.archives.import_(archive, decide=["1=same"]).linked == [entrant.name]
    entries = {e.name: e.club for e in file_desk.tournaments.show("cup").entrants}
    assert entries[entrant.name] == entrant.club


def test_an_older_archive_does_not_name_a_person_who_was_erased_here(desk, another_desk):
    source = another_desk()
    source.players.add("Ada", club="North")
    start(source, slug="sep")
    start(source, slug="oct")
    carry(source, "sep", desk)
    desk.players.erase("Ada")
    assert carry(source, "oct", desk).erased == 1
    assert desk.players.find("Ada") is desk.tournaments.show("oct").entrants[0].club is None
    desk.database.verify()


def test_rows_that_may_not_be_what_they_seem_are_not_stored_twice(file_desk):
    desk = file_desk
    desk.players.add("Ali", "Aly", club="Saadi")
    desk.players.merge("Ali", "Aly")
    twice = desk.rosters.register(roster("Ali,Saadi,U8", "Aly,Saadi,U9"), update=True)
    assert (twice.updated[0].category, len(twice.notes)) == ("U8", 1)
    moved = desk.rosters.register(roster("Ali,Hafez,U10"), namesakes=True)
    assert (len(moved.added), moved.notes) == (1, [])
    with refused("bad-rows"):
        desk.rosters.register(roster("@k3mf9x2abq,,"))
