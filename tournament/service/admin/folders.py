"""A folder of pages, written over an earlier one without touching anything else in it.

A file is ours only if the manifest lists it and it bears our stamp. The manifest lists a file
before it appears and until it has gone, so the next run clears up after one that was cut short.
"""

import io
import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tournament.domain.errors import BadInput, Conflict
from tournament.service.admin.outputs import cause_of, replacing, unwritable
from tournament.store import files

Pages = Iterable[tuple[str, str]]
"""Each file's path within the folder, and its text."""

MANIFEST = ".mastermind-site"
_STAMP = "Written by mastermind publish, which will replace or remove it."
_HEADING = "# The files that mastermind publish wrote here. Keep this list with them."
_DRAFT = f"{MANIFEST}-draft-"
_UNIX = 3
_NAME = re.compile(r"([a-z0-9][a-z0-9_-]*/)*[a-z0-9][a-z0-9_-]*\.(html|svg|css|js)")


def zipped(pages: Pages) -> bytes:
    """With the manifest, so that the folder that it unpacks to can be published into."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in pages:
            archive.writestr(_readable(name), _stamped(name, text))
        archive.writestr(_readable(MANIFEST), _manifest(archive.namelist()))
    return packed.getvalue()


def _readable(name: str) -> ZipInfo:
    """By itself, `writestr` lets only the owner read a file, and a web server is not its owner."""
    entry = ZipInfo(name, time.localtime()[:6])
    entry.compress_type, entry.create_system = ZIP_DEFLATED, _UNIX
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    return entry


def write_zip(file: Path, pages: Pages, database: Path | None) -> int:
    """Gives how many files it holds, beside the manifest."""
    with replacing(file, database) as draft:
        draft.write_bytes(zipped(pages))
        with ZipFile(draft) as archive:
            return len(archive.namelist()) - 1


def write_folder(folder: Path, pages: Pages) -> tuple[int, int]:
    """Gives how many files it wrote, and how many of the earlier ones it has removed."""
    try:
        return _Folder(folder).replace_with(pages)
    except OSError as error:
        raise unwritable(folder, cause_of(error)) from None


class _Folder:
    def __init__(self, typed: Path) -> None:
        self._typed, self._root = typed, files.resolved(typed)
        if self._root.exists() and not self._root.is_dir():
            raise BadInput("not-a-folder", "{path} is a file; name a folder.", path=typed)
        self._listed = self._read_manifest()
        self._draft = self._root / f"{_DRAFT}{secrets.token_hex(4)}"

    def replace_with(self, pages: Pages) -> tuple[int, int]:
        """The earlier site stays as it is until all of the new one has been made."""
        self._draft.mkdir(parents=True)
        try:
            for left in set(self._root.glob(f"{_DRAFT}*")) - {self._draft}:
                shutil.rmtree(left)
            drafts = {name: self._drafted(at, name, text) for at, (name, text) in enumerate(pages)}
            for name in drafts:  # Making them may have taken a while.
                self._require_free(name)
            self._write_manifest(self._listed | drafts.keys())
            removed = self._remove(self._listed - drafts.keys())
            for name, draft in drafts.items():
                (self._root / name).parent.mkdir(parents=True, exist_ok=True)
                draft.replace(self._root / name)
            folders = {folder for name in drafts for folder in self._folders_of(name)}
            for folder in self._root.parent, *folders:
                files.flush_folder(folder)
            self._write_manifest(drafts)
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)
        return len(drafts), removed

    def _drafted(self, at: int, name: str, text: str) -> Path:
        assert _NAME.fullmatch(name), name
        # Top-level names are the likeliest to be taken, so they are checked before the slow work.
        if "/" not in name:
            self._require_free(name)
        with (draft := self._draft / str(at)).open("wb") as file:
            file.write(_stamped(name, text))
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could tear its stamp off.
        return draft

    def _remove(self, names: set[str]) -> int:
        ours = [name for name in names if self._is_ours(name)]
        for name in ours:
            (self._root / name).unlink()
        folders = {folder for name in names for folder in self._folders_of(name)}
        for folder in sorted(filter(_is_direct, folders), reverse=True):
            with suppress(OSError):  # A folder that is not empty stays.
                folder.rmdir()
        return len(ours)

    def _require_free(self, name: str) -> None:
        for folder in self._folders_of(name):
            if os.path.lexists(folder) and not (folder.is_dir() and _is_direct(folder)):
                raise self._in_the_way(folder)
        if os.path.lexists(self._root / name) and not self._is_ours(name):
            raise self._in_the_way(self._root / name)

    def _is_ours(self, name: str) -> bool:
        path = self._root / name
        if not (name in self._listed and _is_direct(path) and path.is_file()):
            return False
        content = path.read_bytes()
        return _STAMP.encode() in content or not content  # A power cut can leave it empty.

    def _folders_of(self, name: str) -> list[Path]:
        return [self._root / folder for folder in PurePosixPath(name).parents[:-1]]

    def _read_manifest(self) -> set[str]:
        """Anyone may have edited it, so a line that is no name of ours counts for nothing."""
        path = self._root / MANIFEST
        if not os.path.lexists(path):
            return set()
        if _is_direct(path) and path.is_file():
            lines = path.read_text("ascii", errors="replace").splitlines()
            if _HEADING in lines:
                return set(filter(_NAME.fullmatch, lines))
        raise self._in_the_way(path)

    def _write_manifest(self, names: Iterable[str]) -> None:
        (draft := self._draft / MANIFEST).write_bytes(_manifest(names))
        files.install(draft, self._root / MANIFEST)

    def _in_the_way(self, path: Path) -> Conflict:
        return Conflict(
            "in-the-way",
            "{path} is in the way, and was not written by an earlier publishing. Move it, or "
            "choose another folder.",
            path=self._typed / path.relative_to(self._root),
        )


def _is_direct(path: Path) -> bool:
    """No link leads to it."""
    return files.resolved(path) == path


def _stamped(name: str, text: str) -> bytes:
    comment = f"/* {_STAMP} */" if name.endswith((".css", ".js")) else f"<!-- {_STAMP} -->"
    return f"{text.strip()}\n{comment}\n".encode()


def _manifest(names: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in (_HEADING, *sorted(names))).encode()
