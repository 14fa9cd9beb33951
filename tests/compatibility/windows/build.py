"""Builds the zip for Windows, on any system: Python from conda-forge, and packages from pip."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
WORK = ROOT / "build/windows"
CONDA = WORK / "conda"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
FOLDER = "Mastermind"
ZIP = ROOT / f"dist/mastermind-{PROJECT['version']}-windows.zip"
PYTHON = "3.12"
PATHS = f"python/python{PYTHON.replace('.', '')}._pth"
"""With this file, Python heeds no other Python's settings, in the environment or the registry."""

_ONLY_ON_WINDOWS = ["colorama"]  # pip judges a package's needs by the system that it runs on.
_LAUNCHERS = {"mastermind.exe": "command.py", "Open Mastermind.exe": "double_click.py"}
_BINARIES = {
    "python": ["python.exe", "python3*.dll"],
    "vc14_runtime": ["vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll"],
    "bzip2": ["Library/bin/libbz2.dll"],
    "libexpat": ["Library/bin/libexpat.dll"],
    "libffi": ["Library/bin/ffi-*.dll"],
    "liblzma": ["Library/bin/liblzma.dll"],
    "libsqlite": ["Library/bin/sqlite3.dll"],
    "libzlib": ["Library/bin/zlib.dll"],
    "openssl": ["Library/bin/libcrypto-*.dll", "Library/bin/libssl-*.dll"],
}
"""By conda-forge's name for their package. Windows 10 has the rest of the C runtime."""
_UNUSED_OF_PYTHON = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "test", "_test*", "*_test.pyd", "xx*", "*.ico", "_msi.pyd"),
    *("ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data", "venv", "*tkinter*", "turtle*"),
)
_UNUSED_OF_PACKAGES = [
    *("bin", "**/tests", "**/*.pyi", "**/*.pyx", "**/*.pxd", "**/*.h", "**/*.lib"),
    *("numpy/f2py", "numpy/random/_examples", "sqlalchemy/testing", "alembic/testing"),
    "pyuca/allkeys-[!9]*.txt",  # It reads the table of Unicode 9 alone.
    *("*.dist-info/RECORD", "*.dist-info/direct_url.json"),  # They name the builder's folders.
]


def build() -> Path:
    folder = WORK / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    _add_python(folder)
    _add_packages(folder)
    _add_launchers(folder)
    # The mark and the line ends are for Notepad.
    read_me = (HERE / "read-me.txt").read_text("utf-8")
    (folder / "Read me.txt").write_text(read_me, "utf-8-sig", newline="\r\n")
    ZIP.parent.mkdir(exist_ok=True)
    with ZipFile(ZIP, "w", ZIP_DEFLATED, compresslevel=9, strict_timestamps=False) as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(file, file.relative_to(WORK))
    return ZIP


def install(target: Path, *wanted: str | Path) -> None:
    windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    _pip("install", *windows, "--no-compile", "--no-warn-conflicts", "--target", target, *wanted)


def _pip(*arguments: str | Path) -> None:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *arguments], check=True)


def _add_python(folder: Path) -> None:
    shutil.rmtree(CONDA, ignore_errors=True)
    source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", CONDA]
    subprocess.run([*create, *source, f"python={PYTHON}"], check=True)
    for part in "DLLs", "Lib":
        shutil.copytree(CONDA / part, folder / "python" / part, ignore=_UNUSED_OF_PYTHON)
    for package, patterns in _BINARIES.items():
        for pattern in patterns:
            for file in _found(CONDA, pattern):
                shutil.copy(file, folder / "python")
        (record,) = CONDA.glob(f"conda-meta/{package}-[0-9]*.json")
        about = json.loads(record.read_text("utf-8"))
        texts = Path(about["extracted_package_dir"]).glob("info/licenses/*")
        _add_licence(folder, "{name} {version} ({license})".format_map(about), texts)
    (folder / PATHS).write_text("Lib\nDLLs\npackages\n", "ascii")


def _add_packages(folder: Path) -> None:
    # From a copy, since setuptools would pack whatever an earlier build left in the checkout.
    shutil.rmtree(source := WORK / "source", ignore_errors=True)
    for part in "tournament", "cli", "config", "migrations":
        shutil.copytree(ROOT / part, source / part)
    for file in "pyproject.toml", "README.md":
        shutil.copy(ROOT / file, source)
    install(packages := folder / "python/packages", source, *_ONLY_ON_WINDOWS)
    for pattern in _UNUSED_OF_PACKAGES:
        for unused in list(packages.glob(pattern)):
            shutil.rmtree(unused) if unused.is_dir() else unused.unlink()
    spoken = {"root", "en", *(po.stem for po in packages.glob("tournament/**/*.po"))}
    for locale in _found(packages, "babel/locale-data/*.dat"):
        if locale.stem.partition("_")[0] not in spoken:
            locale.unlink()
    for record in packages.glob("*.dist-info"):
        _add_licence_of(folder, record)


def _add_launchers(folder: Path) -> None:
    """As pip makes them: distlib's program, the Python to start, and a zip for that to run."""
    shutil.rmtree(tools := WORK / "tools", ignore_errors=True)
    install(tools, "distlib")
    _add_licence_of(folder, *tools.glob("*.dist-info"))
    start = (tools / "distlib/t64.exe").read_bytes() + b"#!<launcher_dir>\\python\\python.exe\r\n"
    for name, script in _LAUNCHERS.items():
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.write(HERE / script, "__main__.py")
        (folder / name).write_bytes(start + packed.getvalue())


def _add_licence_of(folder: Path, record: Path) -> None:
    about = Distribution.at(record).metadata
    name, version = about["Name"], about["Version"]
    if name != PROJECT["name"]:
        texts = _licences_in(record) or _licences_in(_source_of(name, version))
        _add_licence(folder, f"{name} {version}", texts)


def _licences_in(folder: Path) -> list[Path]:
    return sorted(
        file for file in folder.rglob("*") if re.search("LICEN|COPYING|NOTICE", file.name)
    )


def _source_of(name: str, version: str) -> Path:
    """For a package whose wheel leaves its licence out."""
    shutil.rmtree(source := WORK / "sources" / name, ignore_errors=True)
    _pip("download", "--no-deps", "--no-binary", name, "--dest", source, f"{name}=={version}")
    with tarfile.open(*source.iterdir()) as archive:
        archive.extractall(source, filter="data")
    return source


def _add_licence(folder: Path, heading: str, texts: Iterable[Path]) -> None:
    """The heading begins with the package's name."""
    plain = [file for file in texts if file.is_file() and file.suffix not in (".RTF", ".DOCX")]
    parts = [heading.encode(), *(file.read_bytes() for file in plain)]
    (folder / "licences").mkdir(exist_ok=True)
    (folder / f"licences/{heading.split()[0]}.txt").write_bytes(b"\n\n".join(parts))


def _found(folder: Path, pattern: str) -> list[Path]:
    return list(folder.glob(pattern)) or sys.exit(f"{folder} no longer has {pattern}.")


if __name__ == "__main__":
    print(f"{build().relative_to(ROOT)}: {ZIP.stat().st_size / 1e6:.0f} MB")
