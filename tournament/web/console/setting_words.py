"""The settings in plain words. One that is missing here still has its box, under its own name."""

from tournament.messages import Label, Message, term
from tournament.render import labels

SETTING_BOXES = {
    "format": Label("box", "Who plays whom"),
    "rounds": Label("box", "Number of rounds"),
    "cycles": Label("box", "Times that each pair meets"),
    "groups": Label("box", "Number of groups"),
    "top_cut": Label("box", "Players in a final playoff"),
    "third_place": Label("box", "A match for third place"),
    "avoid_same_club": Label("box", "Keep schoolmates apart"),
    "first_table": Label("box", "Number of the first table"),
    "pegs": Label("box", "Pegs in a code"),
    "colours": Label("box", "Colours"),
    "max_guesses": Label("box", "Guesses in a game"),
    "code_duplicates": Label("box", "A colour may repeat in a code"),
    "guess_duplicates": Label("box", "A colour may repeat in a guess"),
    "repeat_guesses": Label("box", "A guess may be made twice"),
    "unsolved_score": Label("box", "Score if the code holds"),
    "wrong_feedback": Label("box", "After a wrong mark"),
    "breaker_minutes": Label("box", "Codebreaker’s minutes"),
    "maker_minutes": Label("box", "Codemaker’s minutes"),
    "games": Label("box", "Games in a match"),
    "scoring": Label("box", "Who wins a match"),
    "extra_pairs": Label("box", "Most extra pairs of games"),
    "points": Label("box", "Points for a win, a draw, a loss"),
    "tiebreaks": Label("box", "Tie-breaks, in order"),
}
"""In the order of the form."""

_CLOCK = Message("For play on phones. Empty for no clock.")
HINTS = {
    "rounds": Message("Empty for enough to find a winner."),
    "top_cut": Message("Empty for no playoff."),
    "colours": Message("How many, or their names."),
    "scoring": Message("A fair score takes the luck out. It needs every row, as from phones."),
    "extra_pairs": Message("In a level knockout match. Empty for no limit."),
    "breaker_minutes": _CLOCK,
    "maker_minutes": _CLOCK,
}

FORMATS = {
    "swiss": Message("Everybody plays every round, against an equal. Good for schools."),
    "single-elimination": Message("Lose once and you are out."),
    "double-elimination": Message("Lose twice and you are out."),
    "round-robin": Message("Everybody plays everybody. For a few players."),
}

_CHOICES = {
    "yes": Label("a setting", "Yes"),
    "no": Label("a setting", "No"),
    "correct": Label("after a wrong mark", "Put it right and play on"),
    "award": Label("after a wrong mark", "Award the game to the codebreaker"),
    "replay": Label("after a wrong mark", "Play the game again"),
    "guesses": Label("who wins a match", "Fewer guesses"),
    "fair-on-draws": Label("who wins a match", "Fewer guesses, then the lower fair score"),
    "fair": Label("who wins a match", "The lower fair score"),
    **labels.FORMATS,
    **labels.TIEBREAKS,
}


def label(key: str) -> Message | str:
    return SETTING_BOXES.get(key) or term("setting", key)


def choice(word: str) -> Message | str:
    return _CHOICES.get(word, word)


def in_order(words: list[str]) -> list[str]:
    """Settings or formats, with any that have no words here last."""
    known = [word for word in (*SETTING_BOXES, *FORMATS) if word in words]
    return known + [word for word in words if word not in known]
