"""From heats to a final."""

import re

import pytest

from tests import club
from tests.club import refused
from tests.heats import entered, finish, heat, overturn, sent
from tournament.files.papers import Papers
from tournament.service.console.today import Today


def final(desk, *heats, settings=None, **terms):
    desk.tournaments.create("final", **settings or {})
    return desk.finals.promote("final", heats=heats, **terms)


def doubts(desk, slug="final"):
    return " ".join(desk.group(Today).of(slug).doubts)


def seeds(desk):
    entrants = sorted(desk.tournaments.show("final").entrants, key=lambda each: each.seed)
    return [each.name for each in entrants]


def answers(caught):
    return [answer.value for answer in caught.value.questions[0].answers]


def test_the_best_of_each_heat_go_through_and_the_log_says_from_where(desk):
    heat(desk, "oak", 3), heat(desk, "elm", 5)
    receipt = final(desk, "oak", "elm", top=2)
    assert "In from Elm: Elm 1 (place 1) and Elm 2 (place 2)." in receipt.changes
    desk.rounds.start("final")

    assert seeds(desk) == ["Elm 1", "Oak 1", "Elm 2", "Oak 2"]
    (event,) = (e for e in desk.history.log("final") if e.type == "PlayersQualified")
    assert "Oak 2 (Oak, place 2 of 3)" in event.text
    assert vars(desk.players.career("Oak 2").tournaments[-1].origin) == {
        "heat": "Oak",
        "place": 2,
        "players": 3,
        "shared": False,
    }
    desk.database.verify()


def test_a_dry_run_or_a_second_run_changes_nothing(file_desk):
    heat(file_desk, "oak", 3)
    assert "Oak 1" in final(file_desk, "oak", top=2, dry_run=True).changes[0]
    assert entered(file_desk) == []
    file_desk.finals.promote("final", heats=["oak"], top=2)
    seq = file_desk.tournaments.show("final").seq
    file_desk.finals.promote("final", heats=["oak"], top=2)
    assert file_desk.tournaments.show("final").seq == seq


def test_each_heat_keeps_its_own_number_and_none_takes_it_out(file_desk):
    heat(file_desk, "oak", 3), heat(file_desk, "elm", 3), heat(file_desk, "ash", 3)
    final(file_desk, "oak", top=2)
    file_desk.finals.promote("final", heats=["elm"], top=1)
    file_desk.finals.promote("final", heats=["ash"])
    assert entered(file_desk) == ["Oak 1", "Oak 2", "Elm 1", "Ash 1"]
    file_desk.finals.promote("final", heats=["oak"], top=0)
    assert entered(file_desk) == ["Elm 1", "Ash 1"]


def test_the_disqualified_the_erased_and_a_no_show_do_not_qualify(file_desk):
    desk = file_desk
    desk.players.add("Ada", "Ben", "Cy", "Dara", "Elif")
    desk.tournaments.create("oak", format="round-robin")
    desk.tournaments.enter("oak", "Ada", "Ben", "Cy", "Dara", "Elif")
    desk.rounds.start("oak")
    desk.tournaments.withdraw("oak", "Elif")
    finish(desk, "oak")
    desk.tournaments.disqualify("oak", "Ada")
    desk.players.erase("Cy")
    final(desk, "oak", top=5)
    assert entered(desk) == ["Ben", "Dara"]


def test_a_tie_for_the_last_place_is_asked_once(desk):
    ids = heat(desk, "oak", 4, level={2, 3})
    with refused("who-qualifies") as caught:
        final(desk, "oak", top=2)
    assert answers(caught) == [[ids[1]], [ids[2]], ids[1:3]]
    assert entered(desk) == []
    with refused("cannot-qualify"):
        desk.finals.promote("final", heats=["oak"], top=2, qualify=["Oak 3", "Oak 4"])

    desk.finals.promote("final", heats=["oak"], top=2, qualify=["Oak 3"])
    desk.finals.promote("final")
    assert (entered(desk), doubts(desk)) == (["Oak 1", "Oak 3"], "")


def test_all_of_a_tie_may_go_through_and_one_above_the_line_needs_no_word(file_desk):
    heat(file_desk, "oak", 4, level={2, 3}), heat(file_desk, "elm", 4, level={1, 2})
    final(file_desk, "oak", "elm", top=2, qualify=["Oak 2", "Oak 3"])
    assert len(entered(file_desk)) == 5
    assert doubts(file_desk) == ""


def test_beaten_semi_finalists_are_level(file_desk):
    heat(file_desk, "oak", 4, format="single-elimination")
    with refused("who-qualifies"):
        final(file_desk, "oak", top=3)


def test_spare_places_allow_for_the_size_of_a_heat(file_desk):
    heat(file_desk, "oak", 3), heat(file_desk, "elm", 9), heat(file_desk, "ash", 5)
    final(file_desk, "oak", "elm", "ash", top=1, fill_to=6)
    assert entered(file_desk)[3:] == ["Elm 2", "Ash 2", "Elm 3"]


def test_runners_up_who_cannot_be_told_apart_are_asked_about(file_desk):
    oak, elm = heat(file_desk, "oak", 3), heat(file_desk, "elm", 3)
    with refused("who-qualifies") as caught:
        final(file_desk, "oak", "elm", top=1, fill_to=3)
    assert answers(caught)[:2] == [[oak[1]], [elm[1]]]


def test_a_school_has_no_more_than_its_cap_and_the_place_passes_down(file_desk):
    heat(file_desk, "oak", 4), heat(file_desk, "elm", 5)
    file_desk.tournaments.edit_entry("elm", "Elm 1", club="Oak")
    final(file_desk, "oak", "elm", top=2, per_school=2, fill_to=6)
    assert entered(file_desk) == ["Elm 1", "Oak 1", "Elm 2", "Elm 3"]
    file_desk.finals.promote("final", per_school=0)
    assert len(entered(file_desk)) == 6


def test_one_who_played_in_two_heats_has_one_place(file_desk):
    (twice, *_), elm = heat(file_desk, "oak", 4), file_desk.players.add("Elm 2", "Elm 3")
    file_desk.tournaments.create("elm", format="round-robin")
    file_desk.tournaments.enter("elm", twice, *(each.name for each in elm))
    file_desk.rounds.start("elm")
    finish(file_desk, "elm")
    final(file_desk, "elm", "oak", top=1)
    assert entered(file_desk) == ["Oak 1", "Elm 2"]


def test_an_unfinished_heat_is_asked_about_and_its_places_are_held_back(file_desk):
    heat(file_desk, "oak", 4), heat(file_desk, "elm", 2)
    file_desk.matches.reset("elm/1", reason="not played yet")
    with refused("who-qualifies"):
        final(file_desk, "oak", "elm", top=1, fill_to=3)
    file_desk.finals.promote("final", heats=["oak", "elm"], top=1, fill_to=3, partial=True)
    assert entered(file_desk) == ["Oak 1", "Oak 2"]
    (warning,) = file_desk.matches.result("elm/1", {"1": 4, "2": 5}).warnings
    assert "Would now qualify: Elm 1" in warning


def test_other_rules_are_named_and_runners_up_are_not_compared_unasked(file_desk):
    heat(file_desk, "oak", 3), heat(file_desk, "ash", 4), heat(file_desk, "elm", 5, colours=6)
    named = "The rules of Elm differ from the rest, in colours."
    assert final(file_desk, "oak", "ash", "elm", top=1).warnings == [named]
    with refused("who-qualifies") as caught:
        file_desk.finals.promote("final", fill_to=4)
    assert named in str(caught.value)
    file_desk.finals.promote("final", fill_to=4, mixed_rules=True)
    assert entered(file_desk)[-1] == "Elm 2"


@pytest.mark.parametrize(
    "format", ["single-elimination", "double-elimination", "swiss", "round-robin"]
)
@pytest.mark.parametrize(("heats", "top"), [(2, 2), (3, 2), (4, 2), (2, 3), (5, 2), (3, 4)])
def test_winners_are_seeded_first_and_heat_mates_do_not_open(file_desk, format, heats, top):
    slugs = ["oak", "elm", "ash", "fir", "yew"][:heats]
    for size, slug in enumerate(slugs, top):
        heat(file_desk, slug, size if heats % 2 else 2 * top - size + heats)
    final(file_desk, *slugs, top=top, settings={"format": format})
    file_desk.rounds.start("final")
    places = [int(name[-1]) for name in seeds(file_desk)]
    assert places == sorted(places)
    opening = [m for m in file_desk.matches.all("final") if m.round == 1 and all(m.players)]
    assert opening
    assert all(match.players[0][:3] != match.players[1][:3] for match in opening)


def test_groups_part_heat_mates(file_desk):
    for slug in (slugs := ["oak", "elm", "ash", "fir"]):
        heat(file_desk, slug, 2)
    final(file_desk, *slugs, top=2, settings={"format": "round-robin", "groups": 2})
    file_desk.rounds.start("final")
    assert len({(e.club, e.group) for e in file_desk.tournaments.show("final").entrants}) == 8


def test_the_next_in_line_from_the_same_heat_stands_in(desk):
    heat(desk, "oak", 4), heat(desk, "elm", 9)
    final(desk, "oak", "elm", top=2)
    receipt = desk.finals.substitute("final", "Oak 1")
    assert receipt.changes == ["Out: Oak 1.", "In from Oak: Oak 3 (place 3)."]
    desk.tournaments.withdraw("final", "Oak 3")
    assert doubts(desk) == ""
    desk.finals.substitute("final", "Oak 3")
    assert (entered(desk), doubts(desk)) == (["Elm 1", "Elm 2", "Oak 2", "Oak 4"], "")
    assert "Nobody else" in desk.finals.substitute("final", "Oak 4").warnings[0]

    desk.finals.promote("final", qualify=["Oak 1"])
    desk.rounds.start("final")
    assert seeds(desk) == ["Elm 1", "Oak 1", "Elm 2", "Oak 2"]
    desk.database.verify()


def test_whoever_lost_the_tie_is_next_in_line_and_a_tie_for_that_is_asked(file_desk):
    heat(file_desk, "oak", 5, level={2, 3, 4})
    final(file_desk, "oak", top=2, qualify=["Oak 4"])
    with refused("who-qualifies"):
        file_desk.finals.substitute("final", "Oak 1")
    file_desk.finals.substitute("final", "Oak 1", qualify=["Oak 3"])
    file_desk.finals.substitute("final", "Oak 4")
    assert (entered(file_desk), doubts(file_desk)) == (["Oak 3", "Oak 2"], "")


def test_a_knockout_that_is_drawn_takes_no_substitute_and_nothing_changes(file_desk):
    heat(file_desk, "oak", 3)
    final(file_desk, "oak", top=2)
    file_desk.rounds.start("final")
    with refused("entries-closed"):
        file_desk.finals.substitute("final", "Oak 1")
    file_desk.rounds.undo("final")
    file_desk.finals.substitute("final", "Oak 1")
    assert entered(file_desk) == ["Oak 2", "Oak 3"]


def test_a_correction_is_told_and_stays_in_doubt_until_the_director_acts(desk):
    heat(desk, "oak", 4)
    final(desk, "oak", top=2)
    for dry_run in True, False:
        (warning,) = overturn(desk, "oak", 3, 2, dry_run=dry_run).warnings
        assert "Would now qualify: Oak 3" in warning
        assert "Would no longer qualify: Oak 2" in warning
    assert entered(desk) == ["Oak 1", "Oak 2"]
    assert "Oak 3" in doubts(desk)

    desk.finals.promote("final")
    assert (entered(desk), doubts(desk)) == (["Oak 1", "Oak 3"], "")
    desk.database.verify()


def test_a_final_that_is_let_stand_is_in_doubt_again_only_over_somebody_else(file_desk):
    heat(file_desk, "oak", 4), heat(file_desk, "elm", 3)
    final(file_desk, "oak", "elm", top=2)
    overturn(file_desk, "oak", 3, 2)
    file_desk.finals.let_stand("final")
    assert (doubts(file_desk), "Oak 2" in entered(file_desk)) == ("", True)
    overturn(file_desk, "elm", 2, 1)
    assert "Would be seeded anew: Elm" in doubts(file_desk)


def test_a_correction_that_makes_a_new_tie_or_changes_nobody(file_desk):
    heat(file_desk, "oak", 5)
    final(file_desk, "oak", top=2)
    assert overturn(file_desk, "oak", 5, 4).warnings == []
    (match,) = (m for m in file_desk.matches.all("oak") if set(m.entrants) == {2, 3})
    file_desk.matches.correct(match.match, {"2": 4, "3": 4}, reason="a draw")
    assert "are level for the last place" in doubts(file_desk)
    assert "no longer" not in doubts(file_desk)


def test_a_heat_that_is_in_play_again_moves_nobody_and_a_cancelled_one_does(file_desk):
    heat(file_desk, "oak", 2), heat(file_desk, "elm", 2)
    final(file_desk, "oak", "elm", top=1)
    file_desk.matches.reset("oak/1", reason="again")
    assert doubts(file_desk) == ""
    with refused("heat-unsettled"):
        file_desk.finals.promote("final")
    assert "no longer qualify: Oak 1" in file_desk.tournaments.cancel("oak").warnings[0]


def test_an_erased_qualifier_is_in_doubt_and_is_not_known_by_school_and_place(file_desk):
    heat(file_desk, "oak", 3)
    final(file_desk, "oak", top=2)
    file_desk.players.erase("Oak 1")
    assert "Would no longer qualify: Erased player 1." in doubts(file_desk)
    view = file_desk.finals.qualifiers("final")
    assert [each.player for each in view.schools[0].qualifiers] == ["Oak 2"]
    shown = [view, file_desk.tournaments.show("final"), file_desk.history.log("final")]
    assert not re.search("Oak 1|place.{1,3}1", str(shown))
    file_desk.finals.promote("final")
    assert (entered(file_desk), doubts(file_desk)) == (["Oak 2", "Oak 3"], "")
    file_desk.rounds.start("final")
    file_desk.players.erase("Oak 2")
    assert doubts(file_desk) == ""


def test_today_and_the_draw_tell_of_a_heat_that_is_awaited(file_desk):
    heat(file_desk, "oak", 3)
    club.start(file_desk, 2, "elm")
    final(file_desk, "oak", "elm", top=2, partial=True)
    told = ["final keeps 2 places for heats that are not finished: elm."]
    assert file_desk.group(Today).of("final").awaited == told
    assert file_desk.rounds.start("final").warnings == told


def test_places_that_cannot_be_filled_are_told(file_desk):
    heat(file_desk, "oak", 5)
    assert "only 2 of its 4" in final(file_desk, "oak", top=1, per_school=2, fill_to=4).warnings[0]


@pytest.mark.parametrize("has_withdrawn", [False, True])
def test_a_substitute_takes_the_empty_seat_in_a_swiss(file_desk, has_withdrawn):
    heat(file_desk, "oak", 4), heat(file_desk, "elm", 3)
    final(file_desk, "oak", "elm", top=2, settings={"format": "swiss", "rounds": 2})
    file_desk.rounds.start("final")
    seats = club.seated(file_desk, "final")
    if has_withdrawn:
        file_desk.tournaments.withdraw("final", "Oak 1")
    receipt = file_desk.finals.substitute("final", "Oak 1")
    assert (receipt.changes[-1], receipt.warnings) == ("Elm 2 and Oak 3 now meet at table 1.", [])
    assert club.seated(file_desk, "final") == seats | {1: {"Elm 2", "Oak 3"}}
    file_desk.database.verify()


def test_the_list_of_qualifiers_is_in_the_order_of_the_seeds(file_desk):
    heat(file_desk, "oak", 3), heat(file_desk, "elm", 3), heat(file_desk, "ash", 4, level=(1, 2))
    final(file_desk, "oak", "elm", "ash", top=2)
    file_desk.finals.substitute("final", "Oak 1")
    file_desk.finals.promote("final", qualify=["Oak 1"])
    listed = file_desk.finals.qualifiers("final").sections[0].qualifiers
    file_desk.rounds.start("final")
    assert [each.player for each in listed] == seeds(file_desk)
    assert [each.player for each in listed if each.origin.shared] == ["Ash 1", "Ash 2"]
    assert file_desk.players.career("Oak 1").tournaments[-1].shown_rank is None


def test_a_final_travels_without_its_heats(file_desk, another_desk):
    heat(file_desk, "oak", 3), heat(file_desk, "elm", 4)
    final(file_desk, "oak", "elm", top=2)
    (hall := another_desk()).archives.import_(sent(file_desk, "final"))
    assert doubts(hall) == ""
    with refused("heat-unsettled"):
        hall.finals.substitute("final", "Oak 1")
    hall.rounds.start("final")
    assert seeds(hall) == ["Elm 1", "Oak 1", "Elm 2", "Oak 2"]


def festival_of(desk, school, *groups):
    desk.festivals.create(school, name=f"{school.title()} day")
    for group in groups:
        heat(desk, slug := f"{school}-{group}".lower(), [f"{school} {group} {n}" for n in "123"])
        desk.festivals.add(school, slug, categories=[group])


def test_each_section_feeds_the_one_for_its_age_group(file_desk):
    festival_of(file_desk, "oak", "U8", "U10"), festival_of(file_desk, "elm", "U10", "U14")
    file_desk.festivals.create("final")
    file_desk.festivals.add_sections("final", ["Under 8", "U10"])
    (warning,) = file_desk.finals.promote("final", heats=["oak", "elm"], top=1).warnings
    assert "no section for these of elm-u14: U14" in warning
    young, old = file_desk.finals.qualifiers("final").sections
    assert [(e.player, e.origin.heat) for e in old.qualifiers] == [
        ("oak U10 1", "Oak day"),
        ("elm U10 1", "Elm day"),
    ]
    assert [e.category for e in file_desk.tournaments.show(young.slug).entrants] == ["U8"]
    file_desk.finals.substitute("final", "elm U10 1")
    overturn(file_desk, "oak-u8", 2, 1)
    assert "oak U8 2" in doubts(file_desk, "final")


def test_a_small_schools_one_heat_feeds_each_section_with_its_own(file_desk):
    heat(file_desk, "oak", 4)
    for number, group in enumerate(["U10", "U10", "U8", "U8"], 1):
        file_desk.tournaments.edit_entry("oak", str(number), category=group)
    file_desk.festivals.create("final")
    file_desk.festivals.add_sections("final", ["U8", "U10"])
    file_desk.finals.promote("final", heats=["oak"], top=1)
    assert [entered(file_desk, f"final-{each}") for each in ("u8", "u10")] == [["Oak 3"], ["Oak 1"]]


def test_a_schools_page_names_its_own_children_alone(file_desk):
    heat(file_desk, "oak", 3, club=False), heat(file_desk, "elm", 3)
    final(file_desk, "oak", "elm", top=1)
    page = file_desk.group(Papers).qualifiers("final", school="oak").text
    assert [name in page for name in ("Oak 1", "Oak 2", "Oak 3", "Elm")] == [
        True,
        True,
        False,
        False,
    ]
    with refused("unknown-club"):
        file_desk.group(Papers).qualifiers("final", school="Yew")


@pytest.mark.parametrize(
    ("code", "terms"),
    [
        ("no-heats", {"top": 2}),
        ("no-top", {"heats": ["oak"]}),
        ("bad-count", {"heats": ["oak"], "top": "two"}),
        ("own-heat", {"heats": ["final"], "top": 1}),
        ("unknown-tournament", {"heats": ["yew"], "top": 1}),
    ],
)
def test_what_cannot_be_meant_is_refused(file_desk, code, terms):
    heat(file_desk, "oak", 2)
    file_desk.tournaments.create("final")
    with refused(code):
        file_desk.finals.promote("final", **terms)
