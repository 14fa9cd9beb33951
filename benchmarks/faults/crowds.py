"""Many writers at once, and upkeep in the middle of play."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.events import CODE, started
from benchmarks.faults import ENDLESS, check, processes
from benchmarks.server import client, route, serving
from tournament import Conflict, Desk


def _moves(send: Callable[[str, str], int | None], count: int) -> list[int]:
    """Guess, or else set a code. Being beaten to a turn is a refusal, and no fault."""
    tries = (send("guesses", "RRRR") or send("code", CODE) for _ in range(count))
    return list(filter(None, tries))


def at_a_desk(database: str, match: str, count: int) -> list[int]:
    def send(action: str, pegs: str) -> int | None:
        with suppress(Conflict):
            return (desk.moves.code if action == "code" else desk.moves.guess)(
                match, pegs
            ).first_seq
        return None

    with Desk(database) as desk:
        return _moves(send, count)


def over_http(port: int, token: str, match: str, count: int) -> list[int]:
    def send(action: str, pegs: str) -> int | None:
        answer = http.post(route(match, action), json={"pegs": pegs})
        assert answer.status_code in (200, 409), answer.text
        return answer.json().get("first_seq")

    with client(port, token) as http:
        return _moves(send, count)


def writers(database: str, count: int, moves: int) -> int:
    """That many processes and the server: first a match each, then all in one match."""
    with Desk(database) as desk:
        started(desk, "cup", 4, **ENDLESS)
        token = desk.tokens.create("scorekeeper").token
    apart = [f"cup/{number}" for number in range(2, count + 3)]
    acknowledged = []
    with serving(database) as port, ProcessPoolExecutor(count + 1, processes) as pool:
        for served, *matches in (apart, ["cup/1"] * len(apart)):
            jobs = [pool.submit(at_a_desk, database, match, moves) for match in matches]
            jobs.append(pool.submit(over_http, port, token, served, moves))
            acknowledged += [seq for job in jobs for seq in job.result()]
    return check(database, acknowledged)


def first_writers(database: str, count: int) -> int:
    """Processes that all find no database, and all create it. Gives the players registered."""
    with ProcessPoolExecutor(count, processes) as pool:
        list(pool.map(partial(_register, database), range(count)))
    with Desk(database) as desk:
        return len(desk.players.all())


def _register(database: str, number: int) -> None:
    with Desk(database) as desk:
        desk.players.add(f"Player {number}")


def upkeep_during_play(database: str, folder: Path, matches: int) -> tuple[int, int]:
    """Gives the moves made, none of them refused, and the rounds of upkeep beside them."""
    with Desk(database) as desk, ProcessPoolExecutor(1, processes) as pool:
        started(desk, "cup", 4, **ENDLESS)
        jobs = [pool.submit(at_a_desk, database, f"cup/{n + 1}", 300) for n in range(matches)]
        rounds = 0
        while not rounds or not jobs[-1].done():
            desk.database.verify()
            desk.archives.export("cup", reveal=True)
            if desk.database.path:
                desk.database.backup(folder / "backup.db", replace=True)
                check(folder / "backup.db", [], unanswered=300 * matches)
            rounds += 1
    return check(database, (seq for job in jobs for seq in job.result())), rounds
