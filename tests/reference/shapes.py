"""Dataclasses and named tuples as tables of fields, with the notes that stand in their source."""

import ast
import inspect
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from tournament.domain.rules import Rules

_PLAIN = {"str": "text", "int": "integer", "float": "number", "bool": "boolean", "datetime": "time"}
_PLAIN |= {"Any": "anything", "object": "anything", "NoneType": "null"}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| {} |\n".format(" | ".join(c.replace("|", "\\|") for c in e)) for e in lines)


def in_a_line(text):
    return " ".join((text or "").split())


@cache
def _classes_in(module):
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


def source_of(kind):
    return _classes_in(kind.__module__).get(kind.__name__) if _is_ours(kind) else None


def _is_ours(kind):
    return isinstance(kind, type) and kind.__module__.startswith("tournament.")


def described(kind):
    """Not `__doc__`, which a dataclass makes up if there is none."""
    return in_a_line(ast.get_docstring(source_of(kind)))


def fields_of(kind):
    """Each one's name, type and note."""
    notes = {
        field.target.id: in_a_line(note.value.value)
        for source in filter(None, map(source_of, reversed(kind.__mro__)))
        for field, note in pairwise(source.body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr)
    }
    hints = get_type_hints(kind, include_extras=True)
    names = [each.name for each in fields(kind)] if is_dataclass(kind) else kind._fields
    return [(name, hints[name], notes.get(name, "")) for name in names]


class Shapes:
    """Names types as JSON has them, and collects those that need a table of their own."""

    def __init__(self, page=""):
        self._page, self._met = page, {}

    def named(self, hint):
        origin, parts = get_origin(hint), [e for e in get_args(hint) if e is not ...]
        if origin is Annotated:
            return self.named(parts[0])
        if origin is Literal:
            return " or ".join(f"`{each}`" for each in parts)
        if origin in (Union, UnionType):
            return " or ".join(dict.fromkeys(map(self.named, parts)))
        if origin and len(parts) == 2 and origin is not tuple:
            return f"object of {self.named(parts[1])}"
        if origin is Iterator:
            return f"iterator of {self.named(parts[0])}"
        if origin:
            return "list of " + " or ".join(dict.fromkeys(map(self.named, parts)))
        if hint is Rules:
            return "[settings](rules.md)"
        if _is_ours(hint) and (is_dataclass(hint) or hasattr(hint, "_fields")):
            assert self._met.setdefault(hint.__name__, hint) is hint, f"Two are called {hint}."
            return f"[{hint.__name__}]({self._page}#{hint.__name__.lower()})"
        name = (hint or NoneType).__name__
        return _PLAIN.get(name, name)

    def section(self, kind, rows=None, lead=""):
        rows = rows or [(f"`{n}`", self.named(hint), note) for n, hint, note in fields_of(kind)]
        if not (lead or is_dataclass(kind)):
            lead = "In JSON, a list in this order."
        text = " ".join(filter(None, [described(kind), lead]))
        parts = f"### {kind.__name__}\n", text and f"{text}\n", rows and table(_HEADINGS, rows)
        return "\n".join(filter(None, parts))

    def sections(self):
        """Of every type that has been named, and of those within them."""
        done = {}
        while left := self._met.keys() - done.keys():
            done |= {name: self.section(self._met[name]) for name in left}
        return [done[name] for name in sorted(done)]


_HEADINGS = "Field", "Type", "Note"
