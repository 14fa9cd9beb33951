"""What parents and the projector are shown."""

from itertools import pairwise
from typing import get_args

import pytest

from tests.club import names, play, play_out, start, win
from tests.render.markup import parsed, pegs, rows, text, with_class
from tests.web.hall import Hall, served
from tournament import Pairing
from tournament.render.looks import fitted
from tournament.render.printouts import round_sheets
from tournament.service.live.position import State
from tournament.web.pages.hall import Hall as RealHall
from tournament.web.pages.projector import running_order
from tournament.web.pages.situations import SITUATIONS
from tournament.web.screens import registry, tables


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture
def read(desk):
    hall = Hall(desk)

    def read(path, status=200):
        response = hall.request("GET", path)
        assert response.status_code == status
        return parsed(response.text)

    return read


def by_id(page, id):
    return page.find(f".//*[@id='{id}']")


def items(page, name):
    return [text(item) for each in with_class(page, name) for item in each]


def now(read, entrant):
    return text(by_id(read(f"/t/cup/players/{entrant}"), "situation"))


def figures(read, entrant):
    return [list(map(text, each)) for each in read(f"/t/cup/players/{entrant}").find(".//dl")]


def test_the_search_takes_a_name_a_club_or_a_number(read, desk):
    desk.players.add("Łukasz O’Müller", "علی کریمی", club="Écoles Unies")
    desk.players.add(*names(20))
    desk.tournaments.create("cup", format="swiss")
    desk.tournaments.enter("cup", "Łukasz O’Müller", "علی کریمی", *names(20))
    desk.rounds.start("cup")

    def found(typed):
        return items(read(f"/t/cup?find={typed}"), "found")

    for typed in "lukasz", "OMULLER", "müll+Łuk", "ecoles+lukasz", "%231":
        assert found(typed)[0] == "1 Łukasz O’Müller Écoles Unies Table 1"
    assert found("علي") == found("۲")[:1] == ["2 علی کریمی Écoles Unies Table 2"]
    assert len(found("unies")) == 2
    assert len(found("e")) + len(found("e&page=2")) == 17
    assert "find=e" in read("/t/cup?find=e").find(".//a[@rel='next']").get("href")
    nobody = read("/t/cup?find=%22%3E%00zz")
    assert "No player here" in text(nobody)
    assert by_id(nobody, "find").get("value") == '">\ufffdzz'


def test_every_match_that_can_be_played_has_its_table_and_its_bracket(read, desk):
    start(desk, 24, format="double-elimination")
    for number in [*range(1, 8), *range(9, 16)]:
        win(desk, f"cup/{number}", desk.matches.show(f"cup/{number}").players[0])
    ready = {str(m.number): str(m.table) for m in desk.matches.all("cup") if m.status == "ready"}
    slides = int(with_class(read("/t/cup/projector"), "slide")[0].get("data-pages"))
    for pages in ["/t/cup"], [f"/t/cup/projector?page={n + 1}" for n in range(slides)]:
        shown = [r for page in pages for t in with_class(read(page), "pairings") for r in rows(t)]
        assert {row[-1]: row[0] for row in shown if len(row) > 1} == ready
        assert ["Winners’ bracket, Round 1"] in shown
        assert ["Losers’ bracket, Round 1"] in shown


def test_many_byes_are_a_list_of_their_own(read, desk):
    start(desk, 42)
    assert not with_class(read("/t/cup?show=pairings"), "resting")
    assert len(with_class(by_id(read("/t/cup?show=resting"), "resting"), "player")) == 10


def test_an_entrants_page_follows_them_through_a_swiss(read, desk):
    desk.players.add(*names(7)[:4], category="U8")
    start(desk, 7, format="swiss")
    assert now(read, 1) == "Due at table 1. v Dara Round 1"
    assert now(read, 7) == "Has a bye this round."
    play(desk, "cup/1", "NOPW", "RBGY")
    assert now(read, 4) == "Playing at table 1. v Ada Round 1"
    assert set(pegs(read("/t/cup/players/4"))) == {"RBGY", "", "????"}
    desk.matches.reset("cup/1", reason="again")
    play_out(desk)
    assert now(read, 4) == "Has finished this round."
    desk.tournaments.withdraw("cup", "Elif")
    desk.tournaments.disqualify("cup", "Femi", reason="why")
    desk.rounds.next("cup", Pairing(half_byes=["Dara"]))
    assert [now(read, number) for number in (4, 5, 6)] == [
        "Has a half bye this round.",
        "Has withdrawn from the tournament.",
        "Has been disqualified.",
    ]
    page = read("/t/cup/players/4")
    assert items(page, "record") == ["Round 2 Half bye", "Round 1 v Ada Lost 5–4 Replay"]
    assert by_id(page, "results").find(".//a").get("href") == "/t/cup/matches/1?lang=en"
    assert figures(read, 4) == [
        ["Points", "0.5"],
        ["Place overall", "5 of 7"],
        ["Place in U8", "4 of 4"],
    ]


def test_in_a_knockout_an_entrant_is_still_in_until_they_have_a_place(read, desk):
    start(desk, 3)
    assert now(read, 1) == "Has a bye this round. Next: Winner of match 1 (Final)"
    win(desk, "cup/1", "Ben")
    assert (figures(read, 2), figures(read, 3)) == (
        [["Place overall", "still in"]],
        [["Place overall", "3 of 3"]],
    )
    assert now(read, 3) == "Has been knocked out."
    win(desk, "cup/2", "Ben")
    assert (now(read, 2), figures(read, 2)) == (
        "Won the tournament!",
        [["Place overall", "1 of 3"]],
    )


def test_in_a_round_robin_nobody_is_sent_to_a_table_that_is_taken(read, desk):
    start(desk, 5, format="round-robin")
    assert now(read, 1).startswith("Sits out this round. Next: Ben")
    win(desk, "cup/1", "Ben")
    assert now(read, 1) == "Plays next at table 2, once it is free. v Ben Round 2"
    win(desk, "cup/2", "Cy")
    assert now(read, 1) == "Due at table 2. v Ben Round 2"


def test_every_state_of_a_player_has_words_for_their_parents():
    assert SITUATIONS.keys() == set(get_args(State))


def test_a_result_is_on_an_entrants_page_while_the_tables_lag(read, desk, monkeypatch):
    monkeypatch.setattr(tables, "SMALL_FIELD", 0)
    monkeypatch.setattr(tables, "_PLAYERS_A_SECOND", 1e-9)
    start(desk, 4, format="round-robin")
    assert items(read("/t/cup/players/1"), "record") == ["No results yet."]
    win(desk, "cup/1", "Ada")
    assert items(read("/t/cup/players/1"), "record") == ["Round 1 v Dara Won 4–5 Replay"]


def test_after_a_guess_no_page_reads_the_field_again(read, desk, monkeypatch):
    halls = []
    monkeypatch.setattr(registry, "Hall", lambda *of: halls.append(RealHall(*of)) or halls[-1])
    start(desk, 40, format="swiss")
    play(desk, "cup/1", "NOPW")
    pages = ["", "?show=standings", "?find=ada", "/players/1", "/matches", "/projector"]

    def named():
        return [list(map(text, with_class(read(f"/t/cup{page}"), "player"))) for page in pages]

    before, (hall,) = named(), halls
    for field in hall.round, hall.view.matches, hall.standings.rows, hall.tournament.entrants:
        field[:] = [None] * len(field)
    play(desk, "cup/1", "RBGY")
    assert (named(), len(halls)) == (before, 1)


def test_what_is_not_there_is_a_page_with_a_way_back(read, desk):
    start(desk)
    for path, back in [
        ("/t/cup/players/3", "/t/cup"),
        ("/t/cup?page=2", "/t/cup"),
        ("/t/cup/projector?boards=9", "/t/cup"),
        ("/t/cup?show=nonsense", "/"),
        ("/t/cap/players/1", "/"),
        ("/nowhere", "/"),
    ]:
        assert read(path, 404).find(".//main//a").get("href") == f"{back}?lang=en"
    assert "No match is in play" in text(read("/t/cup?show=boards"))


def test_a_page_that_fails_is_still_a_page(desk, monkeypatch):
    start(desk)
    monkeypatch.setattr(registry, "Hall", None)
    with served(Hall(desk).app) as client:
        response = client.get("/t/cup")
    assert (response.status_code, "Try again in a moment" in response.text) == (500, True)


@pytest.mark.parametrize("boards", [0, 1, 7, 40])
@pytest.mark.parametrize("tables", [1, 3, 8])
def test_names_lead_and_come_round_after_four_other_slides_at_most(boards, tables):
    order = running_order(3, boards, tables)
    assert order[:3] == [("names", 0), ("names", 1), ("names", 2)]
    firsts = [at for at, slide in enumerate(order * 2) if slide == ("names", 0)]
    assert max(later - earlier for earlier, later in pairwise(firsts)) <= 3 + 4
    assert [at for pile, at in order if pile == "tables"] == list(range(tables))
    assert {at for pile, at in order if pile == "boards"} == set(range(boards))


def test_the_projector_leads_with_everyone_by_name(read, desk):
    start(desk, 5, format="swiss")
    play(desk, "cup/1", "NOPW")
    assert items(read("/t/cup/projector"), "postings") == [
        "1 Ada v Cy Table 1",
        "2 Ben v Dara Table 2",
        "3 Cy v Ada Table 1",
        "4 Dara v Ben Table 2",
        "5 Elif Bye",
    ]


def test_a_tree_keeps_what_tells_namesakes_apart():
    label = "Mohammad Hosseinzadeh (Shahid Beheshti School North)"
    assert " ".join(fitted(label, 154)[1]) == label
    assert fitted("Ada", 154) == (13.5, ["Ada"])
    first, *_, last = lines = fitted(f"Ada {'Wolfeschlegel ' * 12}(North)", 154)[1]
    assert (len(lines), first[:3], last[-7:], lines[1][0]) == (3, "Ada", "(North)", "…")


def test_nobody_has_a_place_before_a_result_and_a_latecomer_is_not_called_absent(read, desk):
    start(desk, 4, format="swiss")
    desk.players.add("Noor")
    desk.tournaments.enter("cup", "Noor")
    assert ["Place overall", "–"] in figures(read, 1)
    assert "Not paired" in round_sheets(desk.reports.bracket("cup"))
    desk.rounds.repair("cup", Pairing(absent=["Noor"]))
    assert "Not paired" not in round_sheets(desk.reports.bracket("cup"))
