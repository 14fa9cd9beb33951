"""The manual's generated pages, its links and the names that it gives are checked."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from tests.reference import DOCS, PAGES
from tests.reference.shapes import described
from tournament.domain.events import EVENT_TYPES
from tournament.domain.series.events import SERIES_EVENT_TYPES

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", PAGES)
def test_the_generated_pages_are_current(page):
    assert (DOCS / page).read_text("utf-8") == PAGES[page](), "Run `make reference`."


def test_every_type_of_event_is_described():
    kinds = EVENT_TYPES | SERIES_EVENT_TYPES
    assert [name for name, kind in kinds.items() if not described(kind)] == []


def places_in(page):
    """The page itself, and each heading as a Git host names it."""
    text = page.read_text("utf-8") if page.suffix == ".md" else ""
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings)}


def test_links_between_pages_lead_somewhere():
    links = [
        (page.parent / (file or page.name), place)
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for file, place in re.findall(r"\]\(([^:#)]*)#?([^:)]*)\)", page.read_text("utf-8"))
    ]
    assert links
    assert [
        (to, place) for to, place in links if not to.exists() or place not in places_in(to)
    ] == []


def test_the_teachers_pages_name_the_same_controls_as_the_console_does():
    english, persian = (
        set(re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / page).read_text("utf-8")))
        for page in ("console.md", "console.fa.md")
    )
    with (ROOT / "tournament/messages/catalogues/fa.po").open("rb") as file:
        named = [m for m in read_po(file) if m.id in english and m.string in persian]
    assert english
    assert {m.id for m in named} == english
    assert {m.string for m in named} == persian
