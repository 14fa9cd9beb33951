"""Telling that a name did not survive being saved in one encoding, or opened in another."""

import re
from contextlib import suppress

from tournament.messages import Message

# A lone question mark at the end of Latin text may be meant, as in `Guess Who?`.
_LOST = re.compile(r"\ufffd|\?[^)]|[\u0600-\u06ff]\?|\A\?")
_PERSIAN_OPENED_AS_CP1256 = re.compile("(?:[طظعغ][^ ] ?){3}")


def damage_in(text: str) -> Message | None:
    if _LOST.search(text):
        return Message(
            "'{text}' has lost letters, most likely when the file was saved in an encoding that "
            "lacks them; save the original as xlsx or CSV UTF-8, or type it again.",
            text=text,
        )
    if not text.isascii() and (meant := _ungarbled(text)) != text:
        return Message(
            "'{text}' looks like '{meant}' opened in the wrong encoding; import the original as "
            "UTF-8, or type it again.",
            text=text,
            meant=meant,
        )
    return None


def _ungarbled(text: str) -> str:
    from ftfy import fix_encoding

    if _PERSIAN_OPENED_AS_CP1256.search(text):  # ftfy does not know Windows' Persian code page.
        with suppress(UnicodeError):
            return text.encode("cp1256").decode()
    return fix_encoding(text)
