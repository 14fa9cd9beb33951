import re
import subprocess
import sys

import pytest

from tests.club import play, play_out, refused, start
from tournament.domain import reasons
from tournament.domain.play.palette import Palette
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.messages import Reader, in_english, term
from tournament.messages.terms import TERMS

PERSIAN = Reader("fa")


@pytest.fixture
def persian(file_desk):
    return file_desk.speaking_to(PERSIAN)


def test_a_receipt_is_worded_for_its_reader(persian):
    start(persian)
    receipt = play(persian, "cup/1", "RRGG", "RGBB")
    assert receipt.changes == ["۱ سیاه، ۱ سفید."]
    assert receipt.next == "برای Ben ۹ حدس مانده است."


def test_a_refusal_is_translated_and_keeps_its_fields(file_desk):
    start(file_desk)
    with refused("wrong-feedback") as caught:
        play(file_desk, "cup/1", "RRGG", "RGBB 0,2")
    assert "«۱ سیاه، ۱ سفید» است، نه «۰ سیاه، ۲ سفید»" in PERSIAN.say(caught.value)
    assert (caught.value.fields["right"], caught.value.fields["placed"]) == ((1, 1), (0, 2))


def test_a_refusal_names_the_colours_in_the_readers_language(file_desk):
    start(file_desk, colours=2)
    with refused("unknown-colour") as caught:
        play(file_desk, "cup/1", "blue blue blue bleu")
    assert PERSIAN.say(caught.value).endswith("قرمز (R)، آبی (B). منظورتان آبی بود؟")
    assert caught.value.fields["colours"] == "red (R), blue (B)"


@pytest.mark.parametrize("name", TERMS["colour"].split())
def test_a_colour_can_be_typed_as_it_is_shown(name):
    assert Palette([name]).parse(PERSIAN.say(term("colour", name)), 1) == (0,)


def test_tie_break_notes_are_translated(persian):
    start(persian, 5, format="swiss", rounds=2, tiebreaks=list(TIEBREAKS))
    play_out(persian)
    for player in "Ada", "Elif":
        for calculation in persian.reports.explain("cup", player).tiebreaks:
            notes = [calculation.note, *(line.note for line in calculation.terms)]
            assert calculation.note
            assert not re.search("[a-z0-9…]", " ".join(notes))


def test_a_review_is_summed_up_for_its_reader(persian):
    start(persian)
    play(persian, "cup/1", "RRGG", "RRGG")
    (review,) = persian.reviews.review("cup/1/1")
    assert review.summary.endswith("رمز را در ۱ حدس کشف کرد.")


def test_every_preset_has_a_description_in_each_language(file_desk, persian):
    english = file_desk.presets.all()
    for source, translated in zip(english, persian.presets.all(), strict=True):
        assert source.description
        assert not re.search("[a-z]", translated.description)
        assert file_desk.presets.show(source.name) == source.rules


@pytest.mark.parametrize(
    "stored",
    [
        "an earlier result changed who plays",
        "the match was decided without it",
        "a player has withdrawn",
        "undone while recording",
        "as on the imported sheet",
    ],
)
def test_the_programs_own_reasons_are_translated_as_logs_hold_them(stored):
    assert in_english(reasons.as_told(stored)) == stored
    assert not re.search("[a-z]", PERSIAN.say(reasons.as_told(stored)))


def test_a_reason_that_a_person_typed_is_left_alone():
    assert PERSIAN.say(reasons.as_told("{late} bus")) == "{late} bus"


def test_moves_in_english_do_not_import_babel(file_desk, db_file):
    start(file_desk, 4, format="round-robin")
    script = """
import sys
from tournament import Desk
with Desk(sys.argv[1]) as desk:
    for line in "RRGG", "RGBB", "RRGG", "BBBB", "RGBB", "BBBB":
        receipt = desk.moves.line("cup/1", line)
assert "draw" in receipt.changes[-1] and "babel" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, db_file], check=True)
