import shutil

import pytest
from babel.messages import Catalog
from tournament_cli.wording import TerminalReader

from tests.messages import catalogues
from tournament import Conflict
from tournament.messages import Hint, Listed, Message, Plural, Reader, command, language, option
from tournament.web import app  # noqa: F401 (makes the routes that an ApiReader names)
from tournament.web.console.controls import ConsoleReader
from tournament.web.readers import ApiReader

REFUSAL = Conflict(
    "needs-cascade",
    "This would void {match}.",
    Hint("Use {how}.", option("cascade")),
    Hint("Or use {how}.", command("moves.undo"), command("database.upgrade")),
    slug="cup",
    match="cup/3",
)


@pytest.mark.parametrize(
    ("reader", "ways"),
    [
        (Reader, "Use `cascade`. Or use `moves.undo()` or `database.upgrade()`."),
        (TerminalReader, "Use --cascade. Or use `move undo cup/3` or `db upgrade`."),
        (ApiReader, "Use `cascade`. Or use `POST /api/tournaments/cup/matches/3/undo`."),
        (ConsoleReader, "Or use “Undo the last move”."),
    ],
)
def test_each_reader_is_told_their_own_way_out(reader, ways):
    assert reader().say(REFUSAL) == f"This would void cup/3. {ways}"


def test_numbers_and_lists_are_the_languages_and_typed_text_is_not():
    told = Message("{n:,} {x} {typed} {all}", n=1234, x=2.5, typed="7B {x}", all=["a", "b", "c"])
    assert Reader().say(told) == "1,234 2.5 7B {x} a, b and c"
    persian = Reader("fa").say(told).replace("\u200f", "")
    assert persian == "۱٬۲۳۴ ۲٫۵ 7B {x} a، b، و c"


def test_a_program_gets_plain_values_in_fields():
    refusal = Conflict(
        "x", "{why}", why=Message("row {row}", row=2), some=Listed([1, 2], "or"), n=3
    )
    assert refusal.fields == {"why": "row 2", "some": "1 or 2", "n": 3}


def test_a_new_language_is_one_file_with_its_own_plurals(tmp_path, monkeypatch):
    shutil.copytree(language.CATALOGUES, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    polish = Catalog("pl", fuzzy=False)
    polish.add(
        ("{count} move", "{count} moves"), ("{count} ruch", "{count} ruchy", "{count} ruchów")
    )
    catalogues.write(polish)
    moves = [Plural("{count} move", "{count} moves", count=count) for count in (1, 2, 5)]
    assert Reader("pl").say(moves) == "1 ruch, 2 ruchy i 5 ruchów"
