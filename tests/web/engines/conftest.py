"""`make test-browsers` runs these, and `make test` does not."""

from contextlib import ExitStack
from importlib.resources import files

import pytest
from starlette.requests import Request
from starlette.responses import Response

from tests.web.engines.browsers import ENGINES, dead_end
from tests.web.engines.device import PHONE, Device
from tests.web.engines.line import Line
from tests.web.hall import served

# WebDriver does not tell of a script's errors, so the script that every page has is made to.
TATTLER = """
const tattle = (fault) => navigator.sendBeacon("/fault", `${location.pathname}: ${fault}`);
addEventListener("error", ({ message }) => tattle(message));
addEventListener("unhandledrejection", ({ reason }) => tattle(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => tattle(violatedDirective));
"""


class Overheard:
    """The app, and the `faults` that its pages have had."""

    def __init__(self, app):
        self._app, self.state, self.faults = app, app.state, []

    async def __call__(self, scope, receive, send):
        answer = self._app
        if scope.get("path") == "/static/too-old.js":
            script = (files("tournament.web") / "static/too-old.js").read_text("utf-8")
            answer = Response(f"{script}{{{TATTLER}}}", media_type="text/javascript")
        elif scope.get("path") == "/fault":
            self.faults.append((await Request(scope, receive).body()).decode())
            answer = Response(status_code=204)
        await answer(scope, receive, send)


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture(scope="module", params=ENGINES)
def driver(request):
    with dead_end() as proxy, request.param(proxy) as started:
        yield started


@pytest.fixture
def device(driver, hall):
    """Opens an address on a new device. A script error or a breach of policy fails the test."""
    app, home = Overheard(hall.app), driver.current_window_handle

    def opened(address, who=None, size=PHONE):
        new = Device(driver, lines.enter_context(Line(client.base_url.port)), size)
        new.open(f"{address}#{hall.token(who).token}" if who else address)
        return new

    with served(app) as client, ExitStack() as lines:
        yield opened
        faults = list(app.faults)
        for window in set(driver.window_handles) - {home}:
            driver.switch_to.window(window)
            driver.delete_all_cookies()  # Ports do not keep those apart.
            driver.close()
        driver.switch_to.window(home)
    assert not faults
