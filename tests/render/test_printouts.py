import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
import segno

from tests.club import play, play_out, refused, start, win
from tests.render.markup import parsed, pegs, rows, text, with_class
from tournament.messages.language import LANGUAGES, language
from tournament.render import printouts
from tournament.render.diagrams import Diagram, diagrams
from tournament.render.reader import DocumentReader

AWKWARD = '<b>&"{{ 7 }}</svg>'
FORMATS = [
    {"third_place": True},
    {"format": "double-elimination"},
    {"format": "round-robin", "groups": 2, "top_cut": 2},
    {"format": "swiss", "rounds": 1, "top_cut": 2},
]


@pytest.fixture
def desk(file_desk):
    return file_desk


def sheets(desk, round=None, lang="en"):
    """The pairings by table, those by name, and the score sheets."""
    page = parsed(printouts.round_sheets(desk.reports.bracket("cup"), round, lang))
    by_table, by_name = (rows(wall.find("table")) for wall in with_class(page, "wall"))
    return by_table, by_name, with_class(page, "score-sheet")


def crosstables(desk):
    page = parsed(printouts.bracket_page(desk.reports.bracket("cup"), "en"))
    return [rows(table) for table in with_class(page, "crosstable")]


@pytest.mark.parametrize("settings", FORMATS, ids=lambda each: each.get("format", "knockout"))
def test_every_printout_stands_alone_and_keeps_names_as_text_from_draw_to_final(desk, settings):
    start(desk, 5, name=AWKWARD, **settings)
    desk.players.edit("Dara", name=AWKWARD)

    def check():
        view = desk.reports.bracket("cup")
        for lang in LANGUAGES:
            drawing = ElementTree.fromstring(printouts.bracket_svg(view, lang))
            assert text(drawing).count(AWKWARD) > 2
            for html in (
                printouts.bracket_page(view, lang),
                printouts.round_sheets(view, None, lang),
                printouts.standings_page(desk.reports.standings("cup"), lang),
            ):
                page = parsed(html)
                assert page.get("dir") == language(lang).direction
                assert text(page.find(".//h1")) == AWKWARD
                assert not page.findall(".//*[@src]") + page.findall(".//*[@href]")
                assert "<b>&" not in html

    check()
    play_out(desk)
    if "top_cut" in settings:
        desk.rounds.next("cup")
        play_out(desk)
    assert desk.tournaments.show("cup").status == "finished"
    check()


def test_standings_leave_out_the_head_and_show_no_guesses_for_a_forfeit(desk):
    start(desk, 4, format="round-robin", tiebreaks="guess-difference")
    win(desk, "cup/1", "Ada")
    desk.matches.forfeit("cup/2", "Cy")
    view = desk.reports.standings("cup")
    page = parsed(printouts.standings_page(view, "en"))
    assert view.head not in text(page)
    assert rows(page.find(".//table"))[:2] == [
        ["1", "1 Ada", "1", "1", "1", "0", "0", "4", "5", "1"],
        ["2", "2 Ben", "1", "1", "1", "0", "0", "–", "–", "0"],
    ]


def test_a_crosstable_reads_from_each_players_side_with_a_line_for_each_cycle(desk):
    start(desk, 2, format="round-robin", cycles=2)
    desk.matches.result("cup/1", {"Ada": 6, "Ben": 3})
    desk.matches.result("cup/2", {"Ada": 5, "Ben": 5})
    assert crosstables(desk) == [
        [["2 Ben", "", "1 3–6" + "0.5 5–5", "1.5"], ["1 Ada", "0 6–3" + "0.5 5–5", "", "0.5"]]
    ]


def test_a_wide_crosstable_is_cut_with_the_names_repeated(desk):
    start(desk, 18, format="round-robin")
    assert [(len(part), len(part[0])) for part in crosstables(desk)] == [(18, 18), (18, 4)]


def test_a_swiss_reads_round_by_round_with_byes_and_matches_to_come(desk):
    start(desk, 3, format="swiss")
    win(desk, "cup/1", "Ada")
    desk.rounds.next("cup")
    (table,) = crosstables(desk)
    assert {row[0]: row[1:3] for row in table} == {
        "1 Ada": ["W 2 4–5", "v 3"],
        "2 Ben": ["L 1 5–4", "bye"],
        "3 Cy": ["bye", "v 1"],
    }


@pytest.mark.parametrize("players", [5, 23, 64])
def test_each_match_of_a_knockout_is_drawn_once_clear_of_the_others(desk, players):
    start(desk, players, format="double-elimination")
    view = desk.reports.bracket("cup")
    drawn = diagrams(view, DocumentReader(), printouts.ROUNDS_ON_A_PAGE)
    numbers = [box.match.number for diagram in drawn for box in diagram.boxes]
    assert sorted(numbers) == [match.number for match in view.matches]
    for diagram in drawn:
        for one, other in combinations(diagram.boxes, 2):
            assert one.x != other.x or abs(one.y - other.y) > 2 * Diagram.SEAT_HEIGHT


def test_a_round_is_listed_by_table_and_by_name_with_its_byes(desk):
    start(desk, 5)
    by_table, by_name, score_sheets = sheets(desk)
    assert by_table == [
        ["Quarter-finals"],
        ["1", "4 Dara", "", "5 Elif", "1"],
        ["Semi-finals"],
        ["2", "2 Ben", "", "3 Cy", "3"],
    ]
    assert by_name == [
        ["1 Ada", "–", "Bye"],
        ["2 Ben", "2", "3 Cy", "Codemaker"],
        ["3 Cy", "2", "2 Ben", "Codebreaker"],
        ["4 Dara", "1", "5 Elif", "Codemaker"],
        ["5 Elif", "1", "4 Dara", "Codebreaker"],
    ]
    assert len(score_sheets) == 2
    assert sheets(desk, 2)[0][0] == ["–", "1 Ada", "", "Winner of match 1", "2"]


def test_the_current_round_takes_in_every_bracket_that_has_play(desk):
    start(desk, 4, third_place=True)
    assert len(sheets(desk, 1)[2]) == 2
    win(desk, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    assert [row[0] for row in sheets(desk)[0]] == ["Final", "1", "Third place", "2"]


def test_persian_names_are_listed_in_the_order_of_their_alphabet(desk):
    start(desk, 5, format="round-robin")
    ordered = ["بهرام", "پریسا", "کاوه", "مینا", "یاسمن"]
    for old, new in zip(["Elif", "Ben", "Dara", "Ada", "Cy"], ordered, strict=True):
        desk.players.edit(old, name=new)
    assert [row[0].split()[1] for row in sheets(desk, lang="fa")[1]] == ordered


def test_a_score_sheet_fits_the_board_with_a_side_for_each_pair_of_games(desk):
    start(desk, pegs=5, max_guesses=12, games=4)
    first, second = sheets(desk)[2]
    assert [text(title) for title in second.iter("h2")] == ["Game 3", "Game 4"]
    grid, _, results = first.iter("table")
    assert [text(th) for th in grid.find("thead/tr")] == ["Row", *"12345", "●Black", "○White"]
    assert [row[0] for row in rows(grid)] == [*map(str, range(1, 13)), "Code"]
    assert [row[:2] for row in rows(results)] == [["2 Ben", "Game 1"], ["1 Ada", "Game 2"]]


def test_a_round_with_no_matches_is_refused(desk):
    start(desk)
    desk.tournaments.create("later")
    for slug, round in ("cup", 2), ("cup", 0), ("later", None):
        with refused("unknown-round"):
            printouts.round_sheets(desk.reports.bracket(slug), round, "en")


def test_a_replay_shows_mistakes_and_their_mending_but_no_code_in_play(desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "WWWW", f"undo {AWKWARD}")
    play(desk, "cup/1", "RBGY 1,2", "BRBG", "NNOP", "YYYY", as_given=True)
    games, rules = desk.history.replay("cup/1"), desk.tournaments.rules("cup")
    first, second = with_class(parsed(printouts.replay_page("Cup", games, rules, "en")), "game")
    assert pegs(first) == ["RBGY", "BRBG", "BRBG", "WWWW"]
    assert with_class(first, "marks")[0].get("aria-label") == "0 black, 3 white"
    assert "Wrongly marked 1 black, 2 white" in text(first)
    assert f"Row 1 was taken back. {AWKWARD}" in text(first)
    assert pegs(second) == ["YYYY", "????"]


@pytest.mark.parametrize(
    ("colours", "faces"),
    [
        ("10", "۱۲۳۴۵۶۷۸۹۰"),
        ("green,red,teal", "۱۲۳"),
        ("0,1,2", "۰۱۲"),
        ("a,b,c", "ABC"),
        ("red,1,2", "R۱۲"),
    ],
)
def test_a_persian_peg_carries_what_can_be_typed_for_it(desk, colours, faces):
    start(desk, colours=colours)
    rules = desk.tournaments.rules("cup")
    page = parsed(printouts.replay_page("Cup", [], rules, "fa"))
    assert "".join(map(text, with_class(page, "peg"))) == faces
    assert rules.palette.parse(faces, len(faces)) == tuple(range(len(faces)))


def test_every_sheet_has_its_tournament_round_and_page_at_the_foot(desk):
    start(desk, 4, format="swiss", name='Cup "A"')
    play_out(desk)
    desk.rounds.next("cup")
    view, match = desk.reports.bracket("cup"), desk.matches.show("cup/3")
    for html, round in [
        (printouts.round_sheets(view), " — Round 2"),
        (printouts.replay_page('Cup "A"', [], view.tournament.rules, match=match), " — Round 2"),
        (printouts.bracket_page(view), " — Round 1"),
        (printouts.standings_page(desk.reports.standings("cup"), draw=view), " — Round 1"),
        (printouts.token_cards('Cup "A"', []), ""),
    ]:
        name, page = re.findall(r"@bottom-\w+ {\s+content: (.*?);", html)
        unescaped = re.sub(r"\\(\w+) ", lambda found: chr(int(found[1], 16)), name[1:-1])
        assert unescaped == f'Cup "A"{round}'
        assert name.count('"') == 2
        assert page == '"Page " counter(page, local) " of " counter(pages, local) ""'


def test_each_card_has_its_own_link_as_a_qr_code():
    cards = [
        printouts.Card(f"{AWKWARD}{n}", n, f"http://hall/t/cup/play#secret{n}")
        for n in range(1, 10)
    ]
    page = parsed(printouts.token_cards("Cup", cards, "en"))
    assert [len(sheet) for sheet in with_class(page, "page")] == [8, 1]
    for (name, number, link, *_), card in zip(cards, page.iter("article"), strict=True):
        assert text(card.find(".//h2")) == f"{number} {name}"
        modules = parsed(segno.make_qr(link, error="m").svg_inline(light="#fff"))[-1].get("d")
        assert card.find("svg")[-1].get("d") == modules
