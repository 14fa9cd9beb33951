import pytest

from tests.club import play, refused, start
from tests.files import evenings
from tests.files.test_sheets import results
from tests.files.workbooks import parts_of, tables, worksheets
from tournament.files.exports import Exports
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet
from tournament.messages import Reader, term
from tournament.messages.language import LANGUAGES

PERSIAN = Reader("fa")


def exports(desk, lang):
    return desk.speaking_to(Reader(lang)).group(Exports)


@pytest.fixture
def cup(file_desk):
    start(file_desk, format="round-robin")
    play(file_desk, "cup/1", "RRBB", "RRBB", "YYYY", "RRRR", "YYYY")


def test_a_persian_workbook_runs_right_to_left_and_keeps_its_numbers(cli, cup, tmp_path):
    cli(f"standings cup --lang fa -o {tmp_path / 'out.xlsx'}")
    content = (tmp_path / "out.xlsx").read_bytes()
    sheets = tables(content)
    assert list(sheets) == ["رده‌بندی", "مسابقه‌ها", "دست‌ها", "درباره"]
    assert [row[:2] for row in sheets["رده‌بندی"]] == [["رتبه", "بازیکن"], [1, "Ben"], [2, "Ada"]]
    yellow, cracked = map(PERSIAN.say, [term("colour", "yellow"), term("game status", "cracked")])
    assert sheets["دست‌ها"][2][4:7] == [" ".join([yellow] * 4), cracked, 2]
    assert "".join(parts_of(content).values()).count('rightToLeft="1"') == 4


def test_the_language_is_the_flags_then_the_environments(cli, cup, monkeypatch):
    monkeypatch.setenv("MASTERMIND_LANG", "fa")
    page = cli("standings cup --format md").stdout
    assert "| رتبه | بازیکن |" in page
    assert "| ۱ | Ben |" in page
    assert "رده‌بندی نهایی" in page
    assert "| Rank | Player |" in cli("standings cup --format md --lang en").stdout


def test_data_for_programs_is_the_same_in_every_language(file_desk, cup):
    file_desk.players.erase("Ada")
    english, persian = exports(file_desk, "en"), exports(file_desk, "fa")
    for format_ in "csv", "json":
        assert persian.standings("cup", format_) == english.standings("cup", format_)
    for format_ in "csv", "tsv":
        assert persian.score_sheet("cup", format_) == english.score_sheet("cup", format_)


@pytest.mark.parametrize("lang", LANGUAGES[1:])
@pytest.mark.parametrize("seed", range(2))
def test_a_translated_score_sheet_reads_back(file_desk, another_desk, lang, seed):
    copy = another_desk()
    for desk in file_desk, copy:
        evenings.drawn(desk, evenings.SETTINGS[seed])
    evenings.play_at_random(file_desk, seed, steps=250)
    english, translated = (
        exports(file_desk, each).score_sheet("cup", "xlsx").content for each in ("en", lang)
    )
    assert worksheets(translated) != worksheets(english)
    sheet = read_sheet(translated)
    assert sheet == read_sheet(english)
    assert any(row.as_given for row in sheet.moves)
    copy.sheets.import_("cup", sheet)
    assert results(copy) == results(file_desk) != []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_standings_workbook_reads_back_as_results(file_desk, cup, another_desk, lang):
    copy = another_desk()
    start(copy, format="round-robin")
    copy.sheets.import_(
        "cup", read_sheet(exports(file_desk, lang).standings("cup", "xlsx").content)
    )
    assert copy.matches.show("cup/1").score == [2, 1]


def test_an_erased_player_is_found_in_a_sheet_of_another_language(file_desk, cup):
    file_desk.players.erase("Ada")
    sheet = read_sheet(exports(file_desk, "fa").score_sheet("cup", "xlsx").content)
    assert file_desk.sheets.import_("cup", sheet).already_recorded == ["cup/1"]


def test_bad_rows_are_grouped_and_told_in_persian(file_desk):
    start(file_desk)
    sheet = read_sheet(b"player,guesses,opponent,opponent_guesses\nAda,4,Ada,5\nBen,4,Ben,5\n")
    with refused("bad-rows") as caught:
        file_desk.sheets.import_("cup", sheet)
    fault = "بازیکن و حریف یک نفرند."
    assert PERSIAN.say(caught.value).splitlines()[:2] == [
        "چیزی وارد نشد؛ ۲ سطر را اصلاح کنید و دوباره امتحان کنید.",
        f"سطرهای ۲ و ۳: {fault}",
    ]
    assert PERSIAN.fields(caught.value.message)["faults"] == {2: fault, 3: fault}


def test_notes_are_worded_for_the_desks_reader(file_desk):
    file_desk.players.add("Ada", rating=8)
    report = file_desk.speaking_to(PERSIAN).rosters.register(read_roster(b"name,rating\nAda,9\n"))
    assert report.notes[0].startswith("ریتینگ ثبت‌شده با سطر ۲ فرق دارد")
