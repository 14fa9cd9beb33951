"""The stable words of the JSON, for when one has to be shown to a person.

In English each stands for itself. `make catalogues` lists them all, under their kind.
"""

from tournament.messages.message import Label

TERMS = {
    "format": "single-elimination double-elimination round-robin swiss arena solo",
    "kind": "tournament festival season",
    "tournament status": "open running finished cancelled",
    "match status": "waiting queued ready playing finished abandoned cancelled forfeit",
    "game status": "playing cracked uncracked awarded void",
    "clock state": "waiting running paused stopped",
    "bracket": "main winners losers final third-place playoff",
    "verdict": "won drawn lost",
    "encounter": "played forfeit bye half-bye absent",
    "role": "player scorekeeper director spectator invitation applicant website",
    "side": "maker breaker",
    "tie-break": "head-to-head head-to-head-sweep guess-difference guess-difference-cut1 "
    "common-guess-difference average-guesses fair-score common-fair-score buchholz buchholz-cut1 "
    "sonneborn-berger wins points-a-match codes-cracked seed",
    "scoring": "guesses fair-on-draws fair",
    "colour": "red blue green yellow orange purple brown white black pink grey cyan blank",
    "wrong-feedback policy": "correct award replay",
}


def term(kind: str, word: str) -> Label | str:
    """A word that is not listed, such as a group's name or a club's own colour, stays as it is."""
    return Label(kind, word) if word in TERMS[kind].split() else word
