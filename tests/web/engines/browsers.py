"""Starting each engine under WebDriver, with loopback as all the network that it has."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.web.conftest import QUIET

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def installed(*names, by):
    """The first of these programs. With none it fails, as a skip would look like a pass."""
    helpers = glob("/usr/lib/*/webkit2gtk-4.*")  # noqa: PTH207
    path = os.pathsep.join([os.environ.get("PATH", ""), *helpers])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.fail(f"{names[0]} is not installed. Run: {by}", pytrace=False)


@contextmanager
def dead_end():
    """A proxy that refuses everything, for all that is not on loopback."""
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{never_listening.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def display():
    """The name of a screen that nobody sees. WebKit has no headless mode."""
    command = [installed("Xvfb", by="apt install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE
    ) as run:
        try:
            yield f":{int(run.stdout.readline())}"
        finally:
            run.terminate()


@contextmanager
def chromium(proxy):
    by = "apt install chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location, options.proxy = installed("chromium", by=by), proxy
    for argument in "--headless", "--no-sandbox", "--disable-dev-shm-usage", *QUIET:
        options.add_argument(argument)
    service = webdriver.ChromeService(installed("chromedriver", by=by))
    with webdriver.Chrome(options=options, service=service) as driver:
        yield driver


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox", by="apt install firefox-esr")
    options.proxy = proxy
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    by = "micromamba install -c conda-forge geckodriver (or: cargo install geckodriver)"
    service = webdriver.FirefoxService(installed("geckodriver", by=by))
    with webdriver.Firefox(options=options, service=service) as driver:
        yield driver


@contextmanager
def webkit(proxy):
    by = "apt install webkit2gtk-driver"
    options = webdriver.WebKitGTKOptions()
    options.binary_location, options.proxy = installed("MiniBrowser", by=by), proxy
    options.add_argument("--automation")
    with display() as screen:
        environment = os.environ | {"DISPLAY": screen, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(installed("WebKitWebDriver", by=by), env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


ENGINES = [chromium, firefox, webkit]
