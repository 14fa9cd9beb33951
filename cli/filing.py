"""What the commands that read or write a file share."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tournament.domain.errors import BadInput, listed

from .output import print_json, say

if TYPE_CHECKING:
    from tournament import Desk

Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="For text that is not UTF-8, such as cp1252 or cp1256."),
]
Worksheet = Annotated[
    str | None, Option(metavar="NAME", help="Which sheet to read, in a workbook with several.")
]
Lang = Annotated[str, Option(metavar="en|fa", help="The language of an HTML or SVG file.")]

_OTHER_ENDINGS = {"htm": "html", "markdown": "md"}


def output(what: str) -> object:
    return Option("--output", "-o", metavar="FILE", help=what, readable=False)


def ending(file: Path) -> str:
    typed = file.suffix.lower().removeprefix(".")
    return _OTHER_ENDINGS.get(typed, typed)


def format_of(file: Path, formats: Collection[str]) -> str:
    if ending(file) not in formats:
        raise BadInput(
            "bad-ending",
            "The file's ending picks its format, so {file} must end in {endings}.",
            file=file,
            endings=listed((f".{name}" for name in formats), "or"),
        )
    return ending(file)


def save(desk: "Desk", file: Path, content: str | bytes, remark: str = "") -> None:
    from tournament.service.transaction.outputs import replacing

    with replacing(file, desk.database.path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
    say(f"Wrote {file}. {remark}".rstrip())


def report(done: object, as_json: bool, sentences: Iterable[str]) -> None:
    if as_json:
        print_json(done)
    else:
        say("\n".join(sentences))
