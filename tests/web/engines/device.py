"""One window of a browser, worked the same way whatever its engine."""

import re
import time
from contextlib import contextmanager

from selenium.common import exceptions
from selenium.webdriver.common.by import By

PHONE, LAPTOP = (390, 844), (1280, 900)  # WebKit and Firefox make no window quite that narrow.
PATIENCE = 30

_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,  # The page went away under it.
    exceptions.StaleElementReferenceException,
)
_ISOLATES = re.compile("[\u2066-\u2069]")
# A page takes no further change until its last one is answered, but a dialog may be part of that.
_READY = ":is(body:not(.sending), .overlay)"
_SHOWN = """return [...document.querySelectorAll(arguments[0])].filter(
    (each) => each.checkVisibility({ visibilityProperty: true }))"""


def eventually(attempt, what):
    """The first thing that it gives which is true."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except _NOT_YET as error:
            last = error
        time.sleep(0.05)
    raise AssertionError(f"Never so: {what}. At last: {last!r}")


class Device:
    def __init__(self, driver, line, size):
        driver.switch_to.new_window("window")
        driver.set_window_size(*size)
        self.line, self._size = line, size
        self._driver, self._window = driver, driver.current_window_handle

    @property
    def driver(self):
        if self._driver.current_window_handle != self._window:
            self._driver.switch_to.window(self._window)
        return self._driver

    def open(self, address):
        self.driver.get(self.line.url + address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector):
        """Of what is on show."""
        texts = self.run(_SHOWN + ".map((each) => each.textContent)", selector)
        texts = texts or []  # Firefox answers null if the page is just being left.
        return [" ".join(_ISOLATES.sub("", text).split()) for text in texts]

    def sees(self, selector, words=""):
        eventually(
            lambda: any(words in text for text in self.texts(selector)),
            f"{selector} shows {words!r}",
        )

    def loses(self, selector):
        eventually(lambda: not self.texts(selector), f"{selector} is gone")

    def press(self, *selectors):
        for selector in selectors:
            self._act(selector, lambda element: element.click())

    def type(self, selector, text):
        self._act(selector, lambda element: element.send_keys(text))

    def choose(self, selector, path):
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(path))

    @contextmanager
    def asleep(self):
        """The page is truly hidden, and then its connections die, as under a locked screen."""
        self.driver.minimize_window()
        eventually(lambda: self.run("return document.hidden"), "the page is hidden")
        self.line.cut()
        yield
        self.line.mend()
        self.driver.set_window_size(*self._size)

    def _act(self, selector, action):
        def attempt():
            ready = self.run(_SHOWN, f"{_READY} {selector}:not(:disabled)")
            return ready and (action(ready[0]) or True)

        eventually(attempt, f"{selector} can be used")
