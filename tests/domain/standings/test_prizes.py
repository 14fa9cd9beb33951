import pytest

from tests.club import names, play_out, refused, start, win


@pytest.fixture
def desk(file_desk):
    return file_desk


def lists(desk, slug="cup", **offer):
    return {
        contest.title: [(winner.place, winner.label) for winner in contest.winners]
        for contest in desk.prizes.show(slug, **offer).prizes
    }


def league(desk, categories, clubs="", slug="cup", **settings):
    """A round robin that ends in the order of entry."""
    for at, name in enumerate(names(len(categories))):
        desk.players.add(name, category=categories[at], club=clubs[at : at + 1])
    start(desk, len(categories), slug, format="round-robin", **settings)
    play_out(desk, slug)


def test_prizes_go_overall_by_category_and_by_club_and_pass_down_when_asked(desk):
    league(desk, ["U8", "u8", "U12", "U8", "U12", ""], "NSSNE")
    assert lists(desk, top=2, top_category=1, top_clubs=2) == {
        "Overall": [(1, "Ada"), (2, "Ben")],
        "Category U8": [(1, "Ada")],
        "Category U12": [(1, "Cy")],
        "Clubs and schools": [(1, "N"), (2, "S")],
    }
    view = desk.prizes.show("cup", top=2, one_each=True, top_clubs=0)
    assert [[(w.label, w.place, w.passed_down) for w in c.winners] for c in view.prizes] == [
        [("Ada", 1, False), ("Ben", 2, False)],
        [("Dara", 1, True)],
        [("Cy", 1, False), ("Elif", 2, False)],
    ]
    assert lists(desk, top=0, top_category=0, top_clubs=1, best=1, places="1,1") == {
        "Clubs and schools": [(1, "N"), (1, "S")]
    }


def test_a_category_that_is_the_whole_field_and_a_lone_club_have_no_list(desk):
    league(desk, ["U8"] * 3, "NNN")
    assert list(lists(desk)) == ["Overall"]
    assert list(lists(desk, top=0)) == ["Category U8"]


def test_a_category_of_one_wins_nothing_until_asked_and_the_podium_is_read_out_once(desk):
    league(desk, ["Under 10"] * 3 + ["U1O"])
    assert list(lists(desk)) == ["Overall"]
    (warning,) = desk.prizes.show("cup").warnings
    assert warning.startswith("Category U1O has no prize in cup, as Dara is its only player.")
    assert lists(desk, every_category=True)["Category U1O"] == [(1, "Dara")]
    (warning,) = desk.prizes.show("cup", every_category=True).warnings
    assert warning.startswith("These options are only being tried")

    # The others keep their own list if the stray has taken a place on the podium.
    desk.tournaments.edit_entry("cup", "Dara", category="Under 10")
    desk.tournaments.edit_entry("cup", "Ada", category="U12")
    assert lists(desk)["Category Under 10"] == [(1, "Ben"), (2, "Cy"), (3, "Dara")]


def test_a_category_wins_nothing_in_a_section_that_does_not_take_it(desk):
    league(desk, ["U12"] * 3 + ["U10"] * 2)
    desk.festivals.create("day")
    desk.festivals.add("day", "cup", categories=["U12"])
    for slug in "day", "cup":
        (contest,), (warning,) = (view := desk.prizes.show(slug)).prizes, view.warnings
        assert (contest.kind, "Dara and Elif" in warning) == ("overall", True)
    desk.festivals.add("day", "cup", categories=["U12,U10"])
    assert lists(desk)["Category U10"] == [(1, "Dara"), (2, "Elif")]


def test_the_disqualified_win_nothing_while_the_withdrawn_and_erased_keep_their_places(desk):
    league(desk, [""] * 4, "NSEE", cycles=2)
    desk.matches.reset(desk.matches.all("cup", player="Ben")[-1].match, reason="not played")
    desk.tournaments.withdraw("cup", "Ben")
    desk.tournaments.disqualify("cup", "Ada", reason="peeked")
    desk.players.erase("Cy")
    assert lists(desk) == {
        "Overall": [(1, "Ben"), (2, "Erased player 3"), (3, "Dara")],
        "Clubs and schools": [(1, "S"), (2, "E")],
    }


def test_a_shared_third_place_is_pointed_out_until_it_is_decided(desk):
    start(desk, 4)
    play_out(desk)
    (overall,) = desk.prizes.show("cup").prizes
    assert [(w.place, w.shared, w.points) for w in overall.winners[2:]] == [(3, True, None)] * 2
    assert overall.ties == [
        "A tie: Cy and Dara share place 3. To settle it by a play-off or a lot, use "
        "`tournaments.decide()`."
    ]
    assert desk.prizes.show("cup", top=2).prizes[0].ties == []
    desk.tournaments.decide("cup", "Dara", "Cy", reason="lot")
    assert lists(desk)["Overall"] == [(1, "Ada"), (2, "Ben"), (3, "Dara")]


def test_one_who_only_forfeited_wins_nothing_and_a_double_forfeit_leaves_no_first(desk):
    start(desk, 4)
    desk.matches.forfeit("cup/1", "Dara")
    win(desk, "cup/2", "Ben")
    assert desk.prizes.show("cup").provisional
    win(desk, "cup/3", "Ada")
    assert lists(desk)["Overall"] == [(1, "Ada"), (2, "Ben"), (3, "Cy")]

    start(desk, 4, "vase")
    win(desk, "vase/1", "Ada")
    win(desk, "vase/2", "Ben")
    desk.matches.forfeit("vase/3", "Ada", "Ben")
    assert [place for place, _ in lists(desk, "vase")["Overall"]] == [2, 2, 3, 3]


def test_groups_with_no_playoff_have_their_own_prizes(desk):
    league(desk, ["U8", "U8", "U9", "U9"], groups=2)
    assert lists(desk, top=1, top_category=1) == {
        "Group A": [(1, "Ada")],
        "Group B": [(1, "Ben")],
        "Category U8": [(1, "Ada"), (1, "Ben")],
        "Category U9": [(1, "Dara"), (1, "Cy")],
    }
    assert desk.prizes.show("cup").prizes[2].ties[0].endswith("so nothing can part them.")


def test_a_child_in_two_sections_keeps_the_better_place(desk):
    start(desk, 3, "one", format="round-robin")
    desk.tournaments.create("two", format="round-robin")
    desk.tournaments.enter("two", "Ben", "Cy")
    desk.tournaments.create("empty")
    desk.rounds.start("two")
    play_out(desk, "one")
    play_out(desk, "two")
    desk.festivals.create("day")
    desk.festivals.add("day", "one", "two", "empty")
    assert lists(desk, "day", top=2, one_each=True) == {
        "one": [(1, "Ada"), (2, "Cy")],
        "two": [(1, "Ben")],
    }
    assert not desk.prizes.show("day").provisional


def test_what_has_no_prizes_is_refused(desk):
    desk.tournaments.create("vase")
    with refused("not-started"):
        desk.prizes.show("vase")
    start(desk)
    for count in "three", -1, 101:
        with refused("bad-prizes"):
            desk.prizes.show("cup", top_clubs=count)
    desk.tournaments.cancel("cup", reason="snow")
    with refused("no-prizes"):
        desk.prizes.show("cup")
