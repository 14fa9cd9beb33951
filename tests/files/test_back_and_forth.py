"""Archives that are sent again, after either side has changed its copy."""

import pytest

from tests import festival
from tests.club import ranks, refused
from tests.heats import entered, heat, overturn, sent
from tournament.files.archives import read_archive
from tournament.files.exports import Exports


@pytest.fixture
def school(another_desk):
    heat(school := another_desk(), "oak", 4)
    return school


@pytest.fixture
def district(desk, school):
    desk.archives.import_(sent(school, "oak"))
    return desk


def both_change(school, district):
    overturn(school, "oak", 3, 2)
    overturn(district, "oak", 4, 3)
    return sent(school, "oak")


def test_a_resent_archive_tells_its_results_places_and_names_and_what_the_final_lacks(
    school, district
):
    district.tournaments.create("final")
    district.finals.promote("final", heats=["oak"], top=2)
    overturn(school, "oak", 3, 2)
    school.players.edit("Oak 1", name="Oak One")
    for dry_run in True, False:
        report = district.archives.import_(sent(school, "oak"), dry_run=dry_run)
        assert report.changes == [
            "Match 2: Oak 3 beats Oak 2, 4 guesses to 5. "
            "Before: Oak 2 beats Oak 3, 4 guesses to 5.",
            "Oak 3 goes from place 3 to place 2.",
            "Oak 2 goes from place 2 to place 3.",
            "Oak 1 is now Oak One.",
        ]
        assert "Would now qualify: Oak 3" in report.warnings[0]
    assert entered(district) == ["Oak One", "Oak 2"]


def test_a_spelling_alone_is_taken_but_not_over_one_made_here(school, district):
    school.players.edit("Oak 1", name="Oak One")
    assert district.archives.import_(sent(school, "oak")).changes == ["Oak 1 is now Oak One."]
    district.players.edit("Oak One", name="Oak Won")
    with refused("name-differs"):
        district.archives.import_(sent(school, "oak"))
    with refused("already-imported"):
        district.archives.import_(sent(school, "oak"), decide=["1=keep"])
    with refused("name-differs"):
        school.archives.import_(sent(district, "oak"))
    school.archives.import_(sent(district, "oak"), decide=["1=rename"])
    assert ranks(school, "oak")["Oak Won"] == 1


def test_a_name_that_was_merged_or_erased_here_does_not_come_back(school, district):
    district.players.add("Ada")
    district.players.merge("Ada", "Oak 1")
    district.players.erase("Oak 2")
    overturn(school, "oak", 4, 3)
    district.archives.import_(sent(school, "oak"))
    assert [*ranks(district, "oak")][:2] == ["Ada", "Erased player 2"]


def test_where_both_have_changed_it_shows_how_and_stores_nothing(school, district):
    archive = both_change(school, district)
    with refused("copies-differ") as caught:
        district.archives.import_(archive)
    told = str(caught.value)
    assert "Here: Oak 4 beats Oak 3" in told
    assert "In the archive: Oak 3 beats Oak 2" in told
    assert "Oak 3 goes from place 4 to place 2." in told
    assert len(district.tournaments.all(cancelled_too=True)) == 1


@pytest.mark.parametrize(("take", "order"), [("theirs", "1324"), ("oak=ours", "1243")])
def test_either_goes_on_and_the_other_is_kept_whole(school, district, another_desk, take, order):
    district.seasons.create("year")
    district.seasons.add("year", "oak")
    archive = both_change(school, district)
    logs = [[e.hash for e in desk.history.log("oak")] for desk in (school, district)]
    report = district.archives.import_(archive, take=[take])

    assert "".join(name[-1] for name in ranks(district, "oak")) == order
    assert "".join(row.label[-1] for row in district.seasons.standings("year").rows) == order
    assert district.tournaments.show(report.set_aside).status == "cancelled"
    kept = [[e.hash for e in district.history.log(slug)] for slug in ("oak", report.set_aside)]
    assert sorted([kept[0], kept[1][:-2]]) == sorted(logs)
    assert (len(district.players.all()), len(district.players.career("Oak 1").tournaments)) == (
        4,
        1,
    )
    district.database.verify()
    district.database.rebuild()
    with refused("already-imported"):
        district.archives.import_(archive, take=[take])

    (third := another_desk()).archives.import_(sent(district, "oak"))
    assert third.archives.import_(sent(district, report.set_aside)).outcome == "new"
    third.database.verify()


def test_after_taking_theirs_the_school_can_go_on_and_the_final_follows_it(school, district):
    district.tournaments.create("final")
    district.finals.promote("final", heats=["oak"], top=2)
    report = district.archives.import_(both_change(school, district), take=["theirs"])
    assert "Would now qualify: Oak 3" in report.warnings[0]
    overturn(school, "oak", 2, 3)
    report = district.archives.import_(sent(school, "oak"))
    assert (report.outcome, report.warnings) == ("updated", [])


def test_a_director_who_kept_theirs_can_think_again(school, district):
    archive = both_change(school, district)
    for take in "ours", "theirs":
        district.archives.import_(archive, take=[take])
    assert ranks(district, "oak") == ranks(school, "oak")
    district.database.verify()


@pytest.mark.parametrize("take", ["theirs", "ours"])
def test_each_may_have_entered_another_latecomer_or_cancelled_it(file_desk, another_desk, take):
    (school := another_desk()).tournaments.create("cup", format="swiss")
    file_desk.archives.import_(sent(school, "cup"))
    school.tournaments.enter_new("cup", "Yan")
    file_desk.tournaments.enter_new("cup", "Zed")
    file_desk.tournaments.cancel("cup")
    report = file_desk.archives.import_(sent(school, "cup"), take=[take])
    names = [entered(file_desk, slug) for slug in ("cup", report.set_aside)]
    assert names == [["Yan"], ["Zed"]][:: 1 if take == "theirs" else -1]
    file_desk.database.verify()


@pytest.mark.parametrize("take", ["theirs", "ours"])
def test_a_festival_and_a_section_of_it_may_both_have_parted(desk, another_desk, take):
    festival.set_up(school := another_desk())
    desk.archives.import_(sent(school, "spring"))
    for side, word in (school, "theirs"), (desk, "ours"):
        side.festivals.amend("spring", venue=word)
        side.tournaments.amend("u8", name=word)
    with refused("copies-differ") as caught:
        desk.archives.import_(sent(school, "spring"))
    assert len(caught.value.questions) == 2
    desk.archives.import_(sent(school, "spring"), take=[take])
    (spring,) = desk.festivals.all()
    assert (spring.slug, spring.venue, spring.tournaments[0].name) == ("spring", take, take)
    assert desk.tournaments.show("u8").festival == "spring"
    desk.database.verify()


def test_namesakes_from_two_heats_that_name_no_school_are_asked_about(file_desk, another_desk):
    archives = []
    for slug in "oak", "elm":
        heat(school := another_desk(), slug, ["Ali Rezaei", f"{slug} child"], club=False)
        archives.append(sent(school, slug))
    file_desk.archives.import_(archives[0])
    with refused("ambiguous-player"):
        file_desk.archives.import_(archives[1])
    file_desk.archives.import_(archives[1], decide=["1=new"])
    file_desk.tournaments.create("final")
    file_desk.finals.promote("final", heats=["oak", "elm"], top=1)
    labels = [each.label for each in file_desk.tournaments.show("final").entrants]
    assert labels == ["Ali Rezaei (Oak)", "Ali Rezaei (Elm)"]


def test_heats_that_are_called_alike_are_numbered_and_go_by_their_schools(file_desk, another_desk):
    for name in "Oak", "Elm":
        heat(school := another_desk(), "heat", [f"{name} 1", f"{name} 2"], club=False)
        school.tournaments.edit_entry("heat", "1", club=name)
        file_desk.archives.import_(sent(school, "heat"), renumber=True)
    file_desk.tournaments.create("final")
    file_desk.finals.promote("final", heats=["heat", "heat-2"], top=1)
    assert [e.origin.heat for e in file_desk.tournaments.show("final").entrants] == ["Oak", "Elm"]


def test_a_template_gives_each_school_a_heat_of_its_own_and_no_child(file_desk, another_desk):
    festival.set_up(file_desk)
    file_desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    file_desk.tournaments.amend("u8", colours=6, boards=3)
    file = file_desk.group(Exports).template("spring").content
    assert b'"entrant"' not in file

    for name in "Oak School", "دبستان سرو":
        school = another_desk()
        with refused("which-school"):
            school.archives.import_(read_archive(file))
        slug = school.archives.import_(read_archive(file), name=name).tournament
        own, model = school.festivals.show(slug), file_desk.festivals.show("spring")
        assert own.name == name
        assert [t.categories for t in own.tournaments] == [t.categories for t in model.tournaments]
        rules = school.tournaments.rules(own.tournaments[0].slug)
        assert (len(rules.colours), rules.boards, rules.format) == (6, None, "swiss")
        assert file_desk.archives.import_(sent(school, slug)).outcome == "new"


def test_a_tournaments_template_on_the_command_line(cli, tmp_path):
    cli("tournament create model --format swiss --max-guesses 12")
    cli(f"tournament export model --template -o {(file := tmp_path / 'heats.jsonl')}")
    assert "--name" in cli(f"tournament import {file}", exits=1).stderr
    cli(f"tournament import {file} --name Oak")
    assert cli.json("tournament show oak")["rules"]["max_guesses"] == 12


def test_a_director_who_kept_their_own_may_think_again(school, district):
    archive = both_change(school, district)
    district.archives.import_(archive, take=["ours"])
    with refused("copies-differ"):
        district.archives.import_(archive)
    district.archives.import_(archive, take=["theirs"])
    assert ranks(district, "oak") == ranks(school, "oak")
    district.database.verify()
