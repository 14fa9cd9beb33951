"""schemathesis, with a director's token, on every route of the API but the endless stream."""

import re
import subprocess
import sys
from pathlib import Path

from benchmarks.events import CODE, play, started
from benchmarks.server import HOST, serving
from tests import festival
from tournament import Desk
from tournament.practice import Practice

# Most requests name things that are there, so that they reach the rules.
_CONFIG = f"""
[dictionaries]
players.values = ["cup player 1", "cup player 2", "cup player 13", "u8 1", "u8 2", "u10 1"]
clubs.values = ["North", "South"]
sections.values = ["u8", "u10", "cup"]
numbers.values = [1, 2, 3]
pegs.values = ["{CODE}", "RRRR"]

[parameters]
"path.n" = {{ dictionary = "numbers", probability = 0.9 }}
"path.g" = {{ dictionary = "numbers", probability = 0.9 }}
"path.player" = {{ dictionary = "players", probability = 0.8 }}
"path.club" = {{ dictionary = "clubs", probability = 0.8 }}
"body.player" = {{ dictionary = "players", probability = 0.8 }}
"body.other" = {{ dictionary = "players", probability = 0.8 }}
"body.players[*]" = {{ dictionary = "players", probability = 0.8 }}
"body.losers[*]" = {{ dictionary = "players", probability = 0.8 }}
"body.section" = {{ dictionary = "sections", probability = 0.8 }}
"body.tournament" = {{ dictionary = "sections", probability = 0.8 }}
"body.tournaments[*]" = {{ dictionary = "sections", probability = 0.8 }}
"body.pegs" = {{ dictionary = "pegs", probability = 0.7 }}
"body.line" = {{ dictionary = "pegs", probability = 0.7 }}
"""
_SLUGS = {"tournaments": "cup", "festivals": "spring", "seasons": "year", "practice": "practice"}
_ENDINGS = "/(cancel|finish|erase|discard|remove)$"
"""These come last, since they would leave the others nothing to do but refuse."""


def _set_up(database: Path) -> str:
    with Desk(database) as desk:
        started(desk, "cup", 14, format="swiss", breaker_minutes=60, scoring="fair")
        play(desk, "cup/1")
        festival.set_up(desk, u8="round-robin", u10="double-elimination")
        desk.rosters.enter_festival("spring", festival.roster(u8=4, u10=3))
        desk.rounds.start("u8")
        desk.seasons.create("year")
        desk.seasons.add("year", "cup", "u8")
        desk.group(Practice).begin()
        return desk.tokens.create("director").token


def odd_requests(folder: Path, examples: int) -> int:
    """Gives how many were sent. None may get a 500, or leave a traceback or an unsound log."""
    token, sent = _set_up(database := folder / "odd.db"), 0
    slugs = "".join(
        f'[[operations]]\ninclude-path-regex = "^/api/{kind}/"\n'
        f'parameters = {{ "path.slug" = "{slug}" }}\n'
        for kind, slug in _SLUGS.items()
    )
    (folder / "schemathesis.toml").write_text(_CONFIG + slugs)
    with serving(database) as port:
        command = [Path(sys.executable).with_name("schemathesis"), "run", "--seed=1"]
        command += [f"http://{HOST}:{port}/openapi.json", f"--header=Authorization: Bearer {token}"]
        command += ["--checks=not_a_server_error", "--suppress-health-check=all"]
        command += [f"--max-examples={examples}", "--phases=fuzzing", "--max-redirects=0"]
        for some in f"--exclude-path-regex={_ENDINGS}|/live$", f"--include-path-regex={_ENDINGS}":
            run = subprocess.run([*command, some], cwd=folder, capture_output=True, text=True)
            assert run.returncode == 0, run.stdout + run.stderr
            sent += int(re.search(r"(\d+) generated", run.stdout)[1])
    with Desk(database) as desk:
        desk.database.verify()
    return sent
