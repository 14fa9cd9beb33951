"""Runs the tests under Wine, on the Python of the zip that was last built. Arguments go to pytest.

What Wine 8 lacks is made up for here, in an unpacked copy, and never in the zip.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from tests.compatibility.windows import build

PREFIX = build.WORK / "wine"
UNPACKED = PREFIX / "drive_c/مسابقه های مدرسه" / build.FOLDER
ENVIRONMENT = os.environ | {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Wine's C runtime lacks functions that numpy calls. The rest would each open a dialog.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d",
    "LC_ALL": "C.UTF-8",
    "LOGNAME": "wine",  # So that pytest clears away no temporary folder of a run on Linux.
}
# `shutil.copytree` does without CopyFile2, which Wine lacks.
_MAIN = "import _winapi, pytest, sys; del _winapi.CopyFile2; sys.exit(pytest.main())"
# The tests read files as UTF-8 without saying so. The product must say so.
_PYTEST = [
    *("-X", "utf8", "-X", "warn_default_encoding", "-c", _MAIN),
    *("-o", "filterwarnings=ignore::EncodingWarning\nerror::EncodingWarning:tournament.*"),
    *("-o", "python_files=test_*.py check_*.py"),
]


def make_prefix() -> None:
    if (random := PREFIX / "drive_c/windows/system32/bcryptprimitives.dll").exists():
        return
    wine("winecfg", "-v", "win10")
    # Every extension written in Rust takes its random numbers from this.
    exports = PREFIX / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "ascii")
    link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", exports, "-o", random]
    subprocess.run(link, check=True)


def unpack() -> None:
    shutil.rmtree(UNPACKED, ignore_errors=True)
    with ZipFile(build.ZIP) as archive:
        archive.extractall(UNPACKED.parent)
    shutil.copy(build.CONDA / "ucrtbase.dll", UNPACKED / "python")
    (UNPACKED / "python/DLLs/_wmi.pyd").unlink()  # Wine aborts when it is asked about the machine.


def with_test_tools() -> Path:
    """A second copy of that Python, so that the first cannot lean on a package of the tests'."""
    shutil.rmtree(copy := PREFIX / "drive_c/testing", ignore_errors=True)
    shutil.copytree(UNPACKED, copy)
    extras = build.PROJECT["optional-dependencies"]
    tools = [each for each in extras["test"] if not each.startswith(build.PROJECT["name"])]
    shutil.rmtree(copy / "python/packages/babel")  # A test needs a language that was cut.
    build.install(copy / "python/tools", *tools, *extras["postgres"], "babel", "tzdata")
    with (copy / build.PATHS).open("a", encoding="ascii") as paths:
        paths.write("tools\n")
    return copy / "python/python.exe"


def wine(*command: str | Path) -> int:
    """Through pipes, since Python cannot start there with a file for a standard stream."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", *command], env=ENVIRONMENT, **pipes) as run:
        run.stdin.close()
        while said := run.stdout.read1():
            sys.stdout.buffer.write(said)
            sys.stdout.flush()
    return run.returncode


def pytest(python: Path, *arguments: str) -> int:
    unpacked = "C:" / UNPACKED.relative_to(PREFIX / "drive_c")
    ENVIRONMENT["MASTERMIND_UNPACKED"] = str(unpacked)
    if os.geteuid() == 0:
        ENVIRONMENT["MASTERMIND_WINE_AS_ROOT"] = "1"
    return wine(python, *_PYTEST, *arguments)


if __name__ == "__main__":
    try:
        make_prefix()
        unpack()
        sys.exit(pytest(with_test_tools(), *sys.argv[1:]))
    finally:
        subprocess.run(["wineserver", "-k"], env=ENVIRONMENT, check=False)
