"""Every language says all that the source says, and nothing that it no longer does."""

import ast
from string import Formatter

import pytest

from tests.messages import catalogues
from tournament import Refusal
from tournament.messages.language import LANGUAGES
from tournament.web import app  # noqa: F401 (defines the last of the refusals)

each_language = pytest.mark.parametrize("lang", LANGUAGES[1:])


@pytest.fixture(scope="module")
def source():
    return catalogues.template()


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@each_language
def test_no_phrase_is_missing_or_stale(source, lang):
    catalogue = catalogues.read(lang)
    assert keys(source) - keys(catalogue) == set(), "Missing: run `make catalogues`."
    assert keys(catalogue) - keys(source) == set(), "Stale: run `make catalogues`."
    assert [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))] == []


@each_language
def test_a_translation_has_the_fields_of_its_source(lang):
    for message in filter(lambda message: message.id, catalogues.read(lang)):
        english = set().union(*map(fields, forms(message.id)))
        for translation in forms(message.string):
            assert fields(translation) <= english, message.id
            assert {name for name, _ in english - fields(translation)} <= {"count"}, message.id


def test_every_kind_of_refusal_is_searched_for_its_text():
    def family(kind):
        return {kind.__name__}.union(*map(family, kind.__subclasses__()))

    make_their_own_message = {"BadRows", "Undecided"}
    assert family(Refusal) - make_their_own_message == set(catalogues.REFUSALS)


def test_no_text_is_put_together_where_a_catalogue_cannot_see_it():
    built = []
    for file in (*catalogues.ROOT.glob("tournament/**/*.py"), *catalogues.ROOT.glob("cli/**/*.py")):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", None)
            for place in catalogues.KEYWORDS.get(name, ()):
                text = call.args[place - 1] if isinstance(place, int) else None
                if isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp):
                    built.append(f"{file.name}:{call.lineno}")
    assert built == []
