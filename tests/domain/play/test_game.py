"""The rules of a match: given these events, when this is asked, then those follow."""

import pytest

from tests.club import refused
from tournament.domain import events as e
from tournament.domain.play import corrections, moves, results
from tournament.domain.play.pegs import Feedback
from tournament.domain.settings import resolve
from tournament.domain.settle import settle
from tournament.domain.tournament import NoPast, Tournament

ADA, BEN = 1, 2
CODE, MISS, NEAR = (1, 0, 1, 2), (0, 1, 2, 3), (1, 0, 2, 2)
WRONG = Feedback(1, 2)


class Given:
    """Ada, the better seed, is first-named against Ben."""

    def __init__(self, *history, knockout=False, **settings):
        self.rules = resolve(settings)
        seats = e.Source("entrant", ADA), e.Source("entrant", BEN)
        self.tournament = Tournament(NoPast()).after(
            [
                e.Fact(None, e.PlayersSeeded("entry", (ADA, BEN))),
                e.Fact(None, e.TournamentStarted(self.rules)),
                e.Fact(1, e.MatchScheduled("main", 1, 1, seats, 1 if knockout else None)),
                *(e.Fact(1, event) for event in history),
            ]
        )
        self.match = self.tournament.match(1)

    def then(self, decided):
        facts = [e.Fact(1, event) for event in decided]
        return [event for _, event in facts + settle(self.tournament, facts)]

    def when_code(self, code=CODE, first_maker=None):
        return self.then(moves.set_code(self.match, self.rules, code, "salt", first_maker))

    def when_guess(self, guess, placed=None, **options):
        return self.then(moves.guess(self.match, self.rules, guess, placed, **options))

    def when_scores(self, ada, ben):
        scores = {p: results.parse_scores(s, self.rules) for p, s in ((ADA, ada), (BEN, ben))}
        return self.then(results.report(self.match, self.rules, scores))


def code_set(game=1, maker=ADA):
    return e.CodeSet(game, maker, CODE, "salt")


def misses(count, game=1):
    rows = range(1, count + 1)
    return [x for n in rows for x in (e.GuessMade(game, n, MISS), e.FeedbackGiven(game, n, 0, 3))]


def scored(game, maker, score):
    return e.GameReported(game, maker, "cracked", score)


def test_the_first_named_makes_the_first_code():
    assert Given().when_code() == [code_set(maker=ADA)]


def test_the_desk_may_choose_the_first_maker():
    assert Given().when_code(first_maker=BEN) == [code_set(maker=BEN)]


def test_the_roles_swap_for_the_second_game():
    assert Given(scored(1, BEN, 5)).when_code() == [code_set(2, ADA)]
    with refused("maker-already-chosen"):
        Given(scored(1, BEN, 5)).when_code(first_maker=ADA)


def test_a_guess_and_its_feedback_are_two_events():
    assert Given(code_set()).when_guess(MISS) == misses(1)


def test_a_guess_needs_a_code_and_a_code_needs_the_game_before_it_over():
    with refused("no-code-yet"):
        Given().when_guess(MISS)
    with refused("game-in-play"):
        Given(code_set()).when_code()


@pytest.mark.parametrize("most", [10, 12])
def test_a_right_last_guess_counts_and_a_wrong_one_leaves_the_code_unsolved(most):
    given = Given(code_set(), *misses(most - 1), max_guesses=most)
    assert given.when_guess(CODE)[-1] == e.GameFinished(1, "cracked", most, most)
    assert given.when_guess(MISS)[-1] == e.GameFinished(1, "uncracked", most + 1, most)


def test_the_lower_total_wins():
    given = Given(scored(1, ADA, 3), code_set(2, BEN), *misses(1, game=2))
    assert given.when_guess(CODE)[-1] == e.MatchFinished("played", ADA, (2, 3))


def test_a_lost_cause_is_still_played_out():
    given = Given(scored(1, ADA, 1), code_set(2, BEN), *misses(2, game=2))
    assert isinstance(given.when_guess(MISS)[-1], e.FeedbackGiven)


def test_nothing_is_played_after_the_end():
    given = Given(scored(1, ADA, 3), scored(2, BEN, 4), e.MatchFinished("played", BEN, (4, 3)))
    for move in (given.when_code, given.when_guess):
        with refused("match-finished"):
            move(CODE)


def test_a_league_draw_stands():
    assert Given().when_scores("5", "5")[-1] == e.MatchFinished("played", None, (5, 5))


def test_a_level_knockout_goes_on_in_pairs():
    given = Given(knockout=True)
    assert given.when_scores("5", "5") == [scored(1, ADA, 5), scored(2, BEN, 5)]
    assert given.when_scores("5,6", "5,4")[-1] == e.MatchFinished("played", BEN, (11, 9))


def test_when_the_extra_pairs_run_out_the_better_seed_goes_through():
    given = Given(knockout=True, extra_pairs=1)
    assert given.when_scores("5,4", "5,4")[-1] == e.MatchFinished("played", ADA, (9, 9))


def test_an_unsolved_code_costs_the_unsolved_score():
    given = Given(unsolved_score=15)
    assert given.when_scores("x", "10")[-1] == e.MatchFinished("played", BEN, (15, 10))


@pytest.mark.parametrize(
    ("ada", "ben", "code"),
    [
        ("0", "4", "bad-score"),
        ("12", "4", "bad-score"),
        ("5,4", "4,4", "too-many-games"),
        ("5,4", "4", "too-many-games"),
    ],
)
def test_scores_must_fit_the_match(ada, ben, code):
    with refused(code):
        Given().when_scores(ada, ben)


def test_scores_come_in_whole_pairs():
    with refused("uneven-games"):
        Given(games=4).when_scores("5", "4,4")
    with refused("uneven-games"):
        Given(scored(1, ADA, 5), games=4).when_scores("5", "4")


def test_the_three_duplicate_rules():
    with refused("duplicate-in-code"):
        Given(code_duplicates=False).when_code(CODE)
    with refused("duplicate-in-guess"):
        Given(code_set(), duplicates=False).when_guess(NEAR)
    with refused("repeated-guess"):
        Given(code_set(), *misses(1), repeat_guesses=False).when_guess(MISS)


def test_a_forbidden_guess_as_given_is_flagged_and_uses_its_row():
    given = Given(code_set(), *misses(1), repeat_guesses=False)
    assert given.when_guess(MISS, as_given=True)[0] == e.GuessMade(1, 2, MISS, flagged=True)


def test_a_wrong_mark_is_first_taken_for_a_typing_slip():
    with refused("wrong-feedback") as caught:
        Given(code_set()).when_guess(MISS, WRONG)
    assert "0 black, 3 white" in str(caught.value)


@pytest.mark.parametrize(
    ("policy", "guess", "endings"),
    [
        ("correct", MISS, []),
        ("correct", CODE, [("cracked", 3)]),
        ("award", MISS, [("awarded", 4)]),
        ("award", CODE, [("awarded", 3)]),
        ("replay", MISS, [("void", None)]),
    ],
)
def test_the_policy_decides_a_wrong_mark_as_given(policy, guess, endings):
    given = Given(code_set(), *misses(2), wrong_feedback=policy)
    _, feedback, *rest = given.when_guess(guess, WRONG, as_given=True)
    assert feedback.placed == WRONG
    assert rest == [e.GameFinished(1, *ending, rows=3) for ending in endings]


def test_a_void_game_is_played_again_by_the_same_maker():
    given = Given(code_set(maker=BEN), e.GameFinished(1, "void", None, 0))
    assert given.when_code() == [code_set(2, BEN)]


@pytest.mark.parametrize(("late", "ending"), [(BEN, ("uncracked", 11)), (ADA, ("awarded", 3))])
def test_running_out_of_time(late, ending):
    given = Given(code_set(), *misses(2))
    followed = given.then(moves.time_out(given.match, late, None))
    assert followed[-1] == e.GameFinished(1, *ending, rows=2)


def test_undo_takes_back_the_last_guess_then_the_code():
    assert corrections.undo(Given(code_set(), *misses(2)).match, "r") == [e.GuessUndone(1, 2, "r")]
    assert corrections.undo(Given(code_set()).match, "r") == [e.CodeUndone(1, "r")]
    with refused("nothing-to-undo"):
        corrections.undo(Given(code_set(), e.CodeUndone(1, "r")).match, "r")


def test_a_corrected_code_has_its_rows_marked_again():
    given = Given(code_set(), *misses(1))
    rows = corrections.rows_of(given.match.game(1))
    decided = corrections.correct(given.match, given.rules, 1, MISS, rows, "r", False, lambda: "s")
    assert given.then(decided) == [
        e.CodeCorrected(1, MISS, "s", "r"),
        e.FeedbackCorrected(1, 1, 4, 0),
        e.GameFinished(1, "cracked", 1, 1),
    ]
