import subprocess
import sys

import pytest
from rich.cells import cell_len
from tournament_cli.commands.record import _Recording

from tests.club import play, play_out, refused, start
from tests.programs import not_on_windows

MATCH = "BRBG\nRBGY 0,3\nBRBG\n\ncode WWOP\nRBGY\nRRRR\nundo\nWWOO\nWWOP 4b0w\n"


@pytest.fixture
def cup(cli):
    cli("player add Ada Ben")
    cli("tournament create cup")
    cli("tournament enter cup Ada Ben")
    cli("tournament start cup")


@pytest.mark.usefixtures("cup")
def test_a_move_says_what_happened_and_what_comes_next(cli):
    cli("move code cup/1", input="blue red blue green\n")
    said = cli("move guess cup/1 red blue green yellow").stdout
    assert said == "0 black, 3 white. Ben has 9 guesses left.\n"


@pytest.mark.usefixtures("cup")
def test_a_piped_match_gives_the_documented_json(cli):
    assert "Ben beats Ada, 2 guesses to 3." in cli("record cup/1", input=MATCH).stdout

    def holds(actual, **expected):
        return {key: actual[key] for key in expected} == expected

    assert holds(cli.json("player list")[0], name="Ada", club=None, rating=None)
    assert holds(
        cli.json("match list cup")[0],
        match="cup/1",
        bracket="main",
        round=1,
        table=1,
        status="finished",
        players=["Ada", "Ben"],
        score=[3, 2],
        winner="Ben",
        forfeit=False,
    )
    game = cli.json("replay cup/1/1")
    assert holds(
        game, game="cup/1/1", codemaker="Ada", codebreaker="Ben", status="cracked", score=2
    )
    assert holds(game["rows"][0], guess=["red", "blue", "green", "yellow"], black=0, white=3)
    assert [len(game["rows"]) for game in cli.json("replay cup/1")] == [2, 3]
    assert holds(
        cli.json("standings cup")[0],
        rank=1,
        player="Ben",
        club=None,
        played=1,
        won=1,
        drawn=0,
        lost=0,
        byes=0,
        points=1,
        guesses=2,
        guesses_against=3,
        tiebreaks={},
    )
    event = cli.json("log cup")[6]
    assert holds(event, seq=7, actor="sam", type="GuessMade", match="cup/1")
    assert event["at"].endswith("Z")
    assert holds(
        cli.json("review cup/1/1")["rows"][0], codes_before=4096, skill=100, contradicts=[]
    )


@pytest.mark.usefixtures("cup")
def test_record_stops_at_a_bad_line_keeps_the_rest_and_resumes(cli):
    stopped = cli("record cup/1", input="BRBG\nRBGY\n\nRBGY 1,1\nBRBG\n", exits=1)
    assert "line 4" in stopped.stderr
    assert "cracks the code in 2 guesses" in cli("record cup/1", input="BRBG\n").stdout


@pytest.mark.usefixtures("cup")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("move guess cup/1 RBGY", "Ada sets a code first"),
        ("move code cup/1 red blue teal green", "'teal'"),
        ("move code cup/1 RBG", "4 pegs"),
        ("move guess cup/1 RBGY 0,3", "--feedback"),
        ("--db '' player add Cy", "--db takes"),
        ("db backup '~no-such-user/copy.db'", "folder does not exist"),
        ("move code cup/9 RBGY", "no match cup/9"),
        ("move code cup/x RBGY", "cup/3"),
        ("move code cpu/1 RBGY", "Did you mean cup?"),
        ("match result cup/1 Ada=5 Bem=4", "Did you mean Ben?"),
        ("match result cup/1 Ada=5 ada=4", "named twice"),
        ("match result cup/1 5 4", "NAME=SCORE"),
        ("match reset cup/1 --reason ' '", "reason is empty"),
        ("tournament create cup", "already"),
        ("tournament create 'my cup'", "short name"),
        ("tournament create new --max-guesses many", "max_guesses"),
        ("tournament create new --rules clasic", "Did you mean classic?"),
        ("tournament amend cup --pegs 5", "has started"),
        ("tournament enter cup Zed", "player add"),
        ("round next cup", "has been drawn"),
        ("player add Cy --rating high", "whole number"),
        ("db verify --head cup", "SLUG:HASH"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error_and_changes_nothing(cli, line, words):
    before = cli.json("db info")["tournaments"], cli.json("player list")
    result = cli(line, exits=1)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert words in result.stderr
    assert (cli.json("db info")["tournaments"], cli.json("player list")) == before


@pytest.mark.parametrize(
    "line", ["move undo cup/1", "round next cup --pair Ada", "move correct cup/1/1 RRRR --reason r"]
)
def test_a_command_line_that_does_not_parse_exits_with_two(cli, line):
    assert "Usage" in cli(line, exits=2).stderr


def test_every_setting_has_a_flag(cli):
    cli(
        "tournament create cup --format swiss --rounds 3 --top-cut 4 --third-place "
        "--avoid-same-club --first-table 11 --boards 6 --scoring fair "
        "--pegs 5 --colors 9 --max-guesses 12 --no-duplicates --no-repeat-guesses --games 4 "
        "--unsolved-score 15 --extra-pairs 1 --wrong-feedback replay --points 3,1,0 "
        "--tiebreaks buchholz,wins --breaker-minutes 8 --maker-minutes 2.5"
    )
    cli("tournament create groups --format round-robin --groups 2 --cycles 2")
    classic, cup, groups = (
        cli.json("rules show classic"),
        *(t["rules"] for t in cli.json("tournament list")),
    )
    assert [key for key in classic if classic[key] == cup[key] == groups[key]] == []


def test_pairs_are_given_two_names_at_a_time(cli, file_desk):
    start(file_desk, 6, format="swiss")
    cli("round repair cup --pair Ben Ada --absent Elif --pair 3 4 --half-bye Femi")
    assert [m["players"] for m in cli.json("match list cup")] == [["Ben", "Ada"], ["Cy", "Dara"]]


@pytest.mark.usefixtures("cup")
@pytest.mark.parametrize(
    "line",
    [
        "match forfeit cup/1 Ben",
        "move timeout cup/1 Ben",
        "move undo cup/1",
        "move correct cup/1/1 --row 1 red red red blue",
        "move correct cup/1/1 --code GGGG",
        "match reset cup/1",
        "tournament withdraw cup Ben",
    ],
)
def test_a_ruling_can_be_rehearsed_and_is_then_stored_with_its_reason(cli, line):
    cli("record cup/1", input="BRBG\nRBGY\n")
    before = cli.json("log cup")
    rehearsed = cli.json(f"{line} --reason because --dry-run")
    assert cli.json("log cup") == before
    assert cli.json(f"{line} --reason because")["changes"] == rehearsed["changes"]
    assert cli.json("log cup")[len(before)]["data"]["reason"] == "because"


def test_a_knockout_is_drawn_as_a_tree(cli, file_desk):
    start(file_desk, 3)
    file_desk.matches.result("cup/1", {"Ben": 6, "Cy": 4})
    assert cli("bracket cup").stdout.splitlines()[3:8] == [
        "                          Ada ─────────────────────┐",
        "                                                   ├2─",
        "Ben ────────────────── 6 ┐                         │",
        "                         ├1─ Cy ───────────────────┘",
        "Cy ─────────────────── 4 ┘",
    ]


def test_a_board_reads_without_colour(cli, file_desk):
    start(file_desk)
    play(file_desk, "cup/1", "BRBG", "RBGY 1,2", "GGGG", "undo", "BRBG", as_given=True)
    assert [line.rstrip() for line in cli("replay cup/1/1").stdout.splitlines()[:6]] == [
        "cup/1/1: Ben breaks Ada's code",
        "   1   R  B  G  Y   www·  0 black, 3 white  (marked 1 black, 2 white)",
        "   2   B  R  B  G   bbbb  4 black, 0 white",
        "Code   B  R  B  G",
        "Cracked in 2 guesses.",
        "       G  G  G  G   b···  1 black, 0 white  (undone)",
    ]
    assert "Cracked" not in cli("replay cup/1/1 --upto 1 --step").stdout


@pytest.mark.parametrize("format", ["double-elimination", "round-robin", "swiss"])
def test_awkward_names_stay_text_and_every_view_fits_80_columns(cli, file_desk, format):
    start(file_desk, 9, format=format)
    play(file_desk, "cup/1", "BRBG", "RBGY", "BRBG", "WWOP", "WWOP")
    play_out(file_desk)
    file_desk.players.edit("Ada", name="[/]", club=":smile:")
    file_desk.players.edit(
        "Ben", name="Wolfeschlegelsteinhausen-Bergerdorff " * 3, club="Long " * 9
    )
    file_desk.players.edit("Cy", name="مریم احمدی")
    views = ["player list", "player show [/]", "tournament show cup", "match list cup", "log cup"]
    for view in [*views, "bracket cup", "standings cup", "standings cup --explain 1", "stats cup"]:
        shown = cli(view).stdout
        assert "[/]" in shown, view
        assert max(map(cell_len, shown.splitlines())) <= 80, shown
    assert ":smile:" in cli("player list").stdout


def test_a_refusal_does_not_echo_terminal_escapes(cli):
    assert "\x1b" not in cli("player show 'A\x1bcda'", exits=1).stderr


@pytest.mark.parametrize(
    "format", ["single-elimination", "double-elimination", "round-robin", "swiss"]
)
def test_the_demo_plays_each_format_to_its_end(cli, format):
    shown = cli(f"demo --players 5 --seed 1 --format {format}").stdout
    (demo,) = cli.json("tournament list")
    assert (demo["status"], demo["format"]) == ("finished", format)
    assert f"{demo['winners'][0]} wins demo" in shown
    assert "sound" in cli("db verify").stdout


def run_python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, encoding="utf-8", check=True, **options
    )


def test_the_demo_keeps_out_of_the_users_database(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    shown = run_python("-m", "tournament_cli", "demo", "--players", "2").stdout
    (database,) = tmp_path.rglob("*.db")
    assert database.name == "demo.db"
    assert str(database) in shown


@pytest.mark.usefixtures("cup")
@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"sqlalchemy", "sqlmodel", "alembic", "babel"}),
        (
            "move code cup/1 RRRR",
            {"alembic", "fastapi", "numpy", "rustworkx", "jinja2", "openskill"},
        ),
    ],
)
def test_a_command_imports_only_what_it_needs(db_file, line, unwanted, monkeypatch):
    monkeypatch.setenv("MASTERMIND_LANG", "fa")
    ran = run_python("-X", "importtime", "-m", "tournament_cli", "--db", db_file, *line.split())
    imported = {entry.rpartition("|")[2].strip() for entry in ran.stderr.splitlines()}
    assert "typer" in imported
    assert imported & unwanted == set()


@pytest.mark.usefixtures("cup")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("move code cup/1 <&-", "4 pegs"),
        ("player add Cy >&-", ""),
        ("player list >/dev/full", "full"),
    ],
)
@not_on_windows("sh")
def test_a_closed_or_full_stream_is_no_crash(db_file, line, words):
    if "/dev/full" in line and sys.platform != "linux":
        pytest.skip("only Linux has /dev/full")
    command = ["sh", "-c", f'"$0" -m tournament_cli --db "$1" {line}', sys.executable, db_file]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr.count("\n")) == ((1, 1) if words else (0, 0))
    assert words in ran.stderr


def test_record_does_not_enter_a_row_again_that_another_desk_has_just_entered(file_desk):
    start(file_desk)
    sitting = _Recording(file_desk, "cup/1", False, None)
    sitting.enter("BRBG")
    file_desk.signed("kim").moves.guess("cup/1", "RRRR")
    with refused("changed-meanwhile") as caught:
        sitting.enter("RRRR")
    assert "By kim" in str(caught.value)
    sitting.look_again()
    assert len(sitting.enter("GGGG").game.rows) == 2


@pytest.mark.usefixtures("cup")
def test_a_guess_loads_few_of_our_modules(cli, db_file):
    cli("move code cup/1 RRRR")
    count = "print(sum(name.startswith('tournament') for name in sys.modules))"
    script = f"import atexit, sys; atexit.register(lambda: {count}); import tournament_cli.__main__"
    ran = run_python("-c", script, "--db", db_file, "move", "guess", "cup/1", "RBGY")
    said, loaded = ran.stdout.splitlines()
    assert "1 black, 0 white" in said
    assert int(loaded) <= 110
