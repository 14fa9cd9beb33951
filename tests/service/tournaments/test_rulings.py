"""Penalties, disqualification, decided ties, and marks that were found wrong afterwards."""

import pytest

from tests.club import names, play, play_out, ranks, refused, row_of, start, win
from tournament.domain.standings.tiebreaks import TIEBREAKS


@pytest.fixture
def desk(file_desk):
    """The random days in `test_any_day` take these to PostgreSQL."""
    return file_desk


def draw_all(desk):
    for match in desk.matches.all("cup", open_only=True):
        desk.matches.result(match.match, dict.fromkeys(match.players, 4))


def test_a_penalty_moves_its_player_and_nobodys_tiebreaks(desk):
    figures = [name for name in TIEBREAKS if not name.startswith("head")]
    start(desk, 5, format="swiss", rounds=2, tiebreaks=figures)
    play_out(desk)
    desk.rounds.next("cup")
    play_out(desk)
    before = desk.reports.standings("cup")
    receipt = desk.tournaments.adjust("cup", "Ada", "−۱٫۵", reason="late")
    assert receipt.changes == ["Ada has a penalty of 1.5 points."]
    after = desk.reports.standings("cup").rows
    assert {r.player: r.tiebreaks for r in after} == {r.player: r.tiebreaks for r in before.rows}
    assert (row_of(desk, "Ada").points, row_of(desk, "Ada").adjustment) == (0.5, -1.5)
    assert ranks(desk)["Ada"] == 4
    assert [vars(a) for a in desk.reports.explain("cup", "Ada").adjustments] == [
        {"points": -1.5, "reason": "late"}
    ]
    desk.tournaments.adjust("cup", "Ada", 1.5)
    assert desk.reports.standings("cup").rows == before.rows


def test_the_next_round_is_paired_on_adjusted_points(desk):
    start(desk, 4, format="swiss")
    play_out(desk)
    desk.tournaments.adjust("cup", "Ben", -2)
    desk.tournaments.adjust("cup", "Dara", 1)
    desk.rounds.next("cup")
    assert set(desk.matches.all("cup", round=2)[0].players) == {"Ada", "Dara"}


@pytest.mark.parametrize("points", [0, "nan", "inf", 1e9, "half", ""])
def test_points_must_be_a_number_that_changes_something(desk, points):
    start(desk, format="round-robin")
    with refused("bad-points"):
        desk.tournaments.adjust("cup", "Ada", points)


def test_a_knockout_has_no_points_to_adjust(desk):
    start(desk)
    with refused("not-a-league"):
        desk.tournaments.adjust("cup", "Ada", 1)


def test_the_disqualified_forfeit_what_is_left_and_rank_last(desk):
    start(desk, 4, format="round-robin")
    win(desk, "cup/1", "Ada")
    desk.tournaments.disqualify("cup", "Ada")
    ada = row_of(desk, "Ada")
    assert (ada.rank, ada.disqualified, ada.won, ada.lost, ada.points) == (4, True, 1, 2, 1)
    assert desk.reports.explain("cup", "Ada").above.separated_by == "disqualification"
    for attempt in desk.tournaments.disqualify, desk.tournaments.enter, desk.tournaments.withdraw:
        with refused("disqualified"):
            attempt("cup", "Ada")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"format": "double-elimination"},
        {"format": "round-robin"},
        {"format": "swiss", "top_cut": 2, "tiebreaks": "seed"},
    ],
)
def test_a_champion_disqualified_after_play_hands_the_title_down(desk, settings):
    start(desk, 4, **settings)
    while play_out(desk) or desk.tournaments.show("cup").status != "finished":
        desk.rounds.next("cup")
    table, matches = desk.reports.standings("cup").rows, desk.matches.all("cup")
    desk.tournaments.disqualify("cup", "Ada")
    assert desk.tournaments.show("cup").winners == [table[1].player]
    assert (ranks(desk)["Ada"], desk.matches.all("cup")) == (4, matches)
    assert desk.players.career("Ada").tournaments[0].disqualified
    desk.tournaments.reinstate("cup", "Ada")
    assert desk.reports.standings("cup").rows == table


def test_a_tie_for_first_names_both_ways_to_part_it(desk):
    start(desk, format="round-robin")
    draw_all(desk)
    advice = desk.tournaments.show("cup").next
    assert "tournaments.decide" in advice
    assert "top_cut" in advice
    assert desk.tournaments.decide("cup", "Ben", "Ada").next.startswith("Ben wins cup.")
    assert desk.reports.explain("cup", "Ben").below.separated_by == "decision"
    desk.tournaments.decide("cup", "Ada", "Ben")
    assert ranks(desk) == {"Ada": 1, "Ben": 2}
    desk.tournaments.decide("cup", "Ada", "Ben", undo=True)
    assert ranks(desk) == {"Ada": 1, "Ben": 1}


def test_those_left_out_of_a_decision_stay_level_behind_it_until_they_are_ordered(desk):
    start(desk, 4, format="round-robin")
    draw_all(desk)
    assert (
        "from the same tie: Ada and Ben" in desk.tournaments.decide("cup", "Dara", "Cy").changes[0]
    )
    assert ranks(desk) == {"Dara": 1, "Cy": 2, "Ada": 3, "Ben": 3}
    desk.tournaments.decide("cup", "Ben", "Ada")
    desk.tournaments.decide("cup", "Cy", "Dara")
    assert ranks(desk) == {"Cy": 1, "Dara": 2, "Ben": 3, "Ada": 4}


def test_only_those_who_are_level_can_be_ordered(desk):
    start(desk, 4)
    play_out(desk)
    with refused("not-level"):
        desk.tournaments.decide("cup", "Ben", "Ada")
    with refused("bad-order"):
        desk.tournaments.decide("cup", "Cy", "cy")
    with refused("not-decided"):
        desk.tournaments.decide("cup", "Cy", "Dara", undo=True)
    desk.tournaments.decide("cup", "Dara", "Cy")
    assert ranks(desk) == {"Ada": 1, "Ben": 2, "Dara": 3, "Cy": 4}


def test_a_decision_lapses_for_good_when_a_correction_parts_its_players(desk):
    start(desk, format="round-robin")
    draw_all(desk)
    desk.tournaments.decide("cup", "Ben", "Ada")
    assert desk.matches.correct("cup/1", {"Ada": 5, "Ben": 5}, reason="slip").warnings == []
    assert ranks(desk) == {"Ben": 1, "Ada": 2}
    (warning,) = desk.matches.correct("cup/1", {"Ada": 4, "Ben": 5}, reason="slip").warnings
    assert warning.startswith("The decision between Ben and Ada lapses")
    desk.matches.correct("cup/1", {"Ada": 5, "Ben": 5}, reason="slip")
    assert ranks(desk) == {"Ada": 1, "Ben": 1}


def test_a_decision_across_the_line_picks_the_qualifier_and_outlasts_the_playoff(desk):
    start(desk, 3, format="round-robin", top_cut=2)
    draw_all(desk)
    desk.tournaments.decide("cup", "Cy", "Ben", "Ada")
    desk.rounds.next("cup")
    assert desk.matches.show("cup/4").players == ["Cy", "Ben"]
    assert win(desk, "cup/4", "Ben").warnings == []
    assert ranks(desk) == {"Ben": 1, "Cy": 2, "Ada": 3}


@pytest.mark.parametrize(
    ("rule", "status", "score"),
    [("correct", "cracked", 3), ("award", "awarded", 2), ("replay", "void", None)],
)
def test_a_wrong_mark_found_afterwards_follows_the_tournaments_rule(desk, rule, status, score):
    start(desk, wrong_feedback=rule)
    play(desk, "cup/1", "RRBB", "RGGG", "RRGG", "RRBB", "GGYY", "GGYY")
    before = desk.matches.show("cup/1")
    with refused("wrong-feedback"):
        desk.moves.correct("cup/1/1", row=1, feedback="0,1", reason="seen later")
    game = desk.moves.correct("cup/1/1", row=1, feedback="0,1", as_given=True, reason="seen").game
    assert (game.status, game.score, game.rows[0].placed) == (status, score, (0, 1))
    assert desk.history.replay("cup/1/1")[0].corrections[0].reason == "seen"
    desk.database.verify()

    desk.moves.correct("cup/1/1", row=1, feedback="1,0", reason="it was right")
    assert desk.matches.show("cup/1") == before
    with refused("nothing-to-correct"):
        desk.moves.correct("cup/1/1", row=1, feedback="1,0", reason="again")
    with refused("nothing-given"):
        desk.moves.correct("cup/1/1", "RRRR", feedback="1,0", reason="no row")


def test_a_rows_pegs_and_marks_can_be_put_right_together(desk):
    start(desk)
    play(desk, "cup/1", "RRBB", "RGGG")
    receipt = desk.moves.correct(
        "cup/1/1", "RRGG", row=1, feedback="1,0", as_given=True, reason="x"
    )
    assert (receipt.game.rows[0].black, receipt.game.rows[0].placed) == (2, (1, 0))


def test_the_playoff_is_told_apart_from_the_league(desk):
    start(desk, 3, format="round-robin", top_cut=2)
    play_out(desk)
    desk.rounds.next("cup")
    win(desk, "cup/4", "Ben")
    ben, _, cy = desk.reports.standings("cup").rows
    assert (ben.played, ben.won, ben.points) == (3, 2, 1)
    assert (ben.league.played, ben.league.won, ben.playoff.won, ben.playoff.lost) == (2, 1, 1, 0)
    assert (cy.league.played, cy.playoff) == (2, None)


def test_the_disqualified_are_last_in_their_category_whatever_their_group(desk):
    desk.players.add(*names(7), category="U8")
    start(desk, 7, format="round-robin", groups=2)
    play_out(desk)
    for player in "Ada", "Dara":
        desk.tournaments.disqualify("cup", player)
    assert list(ranks(desk, category="U8").items())[-2:] == [("Ada", 6), ("Dara", 6)]


def test_a_decision_outlasts_the_disqualification_of_one_of_its_players(desk):
    start(desk, 3, format="round-robin")
    draw_all(desk)
    desk.tournaments.decide("cup", "Cy", "Ada", "Ben")
    assert desk.tournaments.disqualify("cup", "Ada").warnings == []
    assert ranks(desk) == {"Cy": 1, "Ben": 2, "Ada": 3}
    desk.tournaments.reinstate("cup", "Ada")
    assert ranks(desk) == {"Cy": 1, "Ada": 2, "Ben": 3}


def test_a_decision_outside_the_playoff_outlasts_its_redrawing(desk):
    start(desk, 4, format="round-robin", top_cut=2)
    draw_all(desk)
    for player in "Ada", "Ben":
        desk.tournaments.adjust("cup", player, 1)
    desk.rounds.next("cup")
    desk.tournaments.decide("cup", "Dara", "Cy")
    assert desk.rounds.undo("cup").warnings == []
    assert (ranks(desk)["Dara"], ranks(desk)["Cy"]) == (3, 4)


def test_a_disqualified_player_wins_no_prize_for_a_game(desk):
    start(desk)
    play(desk, "cup/1", "RRBB", "RRGG", "RRBB", "GGYY", "RRRR", "RRBB", "GGYY")
    desk.tournaments.disqualify("cup", "Ada")
    stats = desk.reviews.stats("cup")
    assert (stats.best_game.codebreaker, stats.hardest_code.codemaker) == ("Ben", "Ben")
    assert [(p.player, p.disqualified) for p in stats.players] == [("Ben", False), ("Ada", True)]
