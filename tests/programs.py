"""Outside programs that some tests need, and running our own as each system does."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from glob import glob

import pytest

WINDOWS = sys.platform == "win32"
_PRESS_CTRL_C = """
import ctypes, sys, time
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
for _ in range(int(sys.argv[2])):
    assert windows.GenerateConsoleCtrlEvent(0, 0)
    time.sleep(0.02)
"""


def not_on_windows(lacking):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {lacking}")


not_as_root_under_wine = pytest.mark.skipif(
    "MASTERMIND_WINE_AS_ROOT" in os.environ, reason="Wine lets root write to a read-only file"
)


def link(path, target):
    """Windows lets few users make one, and Wine 8 only pretends to."""
    with suppress(*[OSError] if WINDOWS else []):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("symbolic links cannot be made here")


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


def words(line):
    """As a shell splits it. On Windows a backslash is part of a path, and escapes nothing."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "" if WINDOWS else "\\"
    return list(lexer)


def start(command, **options):
    """A process to `interrupt`. Ctrl+C reaches all on a Windows console, so it gets its own."""
    flags = subprocess.CREATE_NO_WINDOW if WINDOWS else 0
    return subprocess.Popen(command, creationflags=flags, **options)


def interrupt(process, times=1):
    """Ctrl+C."""
    if WINDOWS:
        press = [sys.executable, "-c", _PRESS_CTRL_C, str(process.pid), str(times)]
        subprocess.run(press, check=True)
    else:
        for _ in range(times):
            process.send_signal(signal.SIGINT)
