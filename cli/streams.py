"""The standard streams, made alike on every system before a command uses them."""

import io
import sys
from typing import TextIO


def prepare() -> None:
    # Whatever the locale, a pipe carries UTF-8, so that Persian names survive it.
    for name, encoding in ("stdin", "utf-8-sig"), ("stdout", "utf-8"), ("stderr", "utf-8"):
        stream = getattr(sys, name)
        if not stream or (stream.isatty() and not _is_a_console(stream)):  # Closed, or NUL.
            setattr(sys, name, io.StringIO())
        else:
            stream.reconfigure(encoding=encoding, errors="replace")


def _is_a_console(terminal: TextIO) -> bool:
    """Windows calls NUL a terminal too, though it has no width, and nobody to answer a question."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True
