"""Seeded runs of random commands, good and bad, through every format and size of field."""

import random
from collections import Counter

import pytest

from tests.club import names, play_out, start
from tournament import BadInput, Conflict, Desk, NotFound, Pairing

FORMATS = ["single-elimination", "double-elimination", "round-robin", "swiss"]
SIZES = [2, 3, 4, 5, 6, 7, 9, 12, 17, 26, 40]


class Day:
    def __init__(self, desk, format, players, rng):
        self.desk, self.rng, self.names = desk, rng, names(players + 2)
        desk.players.add(*self.names)
        start(
            desk,
            players,
            format=format,
            pegs=3,
            colours=2,
            max_guesses=4,
            **self.rules(format, players),
        )
        self.commands = {
            self.result: 8, self.moves: 6, self.next_round: 3, self.correct: 3, self.mend: 2,
            self.undo: 2, self.reset: 1, self.forfeit: 2, self.timeout: 1, self.withdraw: 1,
            self.enter: 1, self.repair: 1, self.take_back: 0.5, self.amend: 0.5, self.finish: 0.1,
        }  # fmt: skip

    def rules(self, format, players):
        pick = self.rng.choice
        rules = {
            "wrong_feedback": pick(["correct", "award", "replay"]),
            "extra_pairs": pick([0, 1, None]),
        }
        if format == "round-robin":
            rules["groups"] = max(players // pick([3, 5]), 1)
        if format in ("round-robin", "swiss") and pick([True, False]):
            rules["top_cut"] = min(pick([2, 3]), players // rules.get("groups", 1)) * rules.get(
                "groups", 1
            )
        if format == "single-elimination" or "top_cut" in rules:
            rules["third_place"] = pick([True, False])
        return rules

    def step(self):
        (command,) = self.rng.choices(list(self.commands), list(self.commands.values()))
        before = self.desk.database.info()
        try:
            command()
        except (BadInput, Conflict, NotFound) as refusal:
            worded = str(refusal)
        else:
            return True
        assert "…" not in worded
        assert command == self.moves or self.desk.database.info().tournaments == before.tournaments
        return False

    def match(self, *statuses):
        matches = self.desk.matches.all("cup")
        if not matches:
            raise NotFound("none", "No match.")
        return self.rng.choice([m for m in matches if m.status in statuses] or matches)

    def row(self):
        return self.rng.choices("RB", k=3)

    def scores(self, match):
        return [(player or "Ada", self.rng.choice("123x")) for player in match.players]

    def ruling(self):
        return {"reason": "a slip", "cascade": self.rng.random() < 0.7}

    def wishes(self):
        one, two, three = self.rng.sample(self.names, 3)
        chosen = [
            Pairing(pairs=[(one, two)]),
            Pairing(half_byes=[one]),
            Pairing(bye=one, absent=[three]),
        ]
        return self.rng.choice([None, None, None, *chosen])

    def result(self):
        match = self.match("ready")
        self.desk.matches.result(match.match, self.scores(match))

    def moves(self):
        match = self.match("ready", "playing").match
        for _ in range(self.rng.randint(1, 9)):
            line = "".join(self.row()) + (" 1,0" if self.rng.random() < 0.1 else "")
            self.desk.moves.line(match, line, as_given=True)

    def correct(self):
        match = self.match("finished")
        self.desk.matches.correct(match.match, self.scores(match), **self.ruling())

    def mend(self):
        game = f"{self.match('playing', 'finished').match}/{self.rng.randint(1, 2)}"
        self.desk.moves.correct(
            game, self.row(), row=self.rng.choice([None, 1, 2]), **self.ruling()
        )

    def undo(self):
        self.desk.moves.undo(self.match("playing", "finished").match, **self.ruling())

    def reset(self):
        self.desk.matches.reset(self.match("playing", "finished").match, **self.ruling())

    def forfeit(self):
        match = self.match("ready", "playing")
        losers = self.rng.sample(match.players, self.rng.choice([1, 1, 2]))
        self.desk.matches.forfeit(match.match, *filter(None, losers))

    def timeout(self):
        match = self.match("ready", "playing")
        self.desk.moves.timeout(match.match, self.rng.choice(match.players) or "Ada")

    def withdraw(self):
        self.desk.tournaments.withdraw("cup", self.rng.choice(self.names))

    def enter(self):
        self.desk.tournaments.enter("cup", self.rng.choice(self.names))

    def next_round(self):
        started = self.desk.tournaments.show("cup").status != "open"
        (self.desk.rounds.next if started else self.desk.rounds.start)("cup", self.wishes())

    def repair(self):
        self.desk.rounds.repair("cup", self.wishes())

    def take_back(self):
        self.desk.rounds.undo("cup")

    def amend(self):
        self.desk.tournaments.amend("cup", rounds=self.rng.randint(1, 5))

    def finish(self):
        self.desk.tournaments.finish("cup")


def check_the_draw(desk):
    matches = desk.matches.all("cup")
    seated = [p for m in matches if m.knockout and m.status != "finished" for p in m.players if p]
    assert len(seated) == len(set(seated)), "a player is in two knockout matches at once"
    league = [m for m in matches if not m.knockout]
    assert len({frozenset(m.players) for m in league}) == len(league), "a rematch"
    places = Counter((m.round, player) for m in league for player in m.players)
    assert set(places.values()) <= {1}, "a player is twice in one round"


def play_to_the_end(desk):
    while desk.tournaments.show("cup").status == "running":
        for match in desk.matches.all("cup", open_only=True):
            if match.status == "playing":
                desk.matches.forfeit(match.match, match.players[0])
        play_out(desk)
        assert desk.matches.all("cup", open_only=True) == []
        try:
            desk.rounds.next("cup")
        except Conflict as refusal:
            if refusal.code != "tournament-finished":
                assert refusal.code in ("no-legal-pairing", "too-few-players")  # noqa: PT017
                desk.tournaments.finish("cup")


def everything_shown(desk):
    return desk.reports.bracket("cup"), desk.reports.standings("cup"), desk.players.career("Ada")


def live_through(database, format, players, seed):
    rng = random.Random(f"{format} {players} {seed}")
    # Two desks, so that each must catch its kept state up with what the other wrote.
    with Desk(database) as desk, Desk(database) as other:
        day = Day(desk, format, players, rng)
        accepted = 0
        for _ in range(40 + 2 * players):
            day.desk = rng.choice([desk, desk, other])
            accepted += day.step()
            check_the_draw(desk)
        assert accepted
        play_to_the_end(desk)
        check_the_draw(desk)

        for match in desk.matches.all("cup"):
            games = desk.matches.show(match.match).games
            made = Counter(game.codemaker for game in games if game.status != "void")
            assert len(made) in (0, 2)
            assert len(set(made.values())) <= 1, "one player made more codes than the other"

        live = everything_shown(desk)
        desk.database.verify()
        desk.database.rebuild()
        assert everything_shown(desk) == live
        log = desk.history.log("cup")
        assert desk.reports.standings("cup", as_of=log[-1].seq) == live[1]


@pytest.mark.parametrize("players", SIZES)
@pytest.mark.parametrize("format", FORMATS)
def test_any_day_can_be_finished_rebuilt_and_verified(db_file, format, players):
    live_through(db_file, format, players, seed=0)


@pytest.mark.parametrize("format", FORMATS)
def test_any_day_on_postgresql(cluster, format):
    live_through(cluster.new_database(), format, 7, seed=1)
