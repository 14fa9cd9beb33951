"""The manual's examples are run, and its generated page and its links are checked."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from tests.cli.reference import PAGE, reference

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return "".join(found)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


@pytest.mark.parametrize(
    "page", ["README.md", *(f"docs/{n}.md" for n in ("running", "people", "festivals", "fair"))]
)
def test_the_commands_run_and_say_what_the_page_shows(cli, page):
    Path("entries.csv").write_text(blocks("docs/festivals.md", "csv"))
    for step in blocks(page, "console").split("$ mastermind ")[1:]:
        line, _, shown = step.partition("\n")
        assert shown.rstrip() in cli(line).stdout, line


def test_the_python_example_runs():
    names = {}
    exec(blocks("docs/python.md", "python"), names)
    assert names["receipt"].tournament == "cup"


def test_the_documented_methods_exist(file_desk):
    rows = re.findall(
        r"^\| `(\w+)` \| (.*)", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE
    )
    methods = [(group, name) for group, text in rows for name in re.findall("`([a-z_]+)`", text)]
    assert methods
    assert [m for m in methods if not hasattr(getattr(file_desk, m[0]), m[1])] == []


def test_the_example_rules_file_is_read(cli):
    Path("club.toml").write_text(blocks("docs/rules.md", "toml"))
    assert cli.json("rules show club.toml")["max_guesses"] == 12


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "Run `make reference`."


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
