from tests.club import start

ROSTER = "name,club,rating\nAda,North,1620\nBen,,\n"


def registered(cli):
    return [(p["name"], p["club"], p["rating"]) for p in cli.json("player list")]


def test_a_roster_read_twice_registers_nobody_twice(cli, saved):
    path = saved(ROSTER)
    assert "Would register 2 players: Ada and Ben" in cli(f"player import {path} --dry-run").stdout
    assert registered(cli) == []
    cli(f"player import {path}")
    assert "2 players were already registered" in cli(f"player import {path}").stdout
    assert registered(cli) == [("Ada", "North", 1620), ("Ben", None, None)]


def test_every_bad_row_is_reported_and_nobody_is_added(cli, saved):
    path = saved(
        "name,club,rating\nAda,North,1\nBen,East,high\n ADA ,South,\n,West,\n"
        "Cy,Old, Town,1500\nD\u202eara,,\n17,,\n"
    )
    lines = cli(f"player import {path}", exits=1).stderr.splitlines()[1:-1]
    causes = ["'high'", "in row 2 too", "empty", "more cells", "U+202E", "entrant's number"]
    of_rows = sorted(line for line in lines if line.startswith("Row "))
    for row, (line, cause) in enumerate(zip(of_rows, causes, strict=True), 3):
        assert line.startswith(f"Row {row}: ")
        assert cause in line
    assert registered(cli) == []


def test_a_known_name_with_another_club_is_asked_about_and_changed_only_on_request(cli, saved):
    cli("player add Ada --club South --rating 1000")
    path = saved(ROSTER)
    assert "Row 2: Ada (North), and the" in cli(f"player import {path}", exits=1).stderr
    assert registered(cli)[0] == ("Ada", "South", 1000)
    assert [p["name"] for p in cli.json(f"player import {path} --update")["updated"]] == ["Ada"]
    assert registered(cli)[0] == ("Ada", "North", 1620)


def test_entering_a_roster_registers_its_own_in_its_order(cli, saved):
    cli("player add Cy")
    cli("tournament create cup")
    line = f"tournament enter cup Cy --file {saved(ROSTER)}"
    assert cli.json(f"{line} --dry-run")["entered"] == ["Cy", "Ada", "Ben"]
    assert cli.json(line)["entered"] == ["Cy", "Ada", "Ben"]
    assert cli.json(line)["entered"] == []
    assert [event["via"] for event in cli.json("log cup")] == ["desk", "import"]


def test_a_roster_refused_entry_registers_nobody(cli, saved, file_desk):
    start(file_desk)
    assert "has started" in cli(f"tournament enter cup --file {saved('Cy')}", exits=1).stderr
    assert file_desk.players.find("Cy") is None


def test_a_roster_read_again_does_not_bring_back_the_withdrawn(cli, saved, file_desk):
    start(file_desk, 4, format="swiss")
    file_desk.tournaments.withdraw("cup", "Ben")
    done = cli.json(f"tournament enter cup --file {saved(ROSTER + 'Zed,,')}")
    assert done["entered"] == ["Zed"]
    assert "Row 3: Ben has withdrawn" in done["notes"][-1]


def test_a_very_long_cell_is_cut_short_in_its_fault(cli, saved):
    path = saved(f'name,rating\nAda,"very\n{"high" * 5000}"\n')
    _, line, _ = cli(f"player import {path}", exits=1).stderr.splitlines()
    assert "very high" in line
    assert len(line) < 1000


def test_a_file_that_is_wrong_throughout_gets_a_short_report(cli, saved):
    path = saved("name,rating\n" + "".join(f"Pupil {n},high\n" for n in range(5000)))
    heading, line, _ = cli(f"player import {path}", exits=1).stderr.splitlines()
    assert "the first 1,000 rows" in heading
    assert line.startswith("Rows 2 to 1001: ")
