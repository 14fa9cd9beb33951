"""One tournament's settings, each declared once. `settings.py` reads and checks them.

A setting's flag, box, API field and row of the manual all follow from its declaration. Logs that
do not mention a setting get its default, so that must be how the program played before it.
"""

from dataclasses import dataclass
from typing import Literal

from tournament.domain.play.palette import STANDARD_COLOURS, Palette, palette_of
from tournament.domain.setting_kinds import (
    COLOURS,
    MINUTES,
    POINTS,
    SWITCH,
    Points,
    between,
    one_of,
    optional,
    setting,
)
from tournament.messages import Label, Message

WrongFeedback = Literal["correct", "award", "replay"]
Scoring = Literal["guesses", "fair-on-draws", "fair"]
MAX_PLAYERS = 4096
MAX_TABLE = 9999
"""The highest that can be asked for."""
OF_THE_HALL = "first_table", "boards"
"""Settings that belong to the room, and not to the contest. They may change at any time."""
HEADINGS = FORMAT, GAME, MATCH = "The format", "The game", "Matches and standings"

_WRONG_FEEDBACK = one_of(
    {
        "correct": Label("after a wrong mark", "Put it right and play on"),
        "award": Label("after a wrong mark", "Award the game to the codebreaker"),
        "replay": Label("after a wrong mark", "Play the game again"),
    },
    "POLICY",
)
_SCORING = one_of(
    {
        "guesses": Label("who wins a match", "Fewer guesses"),
        "fair-on-draws": Label("who wins a match", "Fewer guesses, then the lower fair score"),
        "fair": Label("who wins a match", "The lower fair score"),
    },
    "METHOD",
)
_NAMED_ELSEWHERE = one_of({})
"""Formats and tie-breaks import this module, so `settings.py` fills their names in."""
_CLOCK = Message("For play on phones. Empty for no clock.")


@dataclass(frozen=True, slots=True)
class Rules:
    pegs: int = setting(4, between(3, 6), GAME, Label("box", "Pegs in a code"), "3 to 6.")
    colours: tuple[str, ...] = setting(
        STANDARD_COLOURS[:8],
        COLOURS,
        GAME,
        Label("box", "Colours"),
        "2 to 10, or their names.",
        hint=Message("How many, or their names."),
    )
    max_guesses: int = setting(
        10, between(1, 30), GAME, Label("box", "Guesses in a game"), "1 to 30."
    )
    code_duplicates: bool = setting(
        True,
        SWITCH,
        GAME,
        Label("box", "A colour may repeat in a code"),
        "A colour may repeat in a code.",
    )
    guess_duplicates: bool = setting(
        True,
        SWITCH,
        GAME,
        Label("box", "A colour may repeat in a guess"),
        "A colour may repeat in a guess.",
    )
    repeat_guesses: bool = setting(
        True, SWITCH, GAME, Label("box", "A guess may be made twice"), "A row may be guessed twice."
    )
    unsolved_score: int = setting(
        11,
        between(2, 1000),
        GAME,
        Label("box", "Score if the code holds"),
        "The score if a code holds; more than max_guesses.",
        usual="max_guesses + 1",
    )
    games: int = setting(
        2,
        between(1, 10),
        MATCH,
        Label("box", "Games in a match"),
        "Up to 10; even, unless solo.",
        usual="2, or 5 if solo",
    )
    scoring: Scoring = setting(
        "guesses",
        _SCORING,
        MATCH,
        Label("box", "Who wins a match"),
        "guesses, or fair-on-draws or fair, which take the luck out.",
        hint=Message("A fair score takes the luck out. It needs every row, as from phones."),
        usual="guesses, or fair if solo",
    )
    extra_pairs: int | None = setting(
        None,
        optional(between(0, 1000)),
        MATCH,
        Label("box", "Most extra pairs of games"),
        "The most pairs added to a level knockout match.",
        hint=Message("In a level knockout match. Empty for no limit."),
        usual="no limit",
    )
    wrong_feedback: WrongFeedback = setting(
        "correct",
        _WRONG_FEEDBACK,
        GAME,
        Label("box", "After a wrong mark"),
        "correct, award or replay.",
    )
    points: Points = setting(
        Points(1.0, 0.5, 0.0),
        POINTS,
        MATCH,
        Label("box", "Points for a win, a draw, a loss"),
        "For a win, a draw and a loss.",
    )
    tiebreaks: tuple[str, ...] = setting(
        (),
        _NAMED_ELSEWHERE,
        MATCH,
        Label("box", "Tie-breaks, in order"),
        "In order, such as buchholz,wins.",
        usual="the format's",
    )
    breaker_minutes: float | None = setting(
        None,
        MINUTES,
        GAME,
        Label("box", "Codebreaker’s minutes"),
        "The breaker's time a game, on phones.",
        hint=_CLOCK,
    )
    maker_minutes: float | None = setting(
        None,
        MINUTES,
        GAME,
        Label("box", "Codemaker’s minutes"),
        "The maker's time a game, on phones.",
        hint=_CLOCK,
    )
    format: str = setting(
        "single-elimination", _NAMED_ELSEWHERE, FORMAT, Label("box", "Who plays whom"), ""
    )
    rounds: int | None = setting(
        None,
        optional(between(1, MAX_PLAYERS)),
        FORMAT,
        Label("box", "Number of rounds"),
        "Swiss: how many rounds.",
        hint=Message("Empty for enough to find a winner."),
        usual="enough to find a winner",
    )
    cycles: int = setting(
        1,
        between(1, 10),
        FORMAT,
        Label("box", "Times that each pair meets"),
        "Round robin: how often each pair meets, up to 10.",
    )
    groups: int = setting(
        1,
        between(1, MAX_PLAYERS // 2),
        FORMAT,
        Label("box", "Number of groups"),
        "Round robin: how many groups.",
    )
    top_cut: int | None = setting(
        None,
        optional(between(2, MAX_PLAYERS), "0"),
        FORMAT,
        Label("box", "Players in a final playoff"),
        "A playoff for a league's best N; 0 for none.",
        hint=Message("Empty for no playoff."),
    )
    third_place: bool = setting(
        False,
        SWITCH,
        FORMAT,
        Label("box", "A match for third place"),
        "Single elimination and playoffs: play for third place.",
    )
    avoid_same_club: bool = setting(
        False,
        SWITCH,
        FORMAT,
        Label("box", "Keep schoolmates apart"),
        "Swiss: keep club-mates apart where the scores allow.",
    )
    first_table: int = setting(
        1,
        between(1, MAX_TABLE),
        FORMAT,
        Label("box", "Number of the first table"),
        "Number the tables from N, up to 9,999.",
    )
    boards: int | None = setting(
        None,
        optional(between(1, MAX_PLAYERS)),
        FORMAT,
        Label("box", "How many boards have you?"),
        "The most matches at once. The rest queue for a table.",
        hint=Message("Empty if there are enough, or for play on phones."),
        usual="no limit",
    )

    @property
    def palette(self) -> Palette:
        return palette_of(self.colours)
