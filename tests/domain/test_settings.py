import json
from dataclasses import asdict, fields, make_dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.club import refused
from tournament import BadInput, Rules
from tournament.domain.settings import resolve
from tournament.store.codec import canonical


def test_the_defaults_are_the_classic_game():
    rules = resolve({})
    assert (rules.pegs, len(rules.colours), rules.max_guesses) == (4, 8, 10)
    assert (rules.unsolved_score, rules.games, rules.points) == (11, 2, (1, 0.5, 0))


def test_flags_override_a_preset():
    rules = resolve({"max_guesses": "12"}, {"max_guesses": 8, "colors": 6})
    assert (rules.max_guesses, rules.unsolved_score, len(rules.colours)) == (12, 13, 6)


def test_no_duplicates_turns_off_both_rules():
    rules = resolve({"duplicates": False})
    assert (rules.code_duplicates, rules.guess_duplicates) == (False, False)


def test_a_default_follows_an_amendment_and_a_choice_does_not():
    following, chosen = resolve({"format": "swiss"}), resolve({"unsolved_score": 20})
    amended = resolve({"max_guesses": 12, "format": "round-robin"}, current=following)
    assert (amended.unsolved_score, amended.tiebreaks[0]) == (13, "common-guess-difference")
    assert resolve({"max_guesses": 12}, current=chosen).unsolved_score == 20


def test_another_preset_keeps_the_format():
    current = resolve({"format": "swiss", "rounds": 3, "pegs": 5})
    rules = resolve({}, {"colours": 6}, current)
    assert (rules.format, rules.rounds, rules.pegs, len(rules.colours)) == ("swiss", 3, 4, 6)


def test_another_format_drops_the_options_of_the_last():
    assert resolve({"format": "round-robin"}, {"format": "swiss", "rounds": 7}).rounds is None


@pytest.mark.parametrize(
    "settings",
    [
        {"pegs": 2},
        {"pegs": True},
        {"pegs": 4.5},
        {"colours": 11},
        {"colours": ["red"]},
        {"colours": "red,Red"},
        {"colours": "grey,gray"},
        {"max_guesses": 0},
        {"extra_pairs": -1},
        {"repeat_guesses": 3},
        {"wrong_feedback": "ignore"},
        {"points": "1,2,3"},
        {"points": "nan,0,0"},
        {"tiebreaks": "wins,luck"},
        {"tiebreaks": "wins,wins"},
        {"breaker_minutes": "inf"},
        {"format": "ladder"},
    ],
)
def test_a_bad_value_is_refused_by_name(settings):
    with refused("bad-setting") as caught:
        resolve(settings)
    assert next(iter(settings)) in str(caught.value)


@pytest.mark.parametrize(
    "settings",
    [
        {"guess_duplicates": False},
        {"duplicates": False, "colours": 3},
        {"unsolved_score": 10},
        {"games": 3},
        {"rounds": 3},
        {"format": "double-elimination", "third_place": True},
        {"format": "swiss", "third_place": True},
        {"format": "round-robin", "groups": 2, "top_cut": 3},
    ],
)
def test_an_unplayable_mix_is_refused(settings):
    with refused("unplayable-rules"):
        resolve(settings)


def test_an_unknown_key_gets_a_suggestion():
    with refused("unknown-setting") as caught:
        resolve({"max_gueses": 12})
    assert "Did you mean max_guesses?" in str(caught.value)


scalars = st.booleans() | st.integers(-2, 14) | st.integers() | st.floats() | st.text(max_size=6)
keys = st.sampled_from([field.name for field in fields(Rules)])


@given(st.dictionaries(keys, scalars | st.lists(scalars, max_size=4), max_size=2))
def test_any_settings_are_refused_or_resolve_to_themselves(settings):
    try:
        rules = resolve(settings)
    except BadInput:
        return
    assert resolve(asdict(rules)) == rules


def test_a_later_setting_is_stored_only_where_it_is_used():
    later = make_dataclass("Later", [("boards", int, 0)], bases=(Rules,), frozen=True)
    assert canonical(later()) == canonical(Rules())
    assert json.loads(canonical(later(boards=6))) == json.loads(canonical(Rules())) | {"boards": 6}
