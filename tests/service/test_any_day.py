"""Seeded runs of random commands, good and bad, through every format and size of field."""

import random
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from tests.club import check_the_tables, names, play_out, start
from tournament import BadInput, Conflict, Desk, NotFound, Pairing
from tournament.domain.draw.formats import FORMATS, named
from tournament.files.archives import archive_bytes, read_archive
from tournament.service.people.rosters.rosters import Entry

pytestmark = pytest.mark.slow

SIZES = [2, 3, 4, 5, 7, 17, 40]
MOST_COMMANDS = 300
NO_NEXT_ROUND = ("no-legal-pairing", "too-few-players", "tie-at-the-cut")
NEVER_IN = {
    "swiss": "take_break",
    "single-elimination": "adjust amend repair take_break keep_apart",
    "double-elimination": "adjust amend repair take_break keep_apart",
    "round-robin": "amend repair take_break keep_apart",
    "arena": "amend repair",
    "solo": "amend repair take_break keep_apart result correct forfeit wrong_mark",
}


def without_luck(row):
    """An earlier table keeps back the fair scores of a game that is in play again."""
    tiebreaks = {name: value for name, value in row.tiebreaks.items() if name != "fair-score"}
    return replace(row, player="", label="", id="", average_fair_score=None, tiebreaks=tiebreaks)


def check_a_followers_winners(desk):
    """Kept by the manual's rule."""
    winners = {}
    for event in (each for each in desk.feed.follow() if each.tournament == "cup"):
        if event.type == "MatchFinished":
            winners[event.match] = event.data["winner"]
        elif event.match_status != "finished":
            winners.pop(event.match, None)
    played = (each for each in desk.matches.all("cup") if each.status == "finished")
    assert {
        m: w for m, w in winners.items() if desk.matches.show(m).status == "finished"
    } == winners
    assert {each.match: each.winner for each in played}.items() <= winners.items()


class Day:
    def __init__(self, desk, format, players, rng):
        self.desk, self.rng, self.names = desk, rng, names(players + 2)
        self.accepted, self.spares = Counter(), []
        for name in self.names:
            desk.players.add(name, **self.details())
        start(desk, 2, slug="old", format="round-robin")
        play_out(desk, "old")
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
            self.enter: 1, self.repair: 1, self.take_back: 0.5, self.amend: 0.5, self.finish: 0.5,
            self.wrong_mark: 2, self.reinstate: 2, self.disqualify: 0.7, self.adjust: 1,
            self.decide: 1.5, self.undecide: 0.5, self.cancel: 0.3, self.reopen: 1,
            self.edit_entry: 1, self.edit: 1, self.update: 0.5, self.namesake: 0.7, self.merge: 0.7,
            self.erase: 0.1, self.set_table: 2, self.renumber: 0.5, self.check_in: 2,
            self.take_break: 2, self.keep_apart: 0.5, self.set_boards: 0.7,
        }  # fmt: skip

    def rules(self, format, players):
        pick = self.rng.choice
        rules = {
            "wrong_feedback": pick(["correct", "award", "replay"]),
            "extra_pairs": pick([0, 1, None]),
            "scoring": pick(["guesses", "fair-on-draws", "fair"]),
        }
        rules = {key: value for key, value in rules.items() if key not in named(format).lacks}
        if format == "round-robin":
            rules["groups"] = max(players // pick([3, 5]), 1)
        if format in ("round-robin", "swiss") and pick([True, False]):
            rules["top_cut"] = min(pick([2, 3]), players // rules.get("groups", 1)) * rules.get(
                "groups", 1
            )
        if format == "single-elimination" or "top_cut" in rules:
            rules["third_place"] = pick([True, False])
        return rules

    def step(self, command=None):
        command = command or self.rng.choices(*zip(*self.commands.items(), strict=True))[0]
        before = self.heads(), self.finished_tables()
        try:
            command()
        except (BadInput, Conflict, NotFound) as refusal:
            worded = str(refusal)
        else:
            self.accepted[command.__name__] += 1
            self.check_the_past(*before, erased=command == self.erase)
            return
        assert "…" not in worded
        assert command == self.moves or self.heads() == before[0]
        if "cup is cancelled" in worded:
            self.step(self.reopen)

    def heads(self):
        return {slug: self.desk.feed.end(slug)[1] for slug in ("old", "cup")}

    def finished_tables(self):
        """Without who each entrant is, which a merge or a namesake's arrival may change."""
        tables = (self.desk.reports.standings(slug) for slug in ("old", "cup"))
        return {
            table.tournament: [replace(row, player="", label="", id="") for row in table.rows]
            for table in tables
            if table.status == "finished"
        }

    def check_the_past(self, heads, tables, *, erased):
        now, moved = self.finished_tables(), self.heads()
        assert moved["old"] == heads["old"]
        for slug, rows in tables.items():
            if moved[slug] == heads[slug] and erased:
                assert [(r.rank, r.points) for r in now[slug]] == [(r.rank, r.points) for r in rows]
            elif moved[slug] == heads[slug]:
                assert now[slug] == rows, f"{slug} changed with no event"
            elif not erased and self.rng.random() < 0.5:
                then = self.desk.reports.standings(slug, as_of=heads[slug]).rows
                assert list(map(without_luck, then)) == list(map(without_luck, rows))

    def details(self):
        pick = self.rng.choice
        return {"club": pick(["North", "South"]), "category": pick(["U8", "U12"])}

    def entrant(self, **wanted):
        """Nearly always one who is as wanted, by whatever tells them from a namesake."""
        entrants = self.desk.tournaments.show("cup").entrants
        fitting = [e for e in entrants if wanted.items() <= vars(e).items()] or entrants
        if not fitting or self.rng.random() < 0.1:
            return self.rng.choice(self.names)
        return self.rng.choice(fitting).label

    def match(self, *statuses):
        matches = self.desk.matches.all("cup")
        if not matches:
            raise NotFound("none", "No match.")
        return self.rng.choice([m for m in matches if m.status in statuses] or matches)

    def game(self):
        """One with rows, if the match that comes up has any."""
        match = self.desk.matches.show(
            self.match("playing", self.rng.choice(["finished", ""])).match
        )
        return self.rng.choice([g.game for g in match.games if g.rows] or [f"{match.match}/1"])

    def row(self):
        return self.rng.choices("RB", k=3)

    def scores(self, match):
        return [(player or "Ada", self.rng.choice("123x")) for player in match.players]

    def ruling(self):
        return {"reason": "a slip", "cascade": self.rng.random() < 0.7}

    def overrides(self):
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
        self.desk.moves.correct(
            self.game(), self.row(), row=self.rng.choice([None, 1, 2]), **self.ruling()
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
        self.desk.tournaments.withdraw("cup", self.entrant(withdrawn=False))

    def enter(self):
        self.desk.tournaments.enter("cup", self.rng.choice(self.names + self.spares))

    def next_round(self):
        if self.desk.tournaments.show("cup").status == "open":
            self.desk.rounds.start("cup", self.overrides(), checked_in=self.rng.random() < 0.5)
        else:
            self.desk.rounds.next("cup", self.overrides())

    def check_in(self):
        club, undo = self.details()["club"], self.rng.random() < 0.2
        self.desk.tournaments.check_in("cup", [self.entrant()], clubs=[club], undo=undo)

    def repair(self):
        self.desk.rounds.repair("cup", self.overrides())

    def take_back(self):
        self.desk.rounds.undo("cup")

    def amend(self):
        self.desk.tournaments.amend("cup", rounds=self.rng.randint(1, 5))

    def set_table(self):
        match, table = self.match("waiting", "ready", "playing"), self.rng.randint(1, 5)
        self.desk.matches.set_table(match.match, table, swap=self.rng.random() < 0.6)

    def renumber(self):
        self.desk.tournaments.amend("cup", first_table=self.rng.randint(1, 4))

    def set_boards(self):
        self.desk.tournaments.amend("cup", boards=self.rng.choice(["none", 1, 2, 3]))

    def take_break(self):
        self.desk.tournaments.take_break("cup", self.entrant(), back=self.rng.random() < 0.5)

    def keep_apart(self):
        self.desk.tournaments.keep_apart("cup", self.entrant(), self.entrant())

    def finish(self):
        self.desk.tournaments.finish("cup", now=self.rng.random() < 0.3)

    def wrong_mark(self):
        marks = self.rng.choice(["1,0", "0,2", "2,0"])
        self.desk.moves.correct(self.game(), row=1, feedback=marks, as_given=True, **self.ruling())

    def reinstate(self):
        self.desk.tournaments.reinstate("cup", self.entrant(withdrawn=True), **self.ruling())

    def disqualify(self):
        self.desk.tournaments.disqualify("cup", self.entrant())

    def adjust(self):
        self.desk.tournaments.adjust("cup", self.entrant(), self.rng.choice([-1, -0.5, 0.5]))

    def decide(self):
        rows = self.desk.reports.standings("cup").rows
        places = Counter((row.rank, row.group) for row in rows)
        place = self.rng.choice([place for place, count in places.items() if count > 1] or [None])
        level = [row.label for row in rows if (row.rank, row.group) == place]
        self.desk.tournaments.decide("cup", *self.rng.sample(level, min(len(level), 3)))

    def undecide(self):
        decided = [row.label for row in self.desk.reports.standings("cup").rows if row.decided]
        self.desk.tournaments.decide("cup", *decided[:2], undo=True)

    def cancel(self):
        self.desk.tournaments.cancel("cup")

    def reopen(self):
        self.desk.tournaments.reopen("cup")

    def edit_entry(self):
        self.desk.tournaments.edit_entry("cup", self.entrant(), **self.details())

    def edit(self):
        self.desk.players.edit(self.rng.choice(self.names[:3]), **self.details())

    def update(self):
        rows = [Entry(row, name, **self.details()) for row, name in enumerate(self.names[:3], 1)]
        self.desk.rosters.register(rows, update=True)

    def namesake(self):
        name = self.rng.choice(self.names[2:])
        (added,) = self.desk.players.add(name, namesake=True, **self.details())
        self.spares.append(f"@{added.id}")

    def merge(self):
        others = [self.rng.choice(self.spares or self.names), self.rng.choice(self.names[1:])]
        self.desk.players.merge(*self.rng.sample(others, 2))

    def erase(self):
        self.desk.players.erase(self.rng.choice(self.names[1:]))


def check_the_draw(desk):
    matches, rules = desk.matches.all("cup"), desk.tournaments.rules("cup")
    if rules.format == "arena":
        busy = Counter(player for m in matches if m.status == "ready" for player in m.players)
        assert set(busy.values()) <= {1}, "a player is called to two boards"
        return
    if rules.format == "solo":
        assert len({m.entrants[0] for m in matches}) == len(matches), "a player has two matches"
        return
    seated = [p for m in matches if m.knockout and m.status != "finished" for p in m.players if p]
    assert len(seated) == len(set(seated)), "a player is in two knockout matches at once"
    league = [m for m in matches if not m.knockout]
    assert len({frozenset(m.players) for m in league}) == len(league), "a rematch"
    places = Counter((m.round, player) for m in league for player in m.players)
    assert set(places.values()) <= {1}, "a player is twice in one round"


def play_to_the_end(desk):
    if desk.tournaments.show("cup").status == "cancelled":
        desk.tournaments.reopen("cup")
    while desk.tournaments.show("cup").status == "running":
        if not named(desk.tournaments.rules("cup").format).has_rounds:
            desk.tournaments.finish("cup", now=True)
            continue
        for match in desk.matches.all("cup", open_only=True):
            if match.status == "playing":
                desk.matches.forfeit(match.match, match.players[0])
        play_out(desk)
        assert desk.matches.all("cup", open_only=True) == []
        try:
            desk.rounds.next("cup")
        except Conflict as refusal:
            if refusal.code != "tournament-finished":
                assert refusal.code in NO_NEXT_ROUND  # noqa: PT017
                desk.tournaments.finish("cup")


def everything_shown(desk):
    return desk.reports.bracket("cup"), desk.reports.standings("cup"), desk.players.career("Ada")


def live_through(day, other, commands):
    desk = day.desk
    tables = check_the_tables(desk)
    for command in commands:
        # Two desks, so that each must catch its kept state up with what the other wrote.
        day.desk = day.rng.choice([desk, desk, other])
        moved = day.accepted["set_table"]
        day.step(command)
        before, tables = tables, check_the_tables(desk)
        if day.accepted["set_table"] == moved:
            assert all(tables[n] == before[n] for n in tables.keys() & before), "a table changed"
        check_the_draw(desk)
    play_to_the_end(desk)
    check_the_draw(desk)

    for match in (each for each in desk.matches.all("cup") if not each.is_solo):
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


def check_its_archive(desk, elsewhere):
    archive = archive_bytes(desk.archives.export("cup", reveal=True))
    with Desk(elsewhere) as copy:
        copy.archives.import_(read_archive(archive))
        assert copy.reports.standings("cup") == desk.reports.standings("cup")
        assert copy.history.log("cup") == desk.history.log("cup")
        copy.database.verify()


@pytest.mark.parametrize("players", SIZES)
@pytest.mark.parametrize("format", FORMATS)
def test_any_day_can_be_finished_rebuilt_and_verified(db_file, tmp_path, format, players):
    elsewhere = shutil.copy(db_file, tmp_path / "elsewhere.db")
    with Desk(db_file) as desk, Desk(db_file) as other:
        day = Day(desk, format, players, random.Random(f"{format} {players}"))
        live_through(day, other, [None] * (40 + players))
        assert day.accepted
        check_a_followers_winners(desk)
        check_its_archive(desk, elsewhere)


@pytest.mark.parametrize(
    ("database", "format"),
    [*(("sqlite", format) for format in FORMATS), ("postgresql", "swiss")],
    indirect=["database"],
)
def test_every_kind_of_command_is_accepted_at_some_time(database, format):
    with Desk(database) as desk, Desk(database) as other:
        day = Day(desk, format, 9, random.Random(format))
        wanted = {c for c in day.commands if c.__name__ not in NEVER_IN[format].split()}

        def commands():
            yield from (day.decide, day.undecide, day.take_back)  # Before any play.
            yield day.check_in
            while not desk.matches.all("cup", open_only=True):  # A random wish may be refused.
                yield day.next_round
            yield day.check_in
            # These need open matches, of which a day may soon have none.
            yield from (day.finish, day.reopen, day.set_table, day.moves, day.moves)
            yield from (*[day.mend, day.wrong_mark] * 3, day.undo)  # A mark may happen to be right.
            for _ in range(MOST_COMMANDS):
                waiting = [c for c in day.commands if c in wanted and not day.accepted[c.__name__]]
                if not waiting:
                    return
                yield day.rng.choice([None, day.rng.choice(waiting)])

        live_through(day, other, commands())
        assert set(day.accepted) >= {command.__name__ for command in wanted}
