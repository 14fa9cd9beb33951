import re
from pathlib import Path

import pytest

from tests import club
from tests.club import refused


def test_a_token_works_until_it_is_revoked(desk):
    club.start(desk)
    ada = desk.tokens.create(player="ada", tournament="CUP", url="https://hall.example/")
    assert ada.link == f"https://hall.example/t/cup/play#{ada.token}"
    assert desk.play.seat(ada.token).player == "Ada"
    revoked = desk.tokens.revoke(ada.id)
    assert desk.tokens.all() == [revoked] == [desk.tokens.revoke(ada.id)]
    with refused("bad-token"):
        desk.play.seat(ada.token)
    with refused("unknown-token"):
        desk.tokens.revoke("\0")


def test_erasing_a_player_revokes_their_tokens_and_no_others(desk):
    club.start(desk)
    desk.tournaments.create("vase")
    desk.tournaments.enter("vase", "Ben", "Ada")
    for slug in "cup", "vase":
        for name in "Ada", "Ben":
            desk.tokens.create(player=name, tournament=slug)
    desk.tokens.create("director")
    with desk.tokens.dealing("cup"):
        desk.players.erase("Ada")
    assert [t.player for t in desk.tokens.all() if not t.revoked] == ["Ben", "Ben", None, "Ben"]
    with refused("player-erased"):
        desk.tokens.create(player="1", tournament="cup")


def test_the_secret_is_not_stored(cli, db_file):
    new = cli.json("token create --role scorekeeper")
    assert new["link"].endswith(f"/desk#{new['token']}")
    stored = b"".join(path.read_bytes() for path in Path(db_file).parent.glob("club.db*"))
    assert new["id"].encode() in stored
    assert new["token"].encode() not in stored
    assert "in force" in cli("token list").stdout
    cli(f"token revoke {new['id']}")
    assert "revoked" in cli("token list").stdout


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({}, "bad-role"),
        ({"role": "king"}, "bad-role"),
        ({"role": "spectator"}, "bad-role"),
        ({"player": "Ada", "tournament": "cup", "name": "Ada L"}, "bad-role"),
        ({"player": "Ada"}, "bad-role"),
        ({"role": "director", "player": "Ada", "tournament": "cup"}, "bad-role"),
        ({"role": "director", "url": "hall:8000"}, "bad-url"),
        ({"role": "director", "tournament": "vase"}, "unknown-tournament"),
        ({"player": "Zed", "tournament": "cup"}, "unknown-entrant"),
    ],
)
def test_a_token_must_be_for_somebody(file_desk, options, code):
    club.start(file_desk)
    with refused(code):
        file_desk.tokens.create(**options)


def test_cards_are_printed_for_those_still_in(cli, file_desk, tmp_path):
    club.start(file_desk, 3, format="round-robin")
    file_desk.tournaments.withdraw("cup", "Cy")
    cards = tmp_path / "cards.html"
    cli(f"token cards cup -o {cards} --url http://192.168.1.20:8000")
    links = set(re.findall(r"http://192.168.1.20:8000/t/cup/play#([\w-]+)", cards.read_text()))
    assert {file_desk.play.seat(secret).player for secret in links} == {"Ada", "Ben"}

    assert "--url" in cli(f"token cards cup -o {cards} --player Ada --replace").stderr
    in_force = [(t.player, not t.revoked) for t in file_desk.tokens.all()]
    assert in_force == [("Ada", False), ("Ben", True), ("Ada", True)]


def test_cards_that_cannot_be_written_store_no_tokens(cli, file_desk, tmp_path):
    club.start(file_desk)
    cli(f"token cards cup -o {tmp_path}/nowhere/cards.html", exits=1)
    assert file_desk.tokens.all() == []


def test_a_desks_token_is_listed_by_its_name(cli):
    assert "Mrs Rahimi (director)" in cli("token create --role director --name 'Mrs Rahimi'").stdout
    assert "Mrs Rahimi" in cli("token list").stdout


def test_the_spectator_link_is_shown_again_until_it_is_ended(cli):
    first = cli.json("token spectator")
    assert f"/t/cup#{first['token']}" in cli("token spectator --page t/cup").stdout
    assert "--page" in cli("token spectator --replace --page http://hall/", exits=1).stderr
    assert cli.json("token spectator") == first
    assert "token spectator" in cli(f"token revoke {first['id']}").stdout
    assert cli.json("token spectator")["token"] != first["token"]
