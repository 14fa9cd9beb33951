"""What the commands that read or write a file share."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Option

from tournament.domain.errors import BadInput
from tournament.messages import Listed
from tournament.messages.language import LANGUAGES

from .output import say
from .wording import t

if TYPE_CHECKING:
    from tournament import Desk
    from tournament.files.documents import Document
    from tournament.files.exports import Exports
    from tournament.files.papers import Papers

Format = TypeVar("Format", bound=str)

Lang = Annotated[
    str | None,
    Option(
        metavar="CODE",
        help=f"The file's language: {', '.join(LANGUAGES)}. By default MASTERMIND_LANG, or else "
        "English. CSV, TSV and JSON are always in English.",
    ),
]

_OTHER_ENDINGS = {"htm": "html", "markdown": "md"}


def output(what: str) -> object:
    return Option("--output", "-o", metavar="FILE", help=what, readable=False)


def ending(file: Path) -> str:
    typed = file.suffix.lower().removeprefix(".")
    return _OTHER_ENDINGS.get(typed, typed)


def format_of(file: Path, formats: Collection[Format]) -> Format:
    for format_ in formats:
        if format_ == ending(file):
            return format_
    raise BadInput(
        "bad-ending",
        "The file's ending picks its format, so {file} must end in {endings}.",
        file=file,
        endings=Listed((f".{name}" for name in formats), "or"),
    )


def exports(desk: "Desk") -> "Exports":
    from tournament.files.exports import Exports

    return desk.group(Exports)


def papers(desk: "Desk") -> "Papers":
    from tournament.files.papers import Papers

    return desk.group(Papers)


def save(desk: "Desk", file: Path, document: "Document", sentence: str | None = None) -> None:
    """Write the file, then say `sentence`, or else just that it was written."""
    from tournament.service.admin.outputs import replacing

    with replacing(file, desk.database.path) as draft:
        draft.write_bytes(document.content)
    say(sentence or t("Wrote {file}.", file=file))


def save_to_print(desk: "Desk", file: Path, page: "Document") -> None:
    save(desk, file, page, t("Wrote {file}. Open it in a browser to print it.", file=file))
