"""Tournaments that take Ada through every state. Each yields her state as she comes to it."""

from tests.club import NAMES, play, play_out, start, win
from tournament.service.tournaments.rounds import Pairing


def hers(desk):
    matches = desk.matches.all("cup", open_only=True)
    return next(match.match for match in matches if "Ada" in match.players)


def opponent(desk):
    (other,) = set(desk.matches.show(hers(desk)).players) - {"Ada"}
    return other


def at_the_board(desk):
    start(desk, breaker_minutes=8, maker_minutes=3)
    yield "not-ready"
    desk.clocks.ready("cup/1", "Ada")
    yield "code"
    play(desk, "cup/1", "BRBG", "RBGY")
    desk.clocks.ready("cup/1", "Ada")
    yield "opponent-not-ready"
    desk.clocks.ready("cup/1", "Ben")
    yield "opponent-guess"
    desk.clocks.pause("cup/1")
    yield "paused"
    desk.clocks.resume("cup/1")
    play(desk, "cup/1", "BRBG")
    for player in "Ada", "Ben":
        desk.clocks.ready("cup/1", player)
    yield "opponent-code"
    play(desk, "cup/1", "WWNN")
    desk.clocks.ready("cup/1", "Ada")
    yield "guess"
    play(desk, "cup/1", "WWNN")
    yield "champion"


def swiss(desk):
    desk.players.add(*NAMES)
    desk.tournaments.create("cup", format="swiss", rounds=6, top_cut=2)
    desk.tournaments.enter("cup", *NAMES)
    yield "not-started"
    desk.tournaments.withdraw("cup", "Ada")
    yield "removed"
    desk.rounds.start("cup")
    desk.rounds.undo("cup")
    desk.tournaments.enter("cup", "Ada")
    yield "not-started"
    desk.tournaments.withdraw("cup", "Ada")
    desk.rounds.next("cup")
    desk.tournaments.enter("cup", "Ada")
    yield "unpaired"
    for state, pairing in [
        ("absent", Pairing(absent=["Ada"])),
        ("half-bye", Pairing(half_byes=["Ada"])),
        ("bye", Pairing(bye="Ada", absent=["Hana"])),
    ]:
        play_out(desk)
        desk.rounds.next("cup", pairing=pairing)
        yield state
    play_out(desk)
    desk.rounds.next("cup")
    match, other = hers(desk), opponent(desk)
    desk.matches.forfeit(match, other)
    yield "won-by-forfeit"
    desk.matches.forfeit(match, "Ada", cascade=True)
    yield "lost-by-forfeit"
    desk.matches.correct(match, {"Ada": 5, other: 4}, reason="They played")
    yield "between-rounds"
    play_out(desk)
    desk.rounds.next("cup")
    win(desk, hers(desk), opponent(desk))
    yield "awaiting-cut"
    play_out(desk)
    desk.rounds.next("cup")
    yield "missed-cut"
    desk.tournaments.withdraw("cup", "Ada")
    yield "withdrawn"
    desk.tournaments.reinstate("cup", "Ada")
    desk.tournaments.finish("cup")
    yield "finished-early"
    desk.tournaments.disqualify("cup", "Ada", reason="peeking")
    yield "disqualified"


def round_robin(desk):
    start(desk, 5, format="round-robin")
    yield "sits-out"
    first_round = [match for match in desk.matches.all("cup") if match.round == 1]
    for match in first_round:
        desk.matches.result(match.match, dict.fromkeys(match.players, 4))
    desk.matches.result(hers(desk), {"Ada": 4, opponent(desk): 4})
    yield "opponent-busy"
    *others, final = sorted(desk.matches.all("cup", open_only=True), key=without_ada)
    for match in others:
        desk.matches.result(match.match, dict.fromkeys(match.players, 4))
    yield "all-played"
    desk.matches.result(final.match, dict.fromkeys(final.players, 4))
    yield "shared-first"
    # A correction to a match that is not hers.
    desk.matches.correct(final.match, dict(zip(final.players, (4, 5), strict=True)), reason="slip")
    yield "finished"


def without_ada(match):
    return "Ada" not in match.players


def double_elimination(desk):
    start(desk, 7, format="double-elimination")
    yield "bye"
    win(desk, "cup/1", "Dara")
    match = hers(desk)
    win(desk, match, "Ada")
    yield "opponent-unknown"
    desk.matches.correct(match, {"Ada": 5, "Dara": 4}, reason="slip")
    yield "losers-bracket"
    while desk.matches.show(hers(desk)).status == "waiting":
        ready = next(each for each in desk.matches.all("cup") if each.status == "ready")
        win(desk, ready.match, ready.players[0])
    win(desk, hers(desk), opponent(desk))
    yield "knocked-out"


def festival(desk):
    desk.players.add(*NAMES[:3])
    desk.tournaments.create("cup", format="swiss")
    desk.tournaments.create("seniors", name="Seniors")
    desk.festivals.create("spring")
    desk.festivals.add("spring", "cup", "seniors")
    desk.festivals.enter("spring", *NAMES[:3], section="cup")
    desk.festivals.check_in("spring", NAMES[1:3])
    desk.festivals.start("spring", checked_in=True)
    yield "left-out"
    desk.festivals.move("spring", "Ada", "seniors")
    yield "moved"


def few_boards(desk):
    start(desk, 4, format="round-robin", boards=1)
    desk.matches.result(hers(desk), {"Ada": 4, opponent(desk): 4})
    yield "queued"


def arena(desk):
    start(desk, 4, format="arena", boards=1)
    win(desk, hers(desk), "Ada")
    yield "in-line"
    desk.tournaments.take_break("cup", "Ada")
    yield "on-a-break"


WALKS = [at_the_board, swiss, round_robin, double_elimination, festival, few_boards, arena]
