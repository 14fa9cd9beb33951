"""The methods that a Python program may rely on, and what they give."""

import ast
import inspect
import textwrap
from typing import get_type_hints

from tests.reference.routes import answers
from tests.reference.shapes import Shapes, in_a_line
from tournament import Desk, Sites
from tournament.files.exports import Exports
from tournament.files.papers import Papers
from tournament.service.core.access.declarations import USE_CASES

# Whatever is listed here is promised to later releases, so nothing gets in by itself.
PROMISED = {
    "players": "add edit merge split remove erase find all career progress ladder public_names "
    "surnames_first",
    "erasures": "erase",
    "tournaments": "create amend enter enter_new check_in roll edit_entry withdraw take_break "
    "keep_apart disqualify reinstate adjust decide finish cancel reopen require_unchanged show "
    "rules all",
    "rounds": "start next repair undo",
    "matches": "result take_back correct reset forfeit set_table show all",
    "cells": "row scores",
    "moves": "code guess line undo correct timeout own_code",
    "history": "replay log",
    "feed": "events follow",
    "reports": "standings explain bracket",
    "festivals": "create amend add add_sections remove enter enter_new move check_in start cancel "
    "reopen show all standings explain",
    "seasons": "repeat create amend add remove cancel reopen show all standings explain",
    "finals": "promote substitute let_stand qualifiers",
    "clubs": "standings explain",
    "prizes": "show",
    "reviews": "review stats",
    "tokens": "create deal website spectator_link replace_spectator_link all revoke",
    "joining": "open waiting admit refuse close",
    "address": "show choose",
    "backups": "all download copy_to",
    "archives": "export import_ template",
    "database": "info upgrade rebuild verify backup restore try_restoring scrub",
}
_OF_FILES = Exports, Papers, Sites
_OPENING = """# Methods

`make reference` writes this page from the code. [Python](python.md) shows how to begin.
`**settings` are those of [the rules](rules.md), and `**options` those of [the
prizes](files.md#prizes).
"""


def methods():
    shapes, parts = Shapes(), [_OPENING]
    groups = {f"desk.{e}": (vars(Desk)[e].load(), names.split()) for e, names in PROMISED.items()}
    for kind in _OF_FILES:
        public = [name for name in vars(kind) if name.islower() and not name.startswith("_")]
        groups[f"desk.group({kind.__name__})"] = kind, public
    for title, (kind, names) in groups.items():
        parts += [f"## {title}\n", *(_entry(getattr(kind, name), shapes) for name in names)]
    for answer in answers():
        shapes.named(answer)
    return "\n".join(
        [*parts, "## Answers\n\nTheir fields are the keys in JSON too.\n", *shapes.sections()]
    )


def _entry(method, shapes):
    (source,) = ast.parse(textwrap.dedent(inspect.getsource(method))).body
    inputs = source.args
    del (inputs.posonlyargs or inputs.args)[0]
    if inputs.kwarg:
        inputs.kwarg.annotation = None
    known = vars(inspect.getmodule(inspect.unwrap(method)))
    inputs.kw_defaults = [
        ast.Constant(known[each.id]) if isinstance(each, ast.Name) and each.id.isupper() else each
        for each in inputs.kw_defaults
    ]
    declared = (each for each in USE_CASES.values() if each.method is method)
    if any(each.has_dry_run for each in declared):
        inputs.kwonlyargs.append(ast.arg("dry_run", ast.Name("bool")))
        inputs.kw_defaults.append(ast.Constant(False))
    call = f"{source.name}({ast.unparse(inputs)})"
    gives = shapes.named(get_type_hints(method)["return"]).replace("null", "None")
    return f"`{call}` → {gives}\n\n{in_a_line(inspect.getdoc(method))}".rstrip() + "\n"
