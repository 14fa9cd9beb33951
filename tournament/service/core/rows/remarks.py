"""Why a row was passed over, or how it was read. `count` and `rows` are filled in when told."""

from typing import Literal

from tournament.messages import Plural

Skip = Literal[
    "title",
    "header",
    "rule",
    "total",
    "bye",
    "empty",
    "merged",
    "no-scores",
    "no-move",
    "repeat",
    "decided",
]
Doubt = Literal[
    "hidden",
    "not-available",
    "question-mark",
    "odd-name",
    "surname",
    "heading",
    "decimal",
    "one-or-ten",
]

SKIPS: dict[Skip, Plural] = {
    "title": Plural(
        "Passed over {count:,} row as a title or a remark (row {rows}).",
        "Passed over {count:,} rows as titles or remarks (rows {rows}).",
        count=0,
    ),
    "header": Plural(
        "Passed over {count:,} repeated header (row {rows}).",
        "Passed over {count:,} repeated headers (rows {rows}).",
        count=0,
    ),
    "rule": Plural(
        "Passed over {count:,} row of dashes or the like (row {rows}).",
        "Passed over {count:,} rows of dashes or the like (rows {rows}).",
        count=0,
    ),
    "total": Plural(
        "Passed over {count:,} row of totals (row {rows}).",
        "Passed over {count:,} rows of totals (rows {rows}).",
        count=0,
    ),
    "bye": Plural(
        "Passed over {count:,} row with BYE in place of a player (row {rows}).",
        "Passed over {count:,} rows with BYE in place of a player (rows {rows}).",
        count=0,
    ),
    "empty": Plural(
        "Passed over {count:,} row with nothing in the columns read (row {rows}).",
        "Passed over {count:,} rows with nothing in the columns read (rows {rows}).",
        count=0,
    ),
    "merged": Plural(
        "Passed over {count:,} row that is merged with the one above (row {rows}).",
        "Passed over {count:,} rows that are merged with the ones above (rows {rows}).",
        count=0,
    ),
    "no-scores": Plural(
        "Passed over {count:,} row with no scores (row {rows}).",
        "Passed over {count:,} rows with no scores (rows {rows}).",
        count=0,
    ),
    "no-move": Plural(
        "Passed over {count:,} row with no move (row {rows}).",
        "Passed over {count:,} rows with no move (rows {rows}).",
        count=0,
    ),
    "repeat": Plural(
        "Passed over {count:,} row that repeats a result (row {rows}).",
        "Passed over {count:,} rows that repeat a result (rows {rows}).",
        count=0,
    ),
    "decided": Plural(
        "Left out {count:,} row, as asked (row {rows}).",
        "Left out {count:,} rows, as asked (rows {rows}).",
        count=0,
    ),
}
READ_AS: dict[Doubt, Plural] = {
    "not-available": Plural(
        "In row {rows}, #N/A was read as an empty cell.",
        "In rows {rows}, #N/A was read as an empty cell.",
        count=0,
    ),
    "decimal": Plural(
        "In row {rows}, a number was read as the pair that a spreadsheet makes it from, as 5.4 "
        "from 5,4 or 4 from 4,0.",
        "In rows {rows}, a number was read as the pair that a spreadsheet makes it from, as 5.4 "
        "from 5,4 or 4 from 4,0.",
        count=0,
    ),
}
"""These have one sensible reading. Any other doubt is a question."""
