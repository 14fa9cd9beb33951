import pytest

from tests.club import play, play_out, ranks, refused, start


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture
def circle(desk):
    """Ada beats Ben by 3, Ben beats Cy by 1, and Cy beats Ada by 1."""
    start(desk, 3, format="round-robin")
    for scores in {"Ada": 3, "Ben": 6}, {"Ben": 4, "Cy": 5}, {"Cy": 4, "Ada": 5}:
        desk.matches.result("cup", scores)


@pytest.mark.usefixtures("circle")
def test_a_round_robin_is_parted_by_guess_difference(desk):
    rows = desk.reports.standings("cup").rows
    assert [(r.player, r.points, r.guesses, r.guesses_against) for r in rows] == [
        *(("Ada", 1, 8, 10), ("Cy", 1, 9, 9), ("Ben", 1, 10, 8))
    ]


@pytest.mark.usefixtures("circle")
def test_an_explanation_adds_up_and_names_the_rule_that_parts_neighbours(desk):
    explained = desk.reports.explain("cup", "Cy")
    calculation = explained.tiebreaks[0]
    assert {term.opponent: term.value for term in calculation.terms} == {"Ben": -1, "Ada": 1}
    assert [(n.player, n.separated_by) for n in (explained.above, explained.below)] == [
        *(("Ada", "common-guess-difference"), ("Ben", "common-guess-difference"))
    ]


def test_a_category_is_ranked_among_itself(desk):
    desk.players.add("Ben", "Cy", "Dara", category="U12")
    start(desk, 4, format="round-robin")
    play_out(desk)
    assert ranks(desk, category="u12") == {"Ben": 1, "Cy": 2, "Dara": 3}
    with refused("unknown-category"):
        ranks(desk, category="U18")


def test_a_review_follows_knuths_example(desk):
    start(desk, rules="original")
    play(desk, "cup/1", "3632", "1122", "1344", "3526", "1462", "3632")
    (game,) = desk.reviews.review("cup/1/1")
    assert [row.codes_after for row in game.rows] == [256, 44, 7, 1, 1]
    assert (game.rows[3].skill, bool(game.rows[3].contradicts)) == (100, True)
    assert game.summary.startswith("Ben cracked the code in 5 guesses")


def test_a_review_goes_by_what_the_breaker_was_told(desk):
    start(desk, rules="original")
    play(desk, "cup/1", "3632", "1122 0,0", "3632", as_given=True)
    row = desk.reviews.review("cup/1/1")[0].rows[0]
    assert (row.wrong_mark, row.black, row.codes_after) == (True, 0, 4**4)


def test_stats_count_scored_games_and_wrong_marks(desk):
    start(desk, 3, format="round-robin")
    play(desk, "cup/2", "BRBG", "RBGY 1,2", "RRRR", "BRBG", "WWWW", *["RRRR"] * 10, as_given=True)
    desk.matches.result("cup/1", {"Ben": 5, "Cy": 5})
    stats = desk.reviews.stats("cup")
    assert [(p.player, p.average_guesses, p.wrong_marks) for p in stats.players] == [
        *(("Ben", 4, 0), ("Cy", 5, 0), ("Ada", 11, 1))
    ]
    assert (stats.histogram, stats.unsolved, stats.players[1].skill) == ({3: 1, 5: 2}, 1, None)
    assert (stats.best_game.game, stats.hardest_code.code) == ("cup/2/1", ["white"] * 4)
