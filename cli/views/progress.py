"""Getting better: a player's weeks, and a habit on its board."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from tournament.messages import Label
from tournament.render import review_notes
from tournament.service.people.progress import ProgressView
from tournament.service.play.habits import HabitView

from ..wording import t, worded
from .boards import pegs, row_line
from .players import in_full
from .tables import Rows, bar, fixed, heading, isolated, note, right


def progress(view: ProgressView) -> Iterator[RenderableType]:
    yield heading(in_full(view))
    if not view.weeks:
        yield t("No game has been finished yet.")
        return
    most = 100 if view.has_skill else max(week.average_guesses for week in view.weeks)
    yield Rows(
        [t("Week of"), *map(right, (t("Games"), t("Average"), t("Fair score"), t("Skill"))), ""],
        (
            [
                *(worded(week.date), week.games, fixed(week.average_guesses, 2)),
                *(fixed(week.average_fair_score or 0, 2), week.skill),
                bar(
                    round(10 * ((week.skill or 0) if view.has_skill else week.average_guesses)),
                    round(10 * most),
                ),
            ]
            for week in view.weeks
        ),
    )
    yield note(worded(review_notes.SKILL if view.has_skill else review_notes.NO_ROWS))
    if view.habit:
        yield heading("\n" + t("The habit that costs the most"))
        yield from habit(view.habit)
    elif view.has_skill:
        yield worded(review_notes.NO_HABIT)


def habit(view: HabitView) -> Iterator[RenderableType]:
    position, rules = view.example, view.example.rules
    yield Text(view.name, "bold")
    yield view.summary
    for number, row in enumerate(position.rows, 1):
        yield row_line(number, row, rules)
    for row_of_pegs, remark in (
        (position.guess, worded(Label("a guess that was made", "Played"))),
        (position.better, worded(review_notes.better_by(position))),
    ):
        yield Text.assemble(
            f"{worded(len(position.rows) + 1):>4}  ",
            pegs(row_of_pegs, rules),
            f"  {isolated(remark)}",
        )
    yield f"{position.why} {view.advice}"
