"""What a phone is told, and the order in which it may play."""

from typing import get_args

import pytest

from tests.club import play, refused, start, win
from tests.render.markup import parsed, pegs, text
from tests.web.hall import CODE, CUP, Hall
from tests.web.walks import WALKS
from tournament.projections import queries
from tournament.service.live.position import State
from tournament.web.pages.advice import WORDS

SAID = {
    "not-started": ("has not started yet", "هنوز شروع نشده"),
    "removed": ("no longer on the list", "دیگر در فهرست"),
    "left-out": ("Go to the desk", "به میز داوری بروید"),
    "moved": ("moved to Seniors", "منتقل شده‌اید"),
    "not-ready": ("Sit at table 1", "سر میز ۱"),
    "opponent-not-ready": ("Ben is not ready", "Ben هنوز آماده نیست"),
    "paused": ("paused the clock", "ساعت را متوقف"),
    "code": ("Choose your secret code", "رمزتان را انتخاب"),
    "guess": ("10 guesses left", "نوبت شماست"),
    "opponent-code": ("Ben is choosing", "Ben دارد رمز انتخاب"),
    "opponent-guess": ("Ben is guessing your code", "Ben دارد رمز شما را"),
    "queued": ("waiting for a free board", "صفحهٔ بازی"),
    "in-line": ("in line for your next match", "صف"),
    "on-a-break": ("taking a break", "استراحت"),
    "opponent-busy": ("Cy has another match", "مسابقهٔ دیگری"),
    "sits-out": ("when Ben has finished", "یک دور استراحت"),
    "opponent-unknown": ("not known yet", "هنوز معلوم نیست"),
    "losers-bracket": ("second chance", "جدول بازنده‌ها"),
    "between-rounds": ("finished this round", "این دور را تمام"),
    "won-by-forfeit": ("You win this match", "برد فنی"),
    "lost-by-forfeit": ("You lost this match by forfeit", "باخت فنی"),
    "bye": ("You have a bye", "استراحت دارید"),
    "half-bye": ("counts as a draw", "تساوی"),
    "absent": ("marked absent", "غایب"),
    "unpaired": ("joined after", "بعد از"),
    "awaiting-cut": ("go on to a playoff", "مرحلهٔ حذفی"),
    "all-played": ("played all your matches", "همهٔ مسابقه‌هایتان"),
    "withdrawn": ("left the tournament", "انصراف"),
    "disqualified": ("disqualified", "اخراج"),
    "knocked-out": ("knocked out", "حذف شدید"),
    "missed-cut": ("did not reach the playoff", "نرسیدید"),
    "champion": ("You won the tournament!", "قهرمان"),
    "shared-first": ("share first place", "مشترک"),
    "finished": ("is over", "به پایان رسیده"),
    "finished-early": ("ended the tournament early", "زودتر"),
}


@pytest.fixture
def hall(file_desk):
    return Hall(file_desk)


def phone(hall, who, lang="en"):
    response = hall.request("GET", f"/t/cup/play?lang={lang}", headers=hall.bearer(who))
    assert response.status_code == 200
    return {each.get("id"): each for each in parsed(response.text).iter()}


def me(hall, who):
    return hall.get("/api/me", who)


@pytest.mark.parametrize("walk", WALKS)
def test_each_state_has_its_word_and_its_sentence(hall, walk):
    for state in walk(hall.desk):
        assert me(hall, "Ada")["state"] == state
        for lang, words in zip(["en", "fa"], SAID[state], strict=True):
            page = phone(hall, "Ada", lang)
            assert page["phone"].get("data-state") == state
            assert words in text(page["status"])


def test_no_state_lacks_words_or_shares_them():
    assert (
        set(get_args(State))
        == WORDS.keys()
        == {*SAID, "cancelled", "late-move", "opponent-late-move"}
    )
    assert len({words.now.text for words in WORDS.values()}) == len(WORDS)


def test_a_cancelled_tournament_is_a_state_too(hall):
    start(hall.desk)
    hall.token("Ada")
    hall.desk.tournaments.cancel("cup")
    assert me(hall, "Ada")["state"] == "cancelled"


def test_a_phone_gives_table_opponent_points_and_place(hall):
    start(hall.desk, 4, format="round-robin")
    assert text(phone(hall, "Ada")["standing"]) == "Points: 0 No place yet"
    win(hall.desk, "cup/1", "Dara")
    win(hall.desk, "cup/2", "Ben")
    page = phone(hall, "Dara")
    assert text(page["who"]) == "Table 1 Round 2 Dara – Cy – Points: 1 Place: 1 of 4"
    assert "You won your match against Ada." in text(page["outlook"])
    assert "Your player number is 4." in text(page["outlook"])
    links = {link.get("href") for link in page["outlook"].iter("a")}
    assert {"/t/cup?lang=en", "/t/cup/players/4?lang=en"} <= links


def test_a_knockout_says_still_in_and_crowns_its_winner_before_third_place_is_settled(hall):
    desk = hall.desk
    start(desk, 4, third_place=True)
    win(desk, "cup/1", "Ada")
    assert text(phone(hall, "Ada")["standing"]) == "Points: 1 You are still in"
    win(desk, "cup/2", "Ben")
    win(desk, "cup/3", "Ada")
    assert [me(hall, who)["state"] for who in ("Ada", "Ben")] == ["champion", "knocked-out"]
    assert text(phone(hall, "Ben")["standing"]) == "Points: 1 Place: 2 of 4"


def later_match(desk):
    """Ada sits out round 1, in which Ben plays match 1. They meet in round 2."""
    start(desk, 5, format="round-robin", breaker_minutes=8)
    return next(m.number for m in desk.matches.all("cup") if m.players == ["Ada", "Ben"])


def test_a_later_match_cannot_be_begun_from_a_phone(desk):
    hall, later = Hall(desk), later_match(desk)
    for who, action, body in [("Ada", "code", {"pegs": CODE}), ("Ben", "ready", {})]:
        refusal = hall.post(who, f"{CUP}/matches/{later}/{action}", status=409, **body)
        assert refusal["code"] == "due-elsewhere"
        assert refusal["detail"].startswith("Ben has to play cup/1 first")
    with refused("due-elsewhere"):
        desk.signed(actor="Ada", via="phone").moves.code(f"cup/{later}", CODE)
    win(desk, "cup/1", "Ben")
    hall.post("Ada", f"{CUP}/matches/{later}/code", pegs=CODE)
    assert me(hall, "Ben")["match"]["number"] == later


def test_a_phone_stays_with_its_match_when_the_desk_begins_a_later_one(hall):
    later = later_match(hall.desk)
    hall.post("Ben", "ready")
    hall.post("scorekeeper", f"{CUP}/matches/{later}/code", pegs=CODE)
    assert [me(hall, who)["match"]["number"] for who in ("Ada", "Ben")] == [later, 1]


def test_a_phone_stays_with_its_match_when_an_earlier_one_is_reset(hall):
    later = later_match(hall.desk)
    win(hall.desk, "cup/1", "Ben")
    hall.post("Ben", f"{CUP}/matches/{later}/ready")
    hall.desk.matches.reset("cup/1", reason="wrong sheet")
    assert me(hall, "Ben")["match"]["number"] == later
    assert hall.post("Elif", "ready", status=409)["code"] == "due-elsewhere"


def test_an_ending_is_shown_even_if_a_later_round_was_forfeited_first(hall):
    desk = hall.desk
    start(desk, 4, format="round-robin")
    desk.tournaments.withdraw("cup", "Ben")
    play(desk, "cup/1", "BRBG", "RRRR", "BRBG", "WWNN", "WWNN")
    page = phone(hall, "Ada")
    assert pegs(page["ending"]) == ["WWNN", "WWNN"]
    assert "You won your match against Dara. Cy has another match" in text(page["result"])


def test_an_ending_lasts_until_each_player_has_moved_again(hall):
    start(hall.desk, max_guesses=2)
    play(hall.desk, "cup/1", "BRBG", "RRRR", "GGGG")
    assert "You have no guesses left. It counts as 3" in text(phone(hall, "Ben")["result"])
    play(hall.desk, "cup/1", "WWNN")
    assert "Ben did not crack your code." in text(phone(hall, "Ada")["result"])
    assert "result" not in phone(hall, "Ben")
    play(hall.desk, "cup/1", "RRRR")
    assert "result" not in phone(hall, "Ada")


def test_extra_games_are_explained(hall):
    start(hall.desk)
    play(hall.desk, "cup/1", "BRBG", "BRBG", "WWNN")
    assert "extra games" not in text(phone(hall, "Ada")["phone"])
    play(hall.desk, "cup/1", "WWNN")
    page = phone(hall, "Ada")
    assert all("two extra games" in text(page[id]) for id in ("result", "sheet"))


def test_a_guess_reads_nothing_of_the_draw(hall, monkeypatch):
    start(hall.desk, 4, format="round-robin")
    play(hall.desk, "cup/1", "BRBG")
    watch = hall.desk.watching.watch("cup")
    with watch.snapshot() as snapshot:
        snapshot.tournament("cup").seat(1)
    monkeypatch.delattr(queries, "matches")
    hall.post("Dara", "guesses", pegs="RRRR")
    with watch.snapshot() as snapshot:
        assert snapshot.tournament("cup").seat(1).match.turn.row == 2
