"""Tournaments in which everything happens, in a seeded random order."""

import random
from contextlib import suppress

from tournament import Refusal

PLAYERS = ["=SUM(A1)", "مریم احمدی", "'+1 Okri, Ben", 'Cy "the <b>" Li', "-Dara"]
SETTINGS = [
    {"format": "single-elimination", "third_place": True, "wrong_feedback": "award"},
    {"format": "double-elimination", "wrong_feedback": "replay", "repeat_guesses": False},
    {"format": "round-robin", "groups": 2, "top_cut": 2, "colours": "0,1,2", "games": 4},
    {"format": "swiss", "rounds": 3, "top_cut": 2, "wrong_feedback": "award", "unsolved_score": 9},
]


def drawn(desk, settings):
    desk.players.add(*PLAYERS, club="North")
    desk.tournaments.create("cup", **{"pegs": 3, "colours": 3, "max_guesses": 4} | settings)
    desk.tournaments.enter("cup", *PLAYERS)
    desk.rounds.start("cup")


def play_at_random(desk, seed, steps):
    rng = random.Random(seed)
    with desk.batch() as batch:
        for _ in range(steps):
            with suppress(Refusal):
                _step(batch, rng)


def _step(desk, rng):
    rules, matches = desk.tournaments.rules("cup"), desk.matches.all("cup")
    playable = [match for match in matches if match.status in ("ready", "playing")]
    if not playable:
        desk.rounds.next("cup")
        return
    match = desk.matches.show(rng.choice(playable[:2]).match)
    # An earlier round's correction would leave pairings that no sheet could bring about again.
    recent = [m for m in matches if m.knockout or m.round == match.round]
    other = rng.choice([m for m in recent if m.knockout == match.knockout and all(m.players)])
    pegs = rng.choices(rules.colours[:2], k=rules.pegs)
    marks = rng.choice([None] * 8 + ["0,1", "3,0"])
    game = f"{other.match}/{rng.randint(1, 2)}"

    def scores(match):
        return {name: rng.choices([1, 2, "x"], k=rules.games // 2) for name in match.players}

    def move():
        if match.turn.move == "code":
            return desk.moves.code(match.match, pegs, first_maker=rng.choice(match.players))
        return desk.moves.guess(match.match, pegs, feedback=marks, as_given=True)

    why = {"reason": "a slip", "cascade": True}
    acts = {
        move: 50,
        lambda: desk.moves.guess(game, pegs, as_given=True): 6,
        lambda: desk.matches.result(match.match, scores(match)): 4,
        lambda: desk.moves.timeout(match.match, rng.choice(match.players)): 3,
        lambda: desk.matches.forfeit(match.match, *rng.choices(match.players, k=2)): 0.5,
        lambda: desk.matches.correct(other.match, scores(other), **why): 1,
        lambda: desk.matches.reset(other.match, **why): 1,
        lambda: desk.moves.undo(other.match, **why): 2,
        lambda: desk.moves.correct(game, pegs, row=rng.choice([None, 1]), **why): 3,
    }
    rng.choices(list(acts), list(acts.values()))[0]()
