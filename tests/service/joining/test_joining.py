"""One QR code on the wall, and a teacher who lets phones in."""

from datetime import UTC, datetime, timedelta

import pytest
from freezegun import freeze_time

from tests import festival
from tests.club import refused, seated, start
from tests.web.hall import CUP, Hall, answer
from tournament.service.core.access.permissions import Unrecognised

URL = "http://hall"


class Room(Hall):
    def __init__(self, desk, slug="cup", path=CUP):
        super().__init__(desk, private=True)
        self.slug, self.path = slug, path
        self.invitation = desk.joining.open(slug, url=URL).link.partition("#")[2]

    def ask(self, name, status=200):
        """Gives the phone's own token."""
        headers = {"Authorization": f"Bearer {self.invitation}"}
        asked = self.request(
            "POST", f"{self.path}/joining/ask", headers=headers, json={"name": name}
        )
        return answer(asked, status).get("token")

    def pick(self, name):
        names = self.desk.joining.lobby(self.invitation).names
        return self.ask(next(uid for uid, label in names.items() if label == name))

    def status(self, token, path):
        return self.request("GET", path, headers={"Authorization": f"Bearer {token}"}).status_code

    def who(self, token):
        me = self.request("GET", "/api/me", headers={"Authorization": f"Bearer {token}"})
        return me.json().get("player")

    def number(self, token):
        return self.desk.joining.lobby(token).number

    def admit(self, *phones, **answers):
        return self.desk.joining.admit(self.slug, list(map(self.number, phones)), **answers)

    def waiting(self):
        return [each.name for each in self.desk.joining.waiting(self.slug)]


@pytest.fixture
def room(desk):
    start(desk, 2, format="arena")
    return Room(desk)


def test_a_whole_class_is_let_in_at_once_and_plays(room):
    phones = [room.pick("Ada"), room.ask("ben"), room.ask("Yasmin"), room.ask("کیان")]
    assert [room.who(phone) for phone in phones] == [None] * 4
    assert len(room.desk.players.all()) == 2

    assert not room.admit().warnings
    assert [room.who(phone) for phone in phones] == ["Ada", "Ben", "Yasmin", "کیان"]
    assert {"Yasmin", "کیان"} in seated(room.desk).values()
    assert room.waiting() == []


def test_newcomers_who_resemble_only_each_other_are_let_in_together(room):
    names = ["Sara Mousavinejad", "Sina Mousavinejad", "Sara"]
    phones = list(map(room.ask, names))
    room.admit()
    assert list(map(room.who, phones)) == names


def test_until_it_is_let_in_a_phone_reads_and_does_nothing(room):
    for token in room.invitation, room.pick("Ada"):
        assert room.status(token, "/join") == 200
        for path in "/t/cup", "/t/cup/play", f"{CUP}/standings", f"{CUP}/joining", "/api/players":
            assert room.status(token, path) in (401, 403), path


def test_a_name_goes_to_a_second_phone_only_on_the_teachers_word(room):
    room.admit(first := room.pick("Ada"))
    second = room.pick("Ada")
    assert "Ada" in room.admit().warnings[0]
    with refused("who-is-it"):
        room.admit(second)
    assert (room.who(first), room.who(second)) == ("Ada", None)

    room.admit(second, replace=True)
    assert (room.status(first, "/t/cup/play"), room.who(second)) == (401, "Ada")


def test_a_printed_card_counts_as_a_device(room):
    card = room.desk.tokens.create(player="Ada", tournament="cup", url=URL).token
    room.pick("Ada")
    room.admit()
    assert (room.waiting(), room.who(card)) == (["Ada"], "Ada")


def test_cards_for_the_old_laptops_address_hold_nobody_up(room):
    old = room.desk.tokens.create(player="Ada", tournament="cup", url="http://old").token
    phone = room.pick("Ada")
    room.admit()
    assert (room.who(phone), room.status(old, "/t/cup/play")) == ("Ada", 401)


def test_two_phones_that_ask_for_one_name_both_wait(room):
    true, false = room.pick("Ada"), room.ask("ADA")
    room.admit()
    assert room.waiting() == ["Ada", "Ada"]
    assert room.number(true) != room.number(false)
    room.admit(true)
    room.desk.joining.refuse("cup")
    assert (room.who(true), room.status(false, "/join")) == ("Ada", 401)


def test_a_namesake_becomes_a_player_of_their_own(room):
    room.admit(first := room.pick("Ada"))
    room.admit(second := room.ask("Ada"), new=True)
    assert len({room.who(first), room.who(second), None}) == 3
    assert len(room.desk.tournaments.show("cup").entrants) == 3


@pytest.mark.parametrize("typed", ["Sara", "Sara Karimy"])
def test_a_first_name_or_a_slip_is_asked_about(room, typed):
    room.desk.players.add("Sara Karimi")
    phone = room.ask(typed)
    with refused("who-is-it") as caught:
        room.admit(phone)
    (question,) = caught.value.questions
    assert [each.field for each in question.answers] == ["player", "new"]
    room.admit(phone, player="Sara Karimi")
    assert room.who(phone) == "Sara Karimi"
    assert len(room.desk.players.all()) == 3


@pytest.mark.parametrize("name", ["", "   ", "x" * 500, "a\x1b[2Jb", "@nobody"])
def test_what_is_no_name_is_refused_on_the_phone(room, name):
    headers = {"Authorization": f"Bearer {room.invitation}"}
    asked = room.request("POST", f"{CUP}/joining/ask", headers=headers, json={"name": name})
    assert asked.status_code in (400, 404, 422)
    assert room.waiting() == []


def test_somebody_who_is_not_entered_cannot_be_looked_up_by_id(room):
    (other,) = room.desk.players.add("Zed")
    room.ask(f"@{other.id}", status=404)


def test_one_who_went_home_is_back_in_an_arena_but_not_one_who_was_sent(room):
    room.desk.tournaments.withdraw("cup", "Ada")
    room.desk.tournaments.disqualify("cup", "Ben")
    room.ask("Ada"), room.ask("Ben")
    room.admit()
    assert [each.withdrawn for each in room.desk.tournaments.show("cup").entrants] == [False, True]


def test_a_knockout_that_has_begun_takes_back_a_lost_card_and_no_stranger(file_desk):
    start(file_desk, 2)
    room = Room(file_desk)
    ada, stranger = room.pick("Ada"), room.ask("Yasmin")
    with refused("entries-closed"):
        room.admit(stranger)
    room.admit()
    assert (room.who(ada), room.waiting()) == ("Ada", ["Yasmin"])
    assert not file_desk.players.find("Yasmin")


def test_a_festival_asks_which_section(file_desk):
    festival.set_up(file_desk)
    room = Room(file_desk, "spring", "/api/festivals/spring")
    phone = room.ask("Yasmin")
    with refused("who-is-it"):
        room.admit(phone)
    room.admit(phone, section="u10")
    assert file_desk.joining.lobby(phone).slug == "u10"


def test_closing_or_a_night_ends_the_code_and_the_waiting_but_not_the_cards(room):
    room.admit(ada := room.pick("Ada"))
    ben = room.pick("Ben")
    with freeze_time(datetime.now(UTC) + timedelta(hours=13)):
        assert (room.waiting(), room.desk.joining.invitation("cup")) == ([], None)
        with pytest.raises(Unrecognised):
            room.desk.joining.lobby(room.invitation)
    room.desk.joining.close("cup")
    assert [room.status(t, "/join") for t in (room.invitation, ben, ada)] == [401, 401, 200]


def test_opening_again_gives_the_same_code(room):
    assert room.desk.joining.open("cup", url=URL).link.endswith(room.invitation)


def test_an_erasure_takes_a_waiting_name_with_it(file_desk, db_file):
    start(file_desk, 2, format="arena")
    file_desk.players.add("Yasmin Qureshi")
    Room(file_desk).ask("Yasmin Qureshi")
    file_desk.players.erase("Yasmin Qureshi")
    assert file_desk.joining.waiting("cup") == []
    assert all(b"Qureshi" not in each.read_bytes() for each in db_file.parent.glob("club.db*"))


def test_a_dry_run_lets_nobody_in(room):
    phone = room.ask("Yasmin")
    assert "Yasmin" in room.admit(dry_run=True).changes[0]
    assert (room.who(phone), room.waiting()) == (None, ["Yasmin"])
