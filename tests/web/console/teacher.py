"""A director at the console, who does only what its pages offer."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests import programs

LAPTOP, TABLET = {"width": 1280, "height": 720}, {"width": 768, "height": 1024}


@contextmanager
def opened(database):
    """The link that `mastermind open` prints."""
    options = ["open", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    command = [sys.executable, "-m", "tournament_cli", "--db", database, *options]
    with programs.start(command, stdout=subprocess.PIPE, encoding="utf-8") as run:
        try:
            yield next(line.strip() for line in run.stdout if "/console#" in line)
        finally:
            programs.interrupt(run)


class Teacher:
    def __init__(self, browser, link, **device):
        self.page = browser.new_context(locale="fa-IR", **device).new_page()
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.goto(link)

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, *selectors):
        for selector in selectors:
            self._be_ready()
            self(selector).first.click()

    def confirm(self, selector):
        """Press it, read what it says will happen, and go ahead."""
        self.press(selector)
        expect(self("#dialog-yes")).to_be_visible()
        told = self("#dialog-body").inner_text()
        self._require_persian(told)
        self("#dialog-yes").click()
        return told

    def type(self, selector, text, then=None):
        self._be_ready()
        self(selector).first.fill(text)
        if then:
            self(selector).first.press(then)

    def go(self, tab):
        self.press(f"#tabs a[href*='/{tab}']")
        expect(self(f"#tabs a[href*='/{tab}']")).to_have_attribute("aria-current", "page")
        if tab == "desk":  # The page before may have been the desk too.
            self.page.wait_for_url(re.compile("rounds="))

    def today(self, task):
        self.press("#tabs a")
        expect(self("#today")).to_have_attribute("data-task", task)

    def paper(self, selector):
        """The text of a page to print."""
        self.press(selector)
        body = self.page.frame_locator("#paper iframe").locator("body")
        expect(body).not_to_be_empty()
        text = body.text_content()
        self("#paper-close").click()
        return text

    def _be_ready(self):
        self.page.wait_for_selector("body:not(.sending) main.console")
        assert not self.faults
        assert not self("#told.refused").count(), self("#told").inner_text()
        self._require_persian(self("main").inner_text() + self("#told").inner_text())
        if self("#told.warned").count():
            self("#told").click()

    @staticmethod
    def _require_persian(text):
        """No English, slug or id has slipped through. Capitals are pegs and kinds of file."""
        text = re.sub(r"http://\S+", "", text)
        assert set(re.findall(r"[A-Za-z]*[a-z]{2}[\w-]*", text)) <= NAMES_OF_THINGS, text


NAMES_OF_THINGS = {"Enter", "OpenDocument", "undo", "xlsx"}
