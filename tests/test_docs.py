"""The manual's generated page, its links and the names that it gives are checked."""

import re
from pathlib import Path

from babel.messages.pofile import read_po

from tests.cli.reference import PAGE, RULES, reference, rules

ROOT = Path(__file__).parents[1]


def test_the_documented_methods_exist(file_desk):
    rows = re.findall(
        r"^\| `(\w+)` \| (.*)", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE
    )
    methods = [(group, name) for group, text in rows for name in re.findall("`([a-z_]+)`", text)]
    assert methods
    assert [m for m in methods if not hasattr(getattr(file_desk, m[0]), m[1])] == []


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "Run `make reference`."
    assert RULES.read_text("utf-8") == rules(), "Run `make reference`."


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
