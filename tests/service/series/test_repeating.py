"""Same as last week."""

from freezegun import freeze_time

from tests.club import names, refused, start, win


def last_week(desk):
    start(desk, 5, format="arena", boards=2, max_guesses=12, name="Chess club", top=1, venue="Gym")
    desk.seasons.create("term")
    desk.seasons.add("term", "cup")
    desk.tournaments.keep_apart("cup", "Ben", "Cy")
    win(desk, "cup/1", "Ada")
    desk.tournaments.withdraw("cup", "Dara")
    desk.players.erase("Elif")
    desk.tournaments.finish("cup", now=True)


def test_it_has_the_settings_people_and_season_of_the_last_and_todays_date(desk):
    last_week(desk)
    with freeze_time("2031-03-04 12:00"):
        assert desk.seasons.repeat("cup").slug == "cup-2"
    old, new = (desk.tournaments.show(slug) for slug in ("cup", "cup-2"))
    assert (new.rules, new.venue, new.status) == (old.rules, "Gym", "open")
    assert (new.name, str(new.date)) == ("Chess club (2)", "2031-03-04")
    assert [each.label for each in new.entrants] == names(4)
    desk.rounds.start("cup-2")
    assert desk.prizes.show("cup-2").offer.top == 1
    assert desk.tournaments.kept_from("cup-2", 2) == {3: "Cy"}
    assert [each.slug for each in desk.seasons.show("term").tournaments] == ["cup", "cup-2"]

    assert desk.seasons.repeat("cup-2").slug == "cup-3"
    assert desk.tournaments.show("cup-3").name == "Chess club (3)"


def test_a_slug_that_is_taken_or_a_dry_run_stores_nothing(file_desk):
    last_week(file_desk)
    assert file_desk.seasons.repeat("cup", dry_run=True).dry_run
    with refused("slug-taken"):
        file_desk.seasons.repeat("cup", "term")
    assert len(file_desk.tournaments.all()) == len(file_desk.seasons.show("term").tournaments) == 1


def test_it_says_if_the_last_one_was_never_finished(file_desk):
    start(file_desk, 4, format="arena")
    (warning,) = file_desk.seasons.repeat("cup").warnings
    assert "cup is still running" in warning
