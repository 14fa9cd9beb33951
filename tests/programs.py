"""Outside programs that some tests need."""

import os
import shutil
from glob import glob

import pytest


def find(*names, package):
    """The first of these on the path. Without one the test is skipped, or in CI fails."""
    debian = glob("/usr/lib/postgresql/*/bin")  # noqa: PTH207
    path = os.pathsep.join([*sorted(debian, reverse=True), os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    stop = pytest.fail if os.environ.get("MASTERMIND_NO_SKIPS") else pytest.skip
    return stop(f"{package} is not installed")


def chromium():
    # The headless shell opens a page in half the time, having no window to build around it.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return find(*names, package="Chromium")
