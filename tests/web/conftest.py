"""Chromium, against a server on loopback."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.web.hall import Hall, served

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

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
