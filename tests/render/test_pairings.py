"""Which matches are posted, who is said to rest, and what the rounds are called."""

import pytest

from tests.club import play, play_out, start, win
from tournament.render import pairings
from tournament.render.printouts import round_sheets
from tournament.render.reader import DocumentReader
from tournament.render.wording import Wording

say = Wording(DocumentReader("en"))


@pytest.fixture
def desk(file_desk):
    return file_desk


def finish(desk, *numbers):
    for number in numbers:
        win(desk, f"cup/{number}", desk.matches.show(f"cup/{number}").players[0])


def posted(desk):
    view = desk.reports.bracket("cup")
    matches = pairings.current_round(view)
    rests = {posting.player: posting.rest for posting in pairings.resting(view, matches)}
    return sorted(match.number for match in matches), rests


def test_a_slow_match_hides_none_that_is_ready(desk):
    start(desk, 24, format="double-elimination")
    finish(desk, *range(1, 8))
    play(desk, "cup/8", "RRRR")
    assert posted(desk) == (list(range(8, 16)), {"Femi": "bye"})
    sheets = round_sheets(desk.reports.bracket("cup"))
    assert all(f'"rowgroup">Winners’ bracket, Round {n}<' in sheets for n in (1, 2))
    finish(desk, 9)
    assert posted(desk)[1] == {"Femi": "bye"}


def test_a_bye_is_not_posted_for_one_whose_match_is_ready(desk):
    start(desk, 5)
    assert posted(desk) == ([1, 3], {"Ada": "bye"})


def test_a_round_robin_runs_ahead_where_players_and_table_are_free(desk):
    start(desk, 5, format="round-robin")
    assert posted(desk) == ([1, 2], {"Ada": "sits-out"})
    finish(desk, 2)
    assert posted(desk) == ([1, 2], {"Ada": "sits-out"})
    desk.matches.reset("cup/2", reason="a slip")
    finish(desk, 1)
    desk.matches.set_table("cup/4", 3)
    assert desk.matches.show("cup/4").players == ["Ada", "Ben"]
    assert posted(desk) == ([1, 2, 4], {})
    view = desk.reports.bracket("cup")
    by_name = pairings.by_name(view, pairings.current_round(view))
    assert [posting.match.number for posting in by_name] == [4, 4, 2, 2, 1]


def test_a_reopened_swiss_match_is_posted_beside_the_round_under_way(desk):
    start(desk, 5, format="swiss")
    play_out(desk)
    desk.rounds.next("cup")
    numbers, rests = posted(desk)
    other = next(m for m in desk.matches.all("cup", round=1) if not rests.keys() & m.players)
    desk.matches.reset(other.match, reason="a slip")
    assert posted(desk) == ([other.number, *numbers], rests)


def test_a_match_knows_its_rounds_name_wherever_it_is_seen(desk, cli):
    start(desk, 9, third_place=True)
    named = ["Round 1", *["Quarter-finals"] * 4, *["Semi-finals"] * 2, "Final", "Third place"]
    assert list(map(say.stage, desk.matches.all("cup"))) == named
    assert [say.stage(desk.matches.show(f"cup/{n}")) for n in range(1, 10)] == named
    assert "cup/8: Final\n" in cli("match show cup/8").stdout
    assert "Semi-finals" in cli("match list cup").stdout
    assert say.upcoming(desk.matches.show("cup/2"), 1).endswith("(Quarter-finals)")


def test_a_playoff_counts_back_from_its_own_final_even_when_drawn_again(desk):
    start(desk, 6, format="swiss", rounds=1, top_cut=6, tiebreaks="seed")
    play_out(desk)
    with desk.batch() as batch:
        batch.rounds.next("cup")
        assert say.stage(batch.matches.all("cup")[3]) == "Playoff, Quarter-finals"
        batch.rounds.undo("cup")
        batch.tournaments.amend("cup", top_cut=2)
        batch.rounds.next("cup")
        assert list(map(say.stage, batch.matches.all("cup")))[2:] == ["Round 1", "Playoff, Final"]
