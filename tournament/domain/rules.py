"""One tournament's settings, every value resolved. `settings.py` builds and checks them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tournament.domain.play.palette import STANDARD_COLOURS, Palette, palette_of

WrongFeedback = Literal["correct", "award", "replay"]
Scoring = Literal["guesses", "fair-on-draws", "fair"]
MAX_TABLE = 9999
"""The highest that can be asked for."""


class Points(NamedTuple):
    win: float
    draw: float
    loss: float


@dataclass(frozen=True, slots=True)
class Rules:
    pegs: int = 4
    colours: tuple[str, ...] = STANDARD_COLOURS[:8]
    max_guesses: int = 10
    code_duplicates: bool = True
    guess_duplicates: bool = True
    repeat_guesses: bool = True
    unsolved_score: int = 11
    games: int = 2
    extra_pairs: int | None = None
    wrong_feedback: WrongFeedback = "correct"
    points: Points = Points(1.0, 0.5, 0.0)  # noqa: RUF009
    tiebreaks: tuple[str, ...] = ()
    breaker_minutes: float | None = None
    maker_minutes: float | None = None

    format: str = "single-elimination"
    third_place: bool = False
    cycles: int = 1
    rounds: int | None = None
    groups: int = 1
    top_cut: int | None = None
    avoid_same_club: bool = False
    first_table: int = 1
    scoring: Scoring = "guesses"

    @property
    def palette(self) -> Palette:
        return palette_of(self.colours)
