"""Fair scoring, from the setting to the standings."""

import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from tests.club import play, play_out, ranks, refused, start
from tests.store import sql
from tournament import Conflict, Desk, StorageFault
from tournament.domain import events, settle
from tournament.domain.text import rounded
from tournament.messages import in_english
from tournament.service.integrity.editions import VERDICTS

CODE = "BRBG"
FLUKE = (CODE, "RRRR", CODE)
"""A poor opening, then a hit out of 1,372 codes."""
CAREFUL = (CODE, "RBGY", "BGOG", "PRBG", CODE)
"""The best guess each time."""
SLOPPY = (CODE, "RRRR", "OOOO", "PPPP", CODE)
LAST = "seq = (SELECT max(seq) FROM events WHERE type = 'FairScoreGiven')"


def match_of(desk, ben, ada, match="cup/1"):
    """Ada sets the first code."""
    return play(desk, match, *ben, *ada)


def given(desk):
    return [each for each in desk.history.log("cup") if each.type == "FairScoreGiven"]


@pytest.mark.parametrize(
    ("scoring", "ben", "winner", "fairly"),
    [
        ("guesses", FLUKE, "Ben", False),
        ("fair-on-draws", FLUKE, "Ben", False),
        ("fair", FLUKE, "Ada", True),
        ("guesses", SLOPPY, None, False),
        ("fair-on-draws", SLOPPY, "Ada", True),
    ],
)
def test_who_wins_under_each_scoring(file_desk, scoring, ben, winner, fairly):
    start(file_desk, format="round-robin", scoring=scoring)
    match = match_of(file_desk, ben, CAREFUL).match
    assert (match.winner, match.score) == (winner, [4, len(ben) - 1])
    by_ben, by_ada = (game.fair_score for game in match.games)
    assert match.fair_score == ([by_ada, by_ben] if fairly else None)
    assert len(given(file_desk)) == (0 if scoring == "guesses" else 2)
    assert file_desk.database.verify()


def test_a_knockout_level_on_guesses_needs_no_more_games_unless_it_is_level_on_luck_too(desk):
    start(desk, 4, scoring="fair-on-draws")
    first = match_of(desk, SLOPPY, CAREFUL)
    lower, higher = (f"{rounded(total):.2f}" for total in first.match.fair_score)
    assert f"Ada beats Dara on fair score, {lower} to {higher}." in first.changes
    assert "two more games" in match_of(desk, CAREFUL, CAREFUL, "cup/2").next


def test_a_fair_score_is_the_score_and_the_luck_of_its_rows(file_desk):
    start(file_desk, scoring="fair")
    match_of(file_desk, FLUKE, CAREFUL)
    for review, event in zip(file_desk.reviews.review("cup/1"), given(file_desk), strict=True):
        luck = sum(row.luck_guesses for row in review.rows)
        assert review.fair_score == pytest.approx(review.score + luck)
        assert (event.data["thousandths"], event.data["method"]) == (
            round(1000 * review.fair_score),
            "hedge-1",
        )
    assert file_desk.reviews.review("cup/1/1")[0].rows[-1].luck_guesses > 3


def test_a_game_without_moves_or_ended_by_a_ruling_keeps_its_score(file_desk):
    start(file_desk, scoring="fair", games=4, wrong_feedback="award")
    play(file_desk, "cup/1", CODE, "BRBY")
    file_desk.moves.timeout("cup/1", "Ben")
    play(file_desk, "cup/1", CODE, "BRBY 0,0", as_given=True)
    match = file_desk.matches.result("cup/1", {"Ada": 5, "Ben": 6}).match
    assert [game.fair_score for game in match.games] == [11, 2, 6, 5]
    assert (match.winner, match.fair_score, given(file_desk)) == ("Ada", None, [])


def test_there_is_no_luck_from_a_wrong_mark_on(file_desk):
    start(file_desk, scoring="fair")
    play(file_desk, "cup/1", CODE, "RBGY", "BGRO 0,0", CODE, as_given=True)
    (review,) = file_desk.reviews.review("cup/1/1")
    first, *rest = (row.luck_guesses for row in review.rows)
    assert (review.fair_score, rest) == (pytest.approx(3 + first), [None, None])


def test_a_correction_works_it_out_again_and_can_change_the_winner(desk):
    start(desk, scoring="fair")
    assert match_of(desk, FLUKE, CAREFUL).match.winner == "Ada"
    for row, pegs in (2, "OOOO"), (1, "YYYY"), (3, "PPPP"):
        receipt = desk.moves.correct("cup/1/2", pegs, row=row, reason="misread")
    assert (receipt.match.winner, receipt.match.score) == ("Ben", [4, 2])
    assert given(desk)[-1].data["thousandths"] == round(1000 * receipt.game.fair_score)
    assert desk.database.verify()


def test_a_correction_that_changes_only_the_fair_totals_restates_the_result(desk):
    start(desk, scoring="fair")
    before = match_of(desk, FLUKE, CAREFUL).match
    receipt = desk.moves.correct("cup/1/1", "OOOO", row=1, reason="misread")
    assert receipt.match.winner == before.winner
    assert receipt.match.totals != before.totals
    assert [said for said in receipt.changes if "beats" in said] == [
        in_english(receipt.match.fair_result)
    ]


def test_it_is_shown_nowhere_while_its_game_is_in_play_again(file_desk):
    start(file_desk, scoring="fair")
    figure = match_of(file_desk, FLUKE, CAREFUL).game.fair_score
    total = file_desk.matches.show("cup/1").totals[0]
    end = file_desk.tournaments.show("cup").seq
    file_desk.moves.undo("cup/1", reason="slip")
    views = [
        *file_desk.history.log("cup"),
        file_desk.matches.show("cup/1"),
        file_desk.history.replay("cup/1/2", as_of=end)[0],
    ]
    public = json.dumps([asdict(view) for view in views], default=str)
    # A hash, a salt, a uuid or a time can hold any digits by chance.
    public = re.sub(r'"[0-9a-f-]{32,}"|"at": "[^"]+"', "", public)
    assert not [each for each in (figure, total, round(1000 * figure)) if str(each) in public]
    assert given(file_desk)[0].data["thousandths"]
    assert f'"thousandths": {round(1000 * figure)}' in json.dumps(
        [each.data for each in file_desk.history.log("cup", reveal=True)]
    )


@pytest.mark.parametrize("undos", [1, 5], ids=["its last row", "its code too"])
def test_nor_do_an_earlier_table_or_result_tell_it(file_desk, undos):
    start(file_desk, format="round-robin", scoring="fair")
    figure = match_of(file_desk, FLUKE, CAREFUL).game.fair_score
    end = file_desk.tournaments.show("cup").seq

    def told():
        views = [
            file_desk.reports.standings("cup", as_of=end),
            *(file_desk.reports.explain("cup", name, as_of=end) for name in ("Ada", "Ben")),
            *(each for each in file_desk.history.log("cup") if each.type == "MatchFinished"),
        ]
        brief = rf"\b({figure}|{rounded(figure)})\b"
        return [bool(re.search(brief, repr(view))) for view in views[:4]]

    assert told() == [True] * 4
    for _ in range(undos):
        file_desk.moves.undo("cup/1", reason="slip")
    assert told() == [False] * 4
    assert [row.rank for row in file_desk.reports.standings("cup", as_of=end).rows] == [1, 2]
    play(file_desk, "cup/1", *CAREFUL[-undos:])
    assert told() == [True] * 4


def test_nor_does_a_refusal_that_says_what_has_changed(file_desk):
    start(file_desk, scoring="fair")
    figure = match_of(file_desk, FLUKE, CAREFUL).game.fair_score
    file_desk.moves.undo("cup/1", reason="slip")
    with pytest.raises(Conflict, match="kept back") as refusal:
        file_desk.tournaments.require_unchanged("cup/1", 1)
    assert str(rounded(figure)) not in str(refusal.value)


def test_the_stream_gets_no_salt_with_which_to_try_codes_against_a_hash(file_desk):
    start(file_desk, scoring="fair")
    match_of(file_desk, FLUKE, CAREFUL)
    salts = {each.data["salt"] for each in given(file_desk)}
    streamed = repr(file_desk.feed.after("cup", 0, limit=100))
    assert [salt in streamed for salt in salts] == [False, False]


def test_the_tie_break_is_the_lower_fair_average_and_a_correction_can_undo_a_decision(file_desk):
    start(file_desk, format="round-robin", tiebreaks="fair-score")
    assert match_of(file_desk, CAREFUL, CAREFUL).match.winner is None
    file_desk.tournaments.decide("cup", "Ben", "Ada", reason="lot")
    receipt = file_desk.moves.correct("cup/1/1", "OOOO", row=1, reason="misread")
    assert "lapses" in " ".join(receipt.warnings)
    assert ranks(file_desk) == {"Ada": 1, "Ben": 2}
    for row in file_desk.reports.standings("cup").rows:
        assert round(row.tiebreaks["fair-score"], 2) == row.average_fair_score


@pytest.mark.parametrize("scoring", ["guesses", "fair"])
def test_standings_stats_and_careers_agree_on_the_fair_average(desk, scoring):
    start(desk, format="round-robin", cycles=2, scoring=scoring)
    fluke = match_of(desk, FLUKE, CAREFUL).match.games[0].fair_score
    seq = desk.tournaments.show("cup").seq

    def bens():
        rows = [*desk.reports.standings("cup").rows, *desk.reviews.stats("cup").players]
        views = [*(row for row in rows if row.player == "Ben"), desk.players.career("Ben")]
        return [view.average_fair_score for view in views]

    assert bens() == [round(fluke, 2)] * 3
    desk.matches.result("cup/2", {"Ada": 5, "Ben": 7})
    assert bens() == [pytest.approx((fluke + 7) / 2, abs=0.0051)] * 3
    then = desk.reports.standings("cup", as_of=seq).rows
    assert [row.average_fair_score for row in then if row.player == "Ben"] == [round(fluke, 2)]


def test_scoring_cannot_change_once_play_has_begun(file_desk):
    start(file_desk)
    with refused("already-started"):
        file_desk.tournaments.amend("cup", scoring="fair")


@pytest.mark.parametrize(
    ("forgery", "told"),
    [
        (f"""data = replace(data, '"thousandths":', '"thousandths":1') WHERE {LAST}""", "follow"),
        (f"data = replace(data, 'hedge-1', 'hedge-9') WHERE {LAST}", "newer"),
        ("""data = replace(data, '"scoring":"fair"', '"scoring":"guesses"')""", "follow"),
        ("""data = replace(data, '"fair":true', '"fair":false')""", "result does not follow"),
    ],
)
def test_verify_sees_through_a_forged_fair_score(file_desk, db_file, forgery, told):
    start(file_desk, scoring="fair")
    match_of(file_desk, FLUKE, CAREFUL)
    sql.unguard(db_file)
    sql.run(db_file, f"UPDATE events SET {forgery}")
    sql.reseal(db_file)
    with Desk(db_file) as desk, pytest.raises(StorageFault, match=told):
        desk.database.verify()


def test_an_upgrade_works_out_the_luck_of_games_played_before_there_was_any(db_file):
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "0.1" / "club.sqlite", db_file)
    with Desk(db_file) as desk:
        stats = {row.player: row for row in desk.reviews.stats("cup").players}
        assert any(row.average_fair_score != row.average_guesses for row in stats.values())
        for name, row in stats.items():
            if row.games and desk.players.find(name):
                assert desk.players.career(name).average_fair_score == row.average_fair_score


def test_under_fair_scoring_no_default_tie_break_counts_guesses(file_desk):
    file_desk.tournaments.create("cup", format="swiss")
    usual = file_desk.tournaments.rules("cup").tiebreaks
    file_desk.tournaments.amend("cup", scoring="fair")
    assert set(usual) ^ set(file_desk.tournaments.rules("cup").tiebreaks) == {
        "guess-difference",
        "fair-score",
    }


@pytest.mark.parametrize("bare_first", [True, False])
def test_guesses_decide_for_both_sides_if_one_game_has_no_fair_score(file_desk, bare_first):
    start(file_desk, scoring="fair")
    if bare_first:
        play(file_desk, "cup/1", "BRBG")
        file_desk.moves.timeout("cup/1", "Ada")
        done, winner = play(file_desk, "cup/1", "BRBG", "BRBG"), None
        assert done.match.score == [1, 1]
    else:
        play(file_desk, "cup/1", *FLUKE)
        assert file_desk.matches.all("cup")[0].fair_score == [0, 5.752]
        done, winner = file_desk.matches.result("cup/1", {"Ada": 5}), "Ben"
        assert done.changes[-1].startswith("Guesses decide this match")
    assert (done.match.winner, done.match.fair_score) == (winner, None)
    file_desk.database.verify()


def test_a_match_that_an_earlier_release_decided_on_one_fair_score_stands(db_file, monkeypatch):
    with Desk(db_file) as desk, monkeypatch.context() as earlier:
        earlier.setattr(settle, "verdict", VERDICTS[2])
        earlier.setattr(events.MatchFinished, "VERSION", 2)
        start(desk, 4, scoring="fair")
        play(desk, "cup/1", *FLUKE)
        desk.matches.result("cup/1", {"Ada": 5})
    with Desk(db_file) as desk:
        play_out(desk)
        desk.database.rebuild()
        desk.database.verify()
        assert desk.matches.show("cup/1").winner == "Ada"
