"""Chromium and bare streams, against a server on loopback."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.web.hall import Hall, served
from tournament.web.pages.frame import Visitor
from tournament.web.screens import channel, registry

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

collect_ignore = ["engines"]  # Those are slow, and `make test-browsers` names them.

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = programs.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, desk):
    """Open a page on a device of its own. A script error or a breach of policy fails the test."""
    hall, faults = Hall(desk), []

    def open_page(path, who=None, **device):
        page = browser.new_page(base_url=str(client.base_url), **device)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(f"{path}#{hall.token(who).token}" if who else path)
        return page

    with served(hall.app) as client:
        yield open_page
        for context in browser.contexts:
            context.close()
    assert not faults


@pytest.fixture
def open_screen(desk, monkeypatch):
    """Gives a function that waits for the next frame of an address that holds some words."""
    monkeypatch.setattr(registry, "_PACES", dict.fromkeys(registry._PACES, channel.Pace(0.01, 9)))
    monkeypatch.setattr("tournament.web.screens.tables._LONGEST_LAG", 0)

    @contextmanager
    def opened(path, **options):
        with client.stream("GET", f"{path}{'&' if '?' in path else '?'}live=1", **options) as sent:
            lines = sent.iter_lines()

            def until(words=""):
                frames = []
                for line in lines:
                    if line.startswith("event: "):
                        frames.append(f"{line} {json.loads(next(lines).removeprefix('data: '))}")
                        if words in frames[-1]:
                            return frames
                raise AssertionError(f"The stream ended after {frames}.")

            until.headers = sent.headers
            yield until

    with served(Hall(desk).app) as client:
        opened.client = client
        yield opened


@pytest.fixture
def renderings(monkeypatch):
    """The template of each."""
    made, render = [], Visitor.render

    def counted(visitor, template, *args, **context):
        made.append(template)
        return render(visitor, template, *args, **context)

    monkeypatch.setattr(Visitor, "render", counted)
    return made
