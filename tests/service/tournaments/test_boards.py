"""Fewer boards than matches."""

from collections import Counter

import pytest

from tests.club import play, refused, seated, start, win
from tournament.domain.draw.formats import FORMATS, named


def statuses(desk):
    return [match.status for match in desk.matches.all("cup")]


@pytest.mark.parametrize("format", [name for name in FORMATS if named(name).has_rounds])
def test_no_board_is_idle_or_shared_and_nobody_is_at_two(file_desk, format):
    start(file_desk, 8, format=format, boards=3, first_table=5)
    while file_desk.tournaments.show("cup").status == "running":
        if not (matches := file_desk.matches.all("cup", open_only=True)):
            file_desk.rounds.next("cup")
            continue
        ready = [match for match in matches if match.status == "ready"]
        assert len(ready) == len({match.table for match in ready} & {5, 6, 7})
        busy = Counter(player for match in ready for player in match.players)
        assert set(busy.values()) == {1}
        free = [m for m in matches if m.status == "queued" and not busy.keys() & set(m.players)]
        assert len(ready) == 3 or not free
        win(file_desk, ready[-1].match, ready[-1].players[0])
    file_desk.database.verify()


def test_the_next_match_takes_the_board_that_came_free(desk):
    start(desk, 8, format="swiss", boards=2)
    assert statuses(desk) == ["ready", "ready", "queued", "queued"]
    receipt = win(desk, "cup/2", "Ben")
    assert statuses(desk) == ["ready", "finished", "ready", "queued"]
    assert desk.matches.show("cup/3").table == 2
    assert receipt.changes[-1] == "Table 2: Cy v Gil (cup/3)."


def test_boards_can_be_added_and_taken_away_without_unseating_anybody(file_desk):
    start(file_desk, 8, format="swiss", boards=2)
    file_desk.tournaments.amend("cup", boards=3)
    assert statuses(file_desk) == ["ready", "ready", "ready", "queued"]
    file_desk.tournaments.amend("cup", boards=1)
    assert len(seated(file_desk)) == 3
    win(file_desk, "cup/1", "Ada")
    assert statuses(file_desk)[3] == "queued"
    file_desk.tournaments.amend("cup", boards="none")
    assert statuses(file_desk)[3] == "ready"
    assert len(seated(file_desk)) == 3


def test_the_desk_may_record_a_match_that_found_a_board_and_a_phone_may_not(file_desk):
    start(file_desk, 8, format="swiss", boards=1)
    with refused("match-queued"):
        file_desk.signed(via="phone").moves.code("cup/2", "RRRR")
    win(file_desk, "cup/3", "Cy")
    play(file_desk, "cup/4", "RRRR")
    assert statuses(file_desk) == ["ready", "queued", "finished", "playing"]
    assert len(seated(file_desk)) == 2


def test_a_withdrawal_decides_a_queued_match_and_frees_a_board(file_desk):
    start(file_desk, 8, format="swiss", boards=1)
    file_desk.tournaments.withdraw("cup", "Ben")
    file_desk.tournaments.withdraw("cup", "Ada")
    assert statuses(file_desk) == ["finished", "finished", "ready", "queued"]


def test_solo_players_take_turns_at_the_tablets(file_desk):
    start(file_desk, 3, format="solo", boards=2, games=1, max_guesses=2)
    assert statuses(file_desk)[2] == "queued"
    file_desk.tournaments.withdraw("cup", "Ben")
    assert seated(file_desk).keys() == {1, 2}
    assert "Cy" in seated(file_desk)[2]
