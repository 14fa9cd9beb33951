"""How a child is getting on, and what to teach next."""

import json
from dataclasses import asdict

from tests.club import play, start, win
from tests.web.hall import Hall

CARELESS = "GYWN", "RBGY", "RBGY", "RBGY", "GYWN"
CAREFUL = "RBGY", "RBGY"


def evening(desk, date, ada=CARELESS, slug=None):
    """Ada sets first, so the second game is hers."""
    start(desk, 2, slug := slug or f"on-{date}", date=date)
    play(desk, f"{slug}/1", *CAREFUL, *ada)


def test_weeks_are_in_order_and_the_habit_is_shown_on_her_own_row(desk):
    evening(desk, "2031-03-11", CAREFUL)
    evening(desk, "2031-03-03")
    evening(desk, "2031-03-05")
    progress = desk.players.progress("Ada")

    weeks = [(str(week.date), week.games, week.average_guesses) for week in progress.weeks]
    assert weeks == [("2031-03-03", 2, 4), ("2031-03-11", 1, 1)]
    assert progress.weeks[0].skill < progress.weeks[1].skill
    habit = progress.habit
    assert (habit.habit, habit.guesses) == ("repeating", 4)
    assert habit.example.guess == habit.example.rows[0].guess == ["red", "blue", "green", "yellow"]
    assert desk.players.progress("Ben").habit is None


def test_bare_scores_give_a_chart_of_guesses_and_no_habit(file_desk):
    start(file_desk)
    win(file_desk, "cup/1", "Ada")
    progress = file_desk.players.progress("Ada")
    assert [(week.average_guesses, week.skill) for week in progress.weeks] == [(4, None)]
    assert progress.habit is None


def test_a_game_in_play_or_cancelled_tells_nothing(file_desk):
    evening(file_desk, "2031-03-03", CARELESS[:-1])
    evening(file_desk, "2031-03-04", slug="old")
    file_desk.tournaments.cancel("old")
    progress = file_desk.players.progress("Ada")
    assert (progress.weeks, progress.habit) == ([], None)
    assert file_desk.reviews.stats("on-2031-03-03").habits == []


def test_the_lesson_names_no_child(file_desk):
    evening(file_desk, "2031-03-03", slug="cup")
    (habit,) = file_desk.reviews.stats("cup").habits
    assert habit.habit == "repeating"
    assert "Ada" not in json.dumps(asdict(habit), default=str)
    hall = Hall(file_desk)
    wall = hall.request(
        "GET", "/console/t/cup/lesson?habit=repeating", headers=hall.bearer("director")
    ).text
    assert "already guessed in row 1" in wall
    assert "Ada" not in wall


def test_a_phone_shows_its_owners_progress_and_nobody_elses(file_desk):
    evening(file_desk, "2031-03-03", slug="cup")
    hall = Hall(file_desk)
    pages = {
        who: hall.request("GET", "/t/cup/play/progress", headers=hall.bearer(who)).text
        for who in ("Ada", "Ben")
    }
    assert ["same guess twice" in page for page in pages.values()] == [True, False]
    hall.get("/api/progress/Ada", "Ben", status=403)
