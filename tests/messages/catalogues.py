"""Brings the catalogues up to date with the source: `make catalogues`, with any new languages."""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from tournament.messages.language import CATALOGUES, LANGUAGES
from tournament.messages.terms import TERMS

ROOT = Path(__file__).parents[2]
REFUSALS = (
    *("Refusal", "BadInput", "NotFound", "Conflict", "StorageFault"),
    *("Unrecognised", "Forbidden", "TooLate", "TooLarge", "TooFast", "NewerLog", "Finding"),
)
# Which arguments of each call are text.
KEYWORDS = {
    **dict.fromkeys(["Message", "Hint", "t"], (1,)),
    **dict.fromkeys(REFUSALS, (2,)),
    "Plural": (1, 2),
    "Label": ((1, "c"), 2),
}


def from_python(file, keywords, comment_tags, options):
    """Babel's own extractor reads tokens, and loses calls that are nested in some expressions."""
    source = file.read().decode()
    lines = ["", "", *source.split("\n")]
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in keywords:
            texts = [a.value if isinstance(a, ast.Constant) else None for a in call.args]
            _, _, advice = lines[call.lineno].partition("# Translators: ")  # On the line above.
            yield call.lineno, call.func.id, tuple(texts), [advice] if advice else []


METHODS = [("**.py", from_python), ("**.html", "jinja2"), ("**.svg", "jinja2")]


def template():
    """Every message in the source, with the files that it is in."""
    found = Catalog(project="mastermind-tournament")
    for folder in "tournament", "cli":
        for file, _, text, advice, context in extract_from_dir(
            ROOT / folder,
            METHODS,
            {pattern: {"silent": "false"} for pattern, _ in METHODS},
            KEYWORDS,
        ):
            where = [(Path(folder, file).as_posix(), None)]
            found.add(text, locations=where, auto_comments=advice, context=context)
    for kind, words in TERMS.items():
        for word in words.split():
            found.add(word, locations=[("tournament/messages/terms.py", None)], context=kind)
    return found


def read(lang):
    file = CATALOGUES / f"{lang}.po"
    if not file.exists():
        return Catalog(lang, project="mastermind-tournament", header_comment="", fuzzy=False)
    with file.open("rb") as source:
        return read_po(source, locale=lang)


def write(catalogue):
    with (CATALOGUES / f"{catalogue.locale}.po").open("wb") as file:
        write_po(
            file,
            catalogue,
            width=100,
            sort_output=True,
            ignore_obsolete=True,
            include_lineno=False,
        )


if __name__ == "__main__":
    source = template()
    for lang in (*LANGUAGES[1:], *sys.argv[1:]):
        catalogue = read(lang)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
        for message in catalogue:
            if message.id and not all(message.string if message.pluralizable else [message.string]):
                print(f"To translate in {lang}.po: {message.id}")
