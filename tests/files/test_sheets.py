import pytest

from tests.club import play, refused, start
from tests.files import evenings
from tests.files.workbooks import worksheets, xlsx
from tournament.files import writing
from tournament.files.sheet_export import ScoreSheet
from tournament.files.sheets import read_sheet
from tournament.files.writing import as_csv, as_xlsx, for_excel

MOVES = "match,game,code,guess,black,white\n"
RESULTS = "player,guesses,opponent,opponent_guesses,match\n"
GAME_1 = "1,1,BRBG,RBGY,0,3\n,,,BRGG,3,\n,,,BRBG,4,0\n"
GAME_2 = "1,2,WWOP,OPNW,,\n,,,WWOP,4,0\n"


@pytest.fixture
def load(file_desk, saved):
    def run(content, desk=file_desk, **options):
        return desk.sheets.import_("cup", read_sheet(saved(content)), **options)

    return run


@pytest.fixture
def faults(load, file_desk):
    """A refused sheet's sentences by row, once it is clear that nothing was stored."""

    def run(content):
        before = file_desk.tournaments.show("cup").seq
        with refused("bad-rows") as caught:
            load(content)
        assert file_desk.tournaments.show("cup").seq == before
        return caught.value.fields["faults"]

    return run


def scores(desk):
    return [match.score for match in desk.matches.all("cup")]


def test_a_sheet_is_stored_once_however_often_it_is_read(desk, load):
    start(desk)
    sheet = MOVES + GAME_1 + GAME_2
    assert load(sheet, desk, dry_run=True).matches[0].winner == "Ada"
    assert scores(desk) == [None]
    load(sheet, desk)
    head = desk.tournaments.show("cup").head
    assert load(sheet, desk).already_recorded == ["cup/1"]
    assert (scores(desk), desk.tournaments.show("cup").head) == ([[2, 3]], head)


def test_a_sheet_goes_on_from_where_the_record_stops(file_desk, load):
    start(file_desk)
    play(file_desk, "cup/1", "BRBG", "RBGY")
    load(MOVES + GAME_1)
    load(MOVES + GAME_2)
    assert scores(file_desk) == [[2, 3]]


def test_a_sheet_that_disagrees_with_the_record_goes_in_after_a_reset(file_desk, load, faults):
    start(file_desk)
    play(file_desk, "cup/1", "YYOO")
    sheet = MOVES + GAME_1 + GAME_2
    assert faults(sheet) == {
        2: "cup/1/1 already has another code. If the sheet is right, use `matches.reset()` first."
    }
    file_desk.matches.reset("cup/1", reason="wrong table")
    load(sheet)
    assert not load(sheet).matches
    assert scores(file_desk) == [[2, 3]]


def test_every_bad_row_is_named_and_none_for_being_downstream_of_another(file_desk, faults):
    start(file_desk, 4)
    found = faults(
        MOVES
        + "1,1,BRBG,RBGY,1,2\n,,,BRGZ,3,0\n,,,BRBG,4,0\n,2,,WWOP,4,0\n,,,WWOP,4,0\n"
        + "2,1,RRRR,BBBB,0,0\n,2,BBBB,BBBB,4,0\n"
        + "3,1,RRRR,RRRR,4,0\n9,1,RRRR,RRRR,4,0\n"
    )
    causes = {2: "0 black, 3 white", 3: "'Z'", 5: "no code", 8: "has not ended", 10: "no match"}
    assert found.keys() == causes.keys()
    assert all(causes[row] in found[row] for row in causes)


@pytest.mark.parametrize(
    ("rows", "row", "cause"),
    [
        (GAME_1 + ",,,RRRR,1,0\n", 5, "was over after 3 guesses"),
        (GAME_1 + ",,WWOP,WWOP,4,0\n", 5, "new game number"),
        (GAME_2, 2, "has no game 1"),
        ("league/1,1,RRRR,RRRR,4,0\n", 2, "not a match of cup"),
    ],
)
def test_a_sheet_that_could_not_have_been_played_is_refused(file_desk, faults, rows, row, cause):
    start(file_desk)
    found = faults(MOVES + rows)
    assert list(found) == [row]
    assert cause in found[row]


@pytest.mark.parametrize(
    ("rule", "status", "score", "unscored"),
    [("correct", "cracked", 3, 0), ("award", "awarded", 2, 2), ("replay", "void", None, 2)],
)
def test_as_given_a_sheet_goes_on_past_a_wrong_mark(file_desk, load, rule, status, score, unscored):
    start(file_desk, wrong_feedback=rule)
    (note,) = load(MOVES + GAME_1.replace("0,3", "1,2"), as_given=True).notes
    assert note.startswith("Row 2:")
    (game,) = file_desk.matches.show("cup/1").games
    assert (game.status, game.score, len(game.unscored)) == (status, score, unscored)
    assert game.rows[0].placed == (1, 2)


def test_the_codemaker_column_says_who_began(file_desk, load, faults):
    start(file_desk)
    sheet = "match,game,code,guess,codemaker\n1,1,RRRR,BBBB,ben\n,,,RRRR,\n,2,BBBB,BBBB,{}\n"
    assert "Ada's turn" in faults(sheet.format("Ben"))[4]
    load(sheet.format("#1"))
    assert scores(file_desk) == [[2, 1]]


def test_a_code_that_a_spreadsheet_made_a_number_gets_its_zero_back(file_desk, load):
    start(file_desk, rules="bulls-and-cows")
    load(xlsx(Games=[["Match", "Game", "Code", "Guess"], [1.0, 1.0, 123, "0123"]]))
    (game,) = file_desk.matches.show("cup/1").games
    assert (game.code, game.score) == (list("0123"), 1)


def test_results_find_their_matches_in_any_order_and_only_once(file_desk, load):
    start(file_desk, 4)
    sheet = RESULTS + "Ben,forfeit,Ada,\nDara,5,Ada,5\nAda,3,Dara,x\nBen,4,Cy,6\nCy,6,Ben,4\n"
    load(sheet)
    assert not load(sheet).matches
    assert scores(file_desk) == [[8, 16], [4, 6], None]
    assert file_desk.tournaments.show("cup").winners == ["Ada"]


def test_a_rematch_takes_the_pairs_next_row(file_desk, load):
    start(file_desk, format="double-elimination")
    sheet = RESULTS + "Ada,4,Ben,5\nAda,4,Ben,5\n"
    load(sheet)
    assert not load(sheet).matches
    assert scores(file_desk) == [[4, 5], [4, 5]]


def test_where_names_do_not_settle_the_match_the_sheet_must(file_desk, load, faults):
    start(file_desk, format="round-robin", cycles=2)
    assert "`match` column" in faults(RESULTS + "Ada,4,Ben,5\n")[2]
    load(RESULTS + "Ada,4,Ben,5,cup/2\n")
    assert scores(file_desk) == [None, [5, 4]]


def test_a_result_completes_a_match_begun_with_moves(file_desk, load):
    start(file_desk)
    load(MOVES + GAME_1)
    load(RESULTS + "Ada,7,Ben,3\n")
    assert scores(file_desk) == [[7, 3]]


def test_every_bad_result_is_named(file_desk, load, faults):
    start(file_desk, 4, format="round-robin")
    load(RESULTS + "Ada,4,Ben,5\n")
    found = faults(RESULTS + "Ada,4,Ben,6\nAdda,4,Cy,5\nCy,0,Ben,5\nCy,4,Cy,5\nCy,4,Ada,5,1\n")
    causes = ["another result", "Did you mean Ada?", "not a score", "same person", "Cy is not in"]
    assert all(cause in found[row] for row, cause in enumerate(causes, 2))


def test_an_export_holds_nothing_of_a_game_in_play(file_desk):
    start(file_desk)
    play(file_desk, "cup/1", "RRRR", "RRRR", "YONP", "YONP", "undo")
    assert [row[:4] for row in file_desk.group(ScoreSheet).grid("cup").rows] == [
        [1, 1, "R R R R", "R R R R"]
    ]


def results(desk):
    """Of the finished matches, whatever games were struck out on the way."""
    return [
        (match, [(g.codemaker, g.code, g.status, g.score, g.rows) for g in games if g.score])
        for match in desk.matches.all("cup")
        if match.status == "finished"
        for games in [desk.matches.show(match.match).games]
    ]


@pytest.mark.parametrize("seed", range(8))
def test_an_export_reads_back_to_the_same_results(file_desk, another_desk, load, seed):
    copy = another_desk()
    for desk in file_desk, copy:
        evenings.drawn(desk, evenings.SETTINGS[seed % 4])
    evenings.play_at_random(file_desk, seed, steps=250)
    grid = file_desk.group(ScoreSheet).grid("cup")
    sheet = as_xlsx({"Games": grid}) if seed % 3 else for_excel(as_csv(grid))

    while any("not yet paired" in note for note in load(sheet, copy).notes):
        copy.rounds.next("cup")
    assert results(copy) == results(file_desk) != []
    assert not load(sheet, copy).matches
    assert not load(sheet).matches


def test_a_corrected_result_imported_again_does_not_decide_the_rematch(cli, file_desk, tmp_path):
    start(file_desk, format="swiss", top_cut=2)
    sheet = tmp_path / "results.csv"
    sheet.write_text("player,guesses,opponent,opponent_guesses\nAda,4,Ben,5\n")
    cli(f"sheet import cup {sheet}")
    cli("round next cup")
    cli("match correct cup/1 Ada=6 Ben=5 --reason misread")
    assert "until it was corrected" in cli(f"sheet import cup {sheet}", exits=1).stderr

    sheet.write_text("player,guesses,opponent,opponent_guesses\nAda,3,Ben,7\n")
    assert "--decide 2=rematch" in cli(f"sheet import cup {sheet}", exits=1).stderr
    assert file_desk.matches.show("cup/2").status == "ready"
    for word, match in ("correction", "cup/1"), ("rematch", "cup/2"):
        (stored,) = cli.json(f"sheet import cup {sheet} --decide 2={word} --dry-run")["matches"]
        assert (stored["match"], sorted(stored["score"])) == (match, [3, 7])


def test_rows_that_a_worksheet_cannot_hold_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(writing, "SHEET_ROWS", 3)
    book = writing.as_xlsx({"Games": writing.Grid(["n"], [[n] for n in "abcde"])})
    assert worksheets(book) == {
        "Games": [["n"], ["a"], ["b"]],
        "Games 2": [["n"], ["c"], ["d"]],
        "Games 3": [["n"], ["e"]],
    }
