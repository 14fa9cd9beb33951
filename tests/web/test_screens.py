"""What is pushed to a page that is open, and what that costs."""

import pytest

from tests.club import play, play_out, start, win
from tests.web.hall import Hall
from tournament.service.results.reports import Reports
from tournament.web.screens import channel, registry
from tournament.web.screens.screen import Parts, Screen


def phone(entrant):
    return f"/t/cup/play?entrant={entrant}"


def test_a_move_is_rendered_once_for_all_and_only_its_board_is_sent(desk, open_screen, renderings):
    start(desk, 4, format="swiss")
    for match in "cup/1", "cup/2":
        play(desk, match, "RRBB")
    with open_screen("/t/cup") as one, open_screen("/t/cup") as other:
        assert "data-same" not in one()[0]
        other()
        renderings.clear()
        play(desk, "cup/2", "GGYY")
        (frame,) = one("9 guesses left")
        assert other("9 guesses left") == [frame]
    assert renderings == ["tournament.html"]
    assert 'data-part="board-1" data-same' in frame
    assert "<table" not in frame


def test_a_watched_screen_is_still_shared_after_the_caches_have_turned_over(desk, open_screen):
    start(desk)
    with open_screen("/t/cup") as one:
        one()
        for n in range(max(channel._UNWATCHED_KEPT, registry._RECENT_KEPT) + 1):
            open_screen.client.get(f"/t/cup?find={n}")
            open_screen.client.get(f"/t/other-{n}")
        with open_screen("/t/cup") as other:
            other()
            play(desk, "cup/1", "RRBB", "GGYY")
            # A frame holds the time at which it was made, so two renderings would differ.
            assert one("9 guesses left")[-1] == other("9 guesses left")[-1]


def test_a_phone_hears_nothing_of_other_boards_and_never_a_code(desk, open_screen):
    start(desk, 4, format="swiss")
    play(desk, "cup/2", "RRBB")
    with open_screen(phone(1)) as maker, open_screen(phone(2)) as elsewhere:
        maker()
        elsewhere()
        play(desk, "cup/2", "GGYY")
        elsewhere("green, green")
        seq = play(desk, "cup/1", "WWOO").last_seq
        first = maker()[0]
    assert f"'seq': {seq}" in first
    assert "white, white" not in first


def test_a_new_name_and_an_erasure_reach_a_page_though_they_make_no_event(desk, open_screen):
    start(desk)
    with open_screen("/t/cup") as page, open_screen(phone(2)) as bens:
        page("Ada")
        desk.players.edit("Ada", name="Augusta")
        page("Augusta")
        desk.players.erase("Augusta")
        page("Erased player 1")
        bens("Erased player 1")
    assert "Augusta" not in open_screen.client.get("/t/cup").text


def test_a_page_that_comes_back_after_an_erasure_is_never_sent_the_name(desk, open_screen):
    start(desk)
    assert "Ada" in open_screen.client.get("/t/cup").text
    desk.players.erase("Ada")
    with open_screen("/t/cup") as page:
        assert "Ada" not in page()[0]


def test_a_screen_that_fails_takes_no_other_with_it(desk, open_screen, monkeypatch):
    start(desk)
    monkeypatch.setattr("tournament.web.pages.spectators.situation", lambda _: 1 / 0)
    with open_screen("/t/cup") as page, open_screen("/t/cup/players/1") as broken:
        broken("event: gone")
        play(desk, "cup/1", "RRBB", "GGYY")
        assert page("9 guesses left")


def test_an_entrants_page_outlives_a_correction_that_unseats_them(desk, open_screen):
    start(desk, 8)
    win(desk, "cup/1", "Ada")
    desk.tournaments.withdraw("cup", "Hana")
    win(desk, "cup/2", "Dara")
    with open_screen("/t/cup/players/1") as page:
        page()
        desk.matches.correct("cup/1", {"Ada": 6, "Hana": 4}, reason="slip")
        assert not any("event: gone" in frame for frame in page("knocked out"))


def test_two_who_are_free_are_told_to_wait_until_their_table_is(desk, open_screen):
    start(desk, 6, format="round-robin")
    play(desk, "cup/3", "RRBB")
    for match in desk.matches.all("cup")[:2]:
        win(desk, match.match, match.players[0])
    with open_screen(phone(1)) as adas, open_screen("/t/cup/players/1") as parents:
        adas("Table 3 is not free yet")
        parents("once it is free")
        desk.matches.forfeit("cup/3", "Cy")
        assert "not free" not in adas("Hide your screen")[-1]
        parents("Due at table 3")


def test_a_page_that_ceases_to_exist_is_told_so(desk, open_screen):
    start(desk)
    with open_screen("/t/cup") as page:
        page()
        desk.tournaments.cancel("cup")
        page("event: gone")
    for path in "/t/cap", "/t/cup/matches/9", phone(9):
        with open_screen(path) as page:
            page("event: gone")


def test_a_quiet_stream_beats_and_any_stream_is_compressed_on_request(
    desk, open_screen, monkeypatch
):
    monkeypatch.setattr(channel, "HEARTBEAT", 0)
    start(desk)
    for encoding in "gzip", "identity":
        with open_screen("/t/cup", headers={"Accept-Encoding": encoding}) as page:
            page("Ada")
            page("event: beat")
            assert page.headers.get("content-encoding", "identity") == encoding
    assert open_screen.client.get("/t/cup").headers["content-encoding"] == "gzip"


@pytest.mark.parametrize(("players", "after_a_result"), [(4, 2), (130, 1)])
def test_the_tables_are_worked_out_only_when_they_must_be(
    file_desk, monkeypatch, players, after_a_result
):
    desk, hall, worked, standings = file_desk, Hall(file_desk), [], Reports.standings
    monkeypatch.setattr(Reports, "standings", lambda *a: worked.append(1) or standings(*a))
    monkeypatch.setattr("tournament.web.screens.tables._PLAYERS_A_SECOND", 1e-9)
    monkeypatch.setattr("tournament.web.screens.tables._LONGEST_LAG", 1e9)

    def times_worked():
        assert hall.request("GET", "/t/cup").status_code == 200
        return len(worked)

    start(desk, players, format="swiss")
    play(desk, "cup/1", "RRBB")
    assert times_worked() == 1
    play(desk, "cup/1", "GGYY")
    assert times_worked() == 1
    win(desk, "cup/2", desk.matches.show("cup/2").players[0])
    assert times_worked() == after_a_result
    desk.matches.set_table("cup/1", 99)
    assert times_worked() == after_a_result + 1
    desk.moves.undo("cup/1", reason="slip")
    desk.moves.undo("cup/1", reason="slip")
    assert times_worked() == after_a_result + 2
    play_out(desk)
    assert times_worked() == after_a_result + 3


def test_a_watcher_who_has_missed_a_frame_can_be_sent_the_whole():
    screen = Screen()
    for seq, second in enumerate(["b", "c"]):
        screen.parts = parts = Parts(screen.parts)
        outline = parts("one", 1, caller=lambda: "a") + parts("two", second, caller=second.upper)
        assert screen.show(seq, outline)
    assert not screen.show(2, outline)
    assert b">a<" not in screen.sent.step.plain
    assert all(html in screen.sent.whole().plain for html in (b">a<", b">C<"))
