"""How often the better player wins under each scoring, and what fair scoring costs."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import correlation, fmean, pstdev, stdev

from benchmarks.events import ready, started
from benchmarks.measure import in_turns, judge, timed
from benchmarks.review import CLASSIC, play
from tournament import Desk
from tournament.analysis.players import STRATEGIES, Strategy, random_code
from tournament.analysis.rows import Clue
from tournament.domain.play import luck
from tournament.domain.play.palette import STANDARD_COLOURS
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.play.scoring import Total, compare
from tournament.domain.rules import Rules, Scoring

SCORINGS: tuple[Scoring, ...] = "guesses", "fair-on-draws", "fair"
MATCHES = 10_000
EVENTS, PLAYERS, ROUNDS = 30, 32, 7
TURNS = 150


def total_of(game: Sequence[Clue]) -> Total:
    score = len(game) if game[-1][1].black == CLASSIC.pegs else CLASSIC.unsolved_score
    return Total(score, sum(luck.METHODS[luck.METHOD](CLASSIC, tuple(game))))


def show_row(name: str, totals: Sequence[tuple[Total, Total]], scoring: Scoring) -> float:
    rules = replace(CLASSIC, scoring=scoring)
    ahead = Counter(compare(*pair, rules).ahead for pair in totals)
    won, drawn, lost = (100 * ahead[side] / len(totals) for side in (0, None, 1))
    print(f"  {name}: wins {won:.1f}%, drawn {drawn:.1f}%, loses {lost:.1f}%")
    return won


def measure_matches() -> None:
    print(f"expected-size against consistent, in {MATCHES:,} two-game matches")
    strong, weak, rng = STRATEGIES["expected-size"], STRATEGIES["consistent"], random.Random(0)

    def game(strategy: Strategy, seed: float) -> Total:
        return total_of(play(CLASSIC, strategy, random.Random(seed)))  # The seed picks the code.

    seeds = [(rng.random(), rng.random()) for _ in range(MATCHES)]
    apart = [(game(strong, ours), game(weak, theirs)) for ours, theirs in seeds]
    shared = [(pair[0], game(weak, ours)) for pair, (ours, _) in zip(apart, seeds, strict=True)]
    show_row("the same code for both", shared, "guesses")
    won = {scoring: show_row(scoring, apart, scoring) for scoring in SCORINGS}
    for name, totals in zip(("expected-size", "consistent"), zip(*apart, strict=True), strict=True):
        plain, fair = [t.guesses for t in totals], [t.fair / luck.GUESS for t in totals]
        print(
            f"  {name}: scores {fmean(plain):.2f} ± {pstdev(plain):.2f}, "
            f"fair scores {fmean(fair):.2f} ± {pstdev(fair):.2f}"
        )
    judge("percent of fair matches won", won["fair"], least=78)


def graded(grade: int) -> Strategy:
    """Grade 0 always plays as `expected-size`, the last as `careless`, and the rest mix them."""

    def guess(rules: Rules, rows: Sequence[Clue], rng: random.Random) -> Row:
        name = "careless" if rng.random() < grade / (PLAYERS - 1) else "expected-size"
        return STRATEGIES[name](rules, rows, rng)

    return guess


def lines_of(game: Sequence[Clue], code: Row) -> list[str]:
    return [" ".join(CLASSIC.palette.names(row)) for row in (code, *(g for g, _ in game))]


def a_swiss(desk: Desk, slug: str, scoring: Scoring, seed: int) -> list[int]:
    """The players' grades, from first place to last. A player's games depend on the seed alone."""
    started(desk, slug, PLAYERS, format="swiss", rounds=ROUNDS, scoring=scoring)
    grades = dict(enumerate(random.Random(seed).sample(range(PLAYERS), PLAYERS), 1))
    for number in range(1, ROUNDS + 1):
        if number > 1:
            desk.rounds.next(slug)
        for match in desk.matches.all(slug, open_only=True):
            for breaker in filter(None, reversed(match.entrants)):
                chance = f"{seed} {number} {breaker}"
                code = random_code(CLASSIC, random.Random(chance))
                game = play(CLASSIC, graded(grades[breaker]), random.Random(chance))
                for line in lines_of(game, code):
                    desk.moves.line(match.match, line)
    return [grades[row.number] for row in desk.reports.standings(slug).rows]


def a_solo(desk: Desk, slug: str, scoring: Scoring, seed: int) -> list[int]:
    """The same, of five games each. The program's codes differ from one run to the next."""
    started(desk, slug, PLAYERS, format="solo", scoring=scoring)
    rng = random.Random(seed)
    grades = dict(enumerate(rng.sample(range(PLAYERS), PLAYERS), 1))
    for number, grade in grades.items():
        rows: list[Clue] = []
        while desk.matches.show(match := f"{slug}/{number}").status != "finished":
            guess = graded(grade)(CLASSIC, rows, rng)
            game = desk.moves.guess(match, CLASSIC.palette.names(guess)).game
            marks = Feedback(game.rows[-1].black, game.rows[-1].white)
            rows = [*rows, (guess, marks)] if game.score is None else []
    return [grades[row.number] for row in desk.reports.standings(slug).rows]


def measure_orders(folder: Path, event: Callable[..., list[int]], *scorings: Scoring) -> None:
    for scoring in scorings:
        with Desk(folder / f"{event.__name__}-{scoring}.db") as desk, desk.batch() as batch:
            orders = [event(batch, f"day{seed}", scoring, seed) for seed in range(EVENTS)]
        rhos = [correlation(order, range(PLAYERS)) for order in orders]
        best = fmean(sum(grade < 8 for grade in order[:8]) for order in orders)
        print(
            f"  {scoring}: rank correlation {fmean(rhos):.2f} ± {stdev(rhos) / EVENTS**0.5:.2f}; "
            f"of the best 8, {best:.1f} finish in the first 8",
            flush=True,
        )


def last_move(desk: Desk, slug: str, **settings: object) -> Callable[[], float]:
    """Of a match's first game. Every game is new, so none is found in a cache."""
    started(desk, slug, 2 * TURNS, format="swiss", **settings)
    matches, rng = ready(desk, slug), random.Random(slug)

    def turn() -> float:
        match, game = next(matches), play(CLASSIC, STRATEGIES["consistent"], rng)
        *earlier, last = lines_of(game, game[-1][0])
        for line in earlier:
            desk.moves.line(match, line)
        return timed(partial(desk.moves.guess, match, last))

    return turn


def measure_cost(folder: Path) -> None:
    print("A game's last move, durably stored")
    with Desk(folder / "cost.db") as desk:
        sides = {each: last_move(desk, each, scoring=each) for each in ("guesses", "fair")}
        medians = in_turns(sides, TURNS)
    judge("fair against guesses", medians["fair"] / medians["guesses"], most=2)
    rng = random.Random(0)
    for rules in CLASSIC, Rules(pegs=6, colours=STANDARD_COLOURS, max_guesses=30):
        games = [tuple(play(rules, STRATEGIES["consistent"], rng)) for _ in range(50)]
        seconds = fmean(timed(partial(luck.METHODS[luck.METHOD], rules, game)) for game in games)
        board = f"{rules.pegs} pegs and {len(rules.colours)} colours"
        print(f"  of which a game's luck, on {board}: {seconds * 1000:.2f} ms")


def main(folder: Path) -> None:
    measure_cost(folder)
    measure_matches()
    print(f"{EVENTS} Swisses of {PLAYERS} graded players and {ROUNDS} rounds, at a real desk")
    measure_orders(folder, a_swiss, *SCORINGS)
    print(f"{EVENTS} solo challenges of the same players")
    measure_orders(folder, a_solo, "guesses", "fair")
