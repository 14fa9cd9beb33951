"""python -m benchmarks [NAME...]: all of the benchmarks, or those named."""

import os
import platform
import sqlite3
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = "moves rebuild startup imports locks live swiss review lists fairness club festival heats"
MODULES = {name: name for name in NAMES.split()} | {"faults": "faults.in_full"}


def main(names: list[str]) -> None:
    if not set(names) <= MODULES.keys():
        sys.exit(f"The benchmarks are {', '.join(MODULES)}.")
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {versions}")
    # Beside the checkout, since a temporary folder in memory would make every commit free.
    Path("build").mkdir(exist_ok=True)
    with TemporaryDirectory(dir="build") as folder:
        for name in names or MODULES:
            import_module(f"benchmarks.{MODULES[name]}").main(Path(folder).resolve())


if __name__ == "__main__":
    main(sys.argv[1:])
