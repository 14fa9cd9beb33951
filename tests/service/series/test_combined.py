"""The rules of a table of clubs, and of a season's."""

import pytest

from tests import club
from tests.club import refused
from tournament.domain import alike_clubs
from tournament.domain.alike_clubs import alike_among
from tournament.domain.people import club_names

CLUBS = {"Ada": "Oak", "Ben": "River", "Cy": "River", "Dara": "River", "Elif": "Oak"}


@pytest.fixture
def desk(file_desk):
    for name, school in CLUBS.items():
        file_desk.players.add(name, club=school)
    file_desk.seasons.create("club")
    file_desk.festivals.create("spring")
    return file_desk


def evening(desk, slug, order, format="round-robin", play=True):
    """Each beats those who are named later, so a league gives 0, 1, 2 points from the end."""
    desk.tournaments.create(slug, format=format)
    desk.tournaments.enter(slug, *order.split())
    desk.seasons.add("club", slug)
    desk.festivals.add("spring", slug, categories=[slug])
    desk.rounds.start(slug)
    if play:
        club.play_out(desk, slug)


def table(view):
    return [(row.rank, row.label, row.points) for row in view.rows]


def points(view):
    return {row.label: row.points for row in view.rows}


def test_a_club_scores_its_best_three_over_all_sections(desk):
    desk.players.add("Femi", "Gil", club="River")
    desk.players.add("Hana")
    evening(desk, "u8", "Ada Ben Cy Dara")
    evening(desk, "u10", "Femi Gil Elif Hana")
    view = desk.festivals.standings("spring")
    assert table(view) == [(1, "River", 3 + 2 + 2), (2, "Oak", 3 + 1)]
    assert view.notes == ["1 player has no club, and scores for none."]
    assert points(desk.clubs.standings("spring", best="all")) == {"River": 8, "Oak": 4}
    assert table(desk.clubs.standings("u8", best=1)) == [(1, "Oak", 3), (2, "River", 2)]


def test_a_season_scores_the_best_finished_tournaments(desk):
    evening(desk, "jan", "Ada Ben Cy")
    evening(desk, "feb", "Ben Ada Cy")
    evening(desk, "mar", "Ben Ada")
    evening(desk, "apr", "Cy Ada Dara", play=False)
    club.win(desk, desk.matches.all("apr", player="Cy")[0].match, "Cy")
    assert points(desk.seasons.standings("club")) == {"Ben": 4, "Ada": 3, "Cy": 0}
    desk.seasons.amend("club", best=1)
    view = desk.seasons.standings("club")
    assert table(view) == [(1, "Ada", 2), (1, "Ben", 2), (3, "Cy", 0)]
    results = [view.rows[1].result_in(each.slug) for each in view.tournaments]
    assert [result.counted for result in results] == [False, True, False]
    assert view.notes == ["Not finished, and so not counted yet: apr."]


def test_those_who_share_a_place_share_the_mean_of_its_points(desk):
    evening(desk, "cup", "Ada Ben Cy Dara Elif", "single-elimination")
    desk.seasons.amend("club", places="10,8,6,5")
    view = desk.seasons.standings("club")
    assert table(view) == [
        *((1, "Ada", 10), (2, "Ben", 8), (3, "Cy", 5.5), (3, "Dara", 5.5), (5, "Elif", 0))
    ]
    assert view.notes == []
    assert points(desk.clubs.standings("cup", places="10,8,6")) == {"River": 8 + 3 + 3, "Oak": 10}


def test_a_tie_goes_to_the_best_result_and_then_the_next(desk):
    desk.seasons.amend("club", places="4,3,2,1")
    evening(desk, "jan", "Ada Ben Cy Dara")
    evening(desk, "feb", "Ben Cy Ada Dara")
    evening(desk, "mar", "Dara Cy Ada Ben")
    assert table(desk.seasons.standings("club")) == [
        *((1, "Ben", 4 + 3 + 1), (2, "Ada", 4 + 2 + 2), (3, "Cy", 3 + 3 + 2), (4, "Dara", 6))
    ]
    working = desk.seasons.explain("club", "ada")
    assert (working.above.separated_by, working.below.separated_by) == ("result 2", "result 1")
    assert working.above.why.endswith("2 to 3.")


def test_a_club_in_another_case_spacing_or_keyboard_is_the_same_club(desk):
    spelt = ["Oak Hill", "oakhill", "Oak Hill", "علي ١٢", "علی 12"]  # An Arabic keyboard's first.
    for name, school in zip(CLUBS, spelt, strict=True):
        desk.players.edit(name, club=school)
    evening(desk, "cup", " ".join(CLUBS))
    assert table(desk.clubs.standings("cup")) == [(1, "Oak Hill", 9), (2, "علی 12", 1)]
    assert desk.clubs.explain("cup", "OAK  HILL").points == 9

    desk.tournaments.edit_entry("cup", "Ben", club="Oak Hil")
    view = desk.clubs.standings("cup")
    assert points(view)["Oak Hil"] == 3
    assert view.notes[0].startswith("'Oak Hil' and 'Oak Hill' are counted as two clubs.")


def test_corrections_disqualifications_and_cancellations_flow_through(desk):
    def both():
        return points(desk.seasons.standings("club")), points(desk.festivals.standings("spring"))

    evening(desk, "jan", "Ada Ben")
    evening(desk, "feb", "Elif Cy Dara")
    others = {"Elif": 2, "Cy": 1, "Dara": 0}
    assert both() == ({"Ada": 1, "Ben": 0, **others}, {"Oak": 3, "River": 1})
    desk.matches.correct("jan/1", {"Ada": 5, "Ben": 4}, reason="Swapped")
    assert both() == ({"Ada": 0, "Ben": 1, **others}, {"Oak": 2, "River": 2})
    desk.tournaments.disqualify("feb", "Elif", reason="Peeked")
    assert both() == ({"Ada": 0, "Ben": 1, **others, "Elif": 0}, {"Oak": 0, "River": 2})
    assert points(desk.clubs.standings("feb", places="10,8,6")) == {"River": 18, "Oak": 0}
    desk.tournaments.cancel("feb", reason="A practice")
    assert both() == ({"Ada": 0, "Ben": 1}, {"Oak": 0, "River": 1})


def test_merged_players_have_one_row(desk):
    evening(desk, "jan", "Ada Ben")
    evening(desk, "feb", "Elif Ben")
    desk.players.merge("Ada", "Elif")
    assert table(desk.seasons.standings("club")) == [(1, "Ada", 2), (2, "Ben", 0)]
    assert points(desk.festivals.standings("spring"))["Oak"] == 1


def test_a_category_is_ranked_afresh_and_keeps_its_points(desk):
    for name in "Ben", "Dara":
        desk.players.edit(name, category="U8")
    evening(desk, "jan", "Ada Ben Cy Dara")
    assert table(desk.seasons.standings("club", category="u8")) == [(1, "Ben", 2), (2, "Dara", 0)]
    assert table(desk.clubs.standings("jan", category="U8")) == [(1, "River", 2)]
    with refused("unknown-category"):
        desk.seasons.standings("club", category="U9")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Oak School", "Oak Shcool", True),
        ("Oak Primary", "The Oak", True),
        ("St Mary's", "Saint Marys, Leeds", True),
        ("Kingswood", "Ingswood", True),
        ("Rémy", "Remy", True),
        ("دبستان شهید بهشتی", "مدرسۀ بهشتی", True),
        ("School 12", "School 13", False),
        ("St Mark's", "St Mary's", False),
        ("North School", "South School", False),
        ("Oak Girls", "Oak Boys", False),
        ("!", "?", False),
    ],
)
def test_near_spellings_of_a_club(one, other, alike):
    assert bool(alike_among([one, other])) == bool(alike_among([other, one])) == alike


def test_hundreds_of_clubs_of_one_town_are_not_compared_each_with_each(monkeypatch):
    compared, compare = [], alike_clubs._are_alike
    monkeypatch.setattr(alike_clubs, "_are_alike", lambda *two: compared.append(1) or compare(*two))
    letters = "abcdefghijklmnopqrstuvwxyz"
    clubs = [f"Lincoln {a * 3}{b * 3} School" for a in letters for b in letters]
    assert alike_among([*clubs, "Lincon aaabbb"]) == [("Lincoln aaabbb School", "Lincon aaabbb")]
    assert 0 < len(compared) < len(clubs)


def test_of_two_spellings_as_common_a_club_is_given_the_one_fit_for_a_certificate():
    spelt = ["oak school", "OAK SCHOOL", "Oak School", "elm", "Elm", "elm"]
    assert sorted(club_names(spelt).values()) == ["Elm", "Oak School"]
