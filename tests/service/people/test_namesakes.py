"""A name is not an identity: ids, namesakes and merges."""

import pytest

from tests.club import play_out, refused, start

ALI = "Ali Mohammadi"
SAADI, HAFEZ = f"{ALI} (Saadi)", f"{ALI} (Hafez)"


@pytest.fixture
def alis(desk):
    """Their ids, as they are typed."""
    (first,) = desk.players.add(ALI, club="Saadi", category="U8")
    (second,) = desk.players.add(ALI, club="Hafez", category="U8", namesake=True)
    desk.players.add("Sara", "Ben")
    return f"@{first.id}", f"@{second.id}"


def drawn(desk, *players, slug="cup", **settings):
    desk.tournaments.create(slug, **settings)
    desk.tournaments.enter(slug, *players)
    desk.rounds.start(slug)


def test_an_id_outlasts_a_rename_and_names_its_player_anywhere(desk):
    start(desk)
    ada = f"@{desk.players.find('Ada').id}"
    desk.players.edit(ada.upper(), name="Ada Lovelace")
    assert desk.matches.result("cup/1", {ada: 3, "Ben": 4}).match.winner == "Ada Lovelace"
    assert f"@{desk.reports.standings('cup').rows[0].id}" == ada
    assert f"@{desk.players.ladder()[0].id}" == f"@{desk.players.career(ada).id}" == ada


def test_a_name_may_look_like_an_id_but_not_take_one_that_is_in_use(desk, alis):
    desk.players.add("@home")
    assert desk.players.find("@home").name == "@home"
    with refused("name-taken"):
        desk.players.add(alis[0], namesake=True)


def test_a_name_that_fits_two_is_refused_with_both_listed(desk, alis):
    desk.tournaments.create("cup")
    for attempt in (
        lambda: desk.players.erase(ALI),
        lambda: desk.players.career(ALI),
        lambda: desk.tournaments.enter("cup", ALI),
    ):
        with refused("ambiguous-player") as caught:
            attempt()
        assert f"{alis[0]} {ALI} (Saadi, U8) or {alis[1]} {ALI} (Hafez, U8)" in str(caught.value)
    assert desk.players.career(HAFEZ).club == "Hafez"


def test_a_name_means_the_one_who_is_in_the_tournament(desk, alis):
    drawn(desk, "Sara", alis[1])
    assert desk.matches.result("cup", {ALI: 3, "Sara": 4}).match.winner == ALI
    assert desk.players.career(ALI, tournament="cup").won == 1
    assert desk.players.career(alis[0]).won == 0


def test_a_name_means_the_one_who_is_in_the_match(desk, alis):
    drawn(desk, *alis, "Sara", "Ben")
    with refused("ambiguous-player"):
        desk.tournaments.withdraw("cup", ALI)
    assert desk.matches.result("cup/1", {ALI: 3, "Ben": 4}).match.winner == SAADI
    desk.moves.code("cup/2", "RRRR", first_maker=ALI)
    assert desk.moves.timeout("cup/2", ALI).changes[0] == f"{HAFEZ} is out of time."
    desk.matches.forfeit("cup/2", "Sara")
    with refused("ambiguous-player"):
        desk.matches.forfeit("cup/3", ALI)
    final = desk.matches.show("cup/3")
    assert final.players == [SAADI, HAFEZ]
    desk.matches.result("cup/3", dict(zip(final.players, [5, 4], strict=True)))
    assert desk.tournaments.show("cup").winners == [HAFEZ]
    assert (ALI, HAFEZ) in [(rung.player, rung.label) for rung in desk.players.ladder()]


def test_a_label_is_the_plainest_that_tells_them_apart(file_desk):
    desk = file_desk
    details = [("A", "U8"), ("B", "U8"), ("B", "U9"), ("B", "U8"), ("C", "U10"), ("C", "U8")]
    ids = [desk.players.add("Al", club=c, category=k, namesake=True)[0].id for c, k in details]
    drawn(desk, *(f"@{id}" for id in ids))
    labels = [entrant.label for entrant in desk.tournaments.show("cup").entrants]
    told_by = ["A", f"@{ids[1]}", "U9", f"@{ids[3]}", "U10", "C, U8"]
    assert labels == [f"Al ({each})" for each in told_by]
    assert [desk.reports.explain("cup", label).player for label in labels] == labels


@pytest.fixture
def twice(desk):
    """Ada won `sep`, and won `oct` under another spelling."""
    start(desk, slug="sep")
    (other,) = desk.players.add("Adda", club="North")
    drawn(desk, "Adda", "Ben", slug="oct")
    play_out(desk, "sep")
    play_out(desk, "oct")
    return f"@{other.id}"


def test_a_merge_joins_careers_and_rewrites_no_event(desk, twice):
    heads = desk.database.info().tournaments
    assert desk.players.merge("Ada", "Adda", dry_run=True).tournaments == ["oct"]
    assert desk.players.career("Ada").won == 1
    desk.players.merge("Ada", "Adda")
    for typed in "Ada", "adda", twice:
        career = desk.players.career(typed)
        assert (career.name, career.club, career.won) == ("Ada", "North", 2)
        assert desk.reports.explain("oct", typed).rank == 1
    assert [(rung.player, rung.matches) for rung in desk.players.ladder()] == [
        ("Ada", 2),
        ("Ben", 2),
    ]
    assert [player.name for player in desk.players.all()] == ["Ada", "Ben"]
    assert desk.database.verify() == heads
    with refused("name-taken"):
        desk.players.add("Adda")
    with refused("same-player"):
        desk.players.merge("Ada", twice)


def test_erasing_a_person_takes_every_name_that_was_merged_into_them(desk, twice):
    desk.players.merge("Ada", "Adda")
    desk.players.add("Ada L")
    desk.players.merge("Ada L", "Ada")
    desk.players.erase("Adda")
    assert [desk.players.find(typed) for typed in ("Ada", "Adda", "Ada L", twice)] == [None] * 4
    assert desk.tournaments.show("oct").entrants[0].club is None


def test_two_who_played_in_one_tournament_are_not_merged(desk, twice):
    with refused("both-entered"):
        desk.players.merge("Ben", "Adda")


def test_one_person_entered_twice_keeps_one_entry_after_a_merge(desk, twice):
    desk.tournaments.create("cup")
    desk.tournaments.enter("cup", "Adda", "Ada", "Ben")
    assert desk.players.merge("Ada", "Adda").withdrawn_from == ["cup"]
    assert desk.tournaments.enter("cup", "Adda", "1").first_seq is None
    assert desk.tournaments.reinstate("cup", "1").first_seq is None
    desk.rounds.start("cup")
    assert desk.matches.result("cup/1", {"Ada": 3, "Ben": 4}).match.entrants == [2, 3]


def test_a_label_means_one_child_in_every_command_of_a_tournament(desk, alis):
    drawn(desk, *alis, "Sara", "Ben", format="swiss")
    desk.tournaments.edit_entry("cup", alis[0], club="Hafez")
    desk.tournaments.edit_entry("cup", alis[1], club="Saadi")
    desk.tournaments.withdraw("cup", HAFEZ)
    assert desk.tournaments.enter("cup", HAFEZ).changes == [f"{HAFEZ} returns."]
    drawn(desk, SAADI, "Sara", slug="alone")
    assert desk.tournaments.withdraw("alone", SAADI).changes[0] == f"{ALI} withdraws."


def test_an_edit_gives_what_find_would(desk):
    desk.players.add("Ada")
    assert (
        vars(desk.players.edit("Ada", club="North")).items()
        >= vars(desk.players.find("Ada")).items()
    )
