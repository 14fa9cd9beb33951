"""Everything that the program says, as data, and the catalogues that translate it.

The lower layers make a `Message`. A `Reader` makes a sentence of it, in their language.
"""

from tournament.messages.message import (
    Fixed,
    Hint,
    Label,
    Later,
    Listed,
    Message,
    Plural,
    Pointer,
    command,
    option,
)
from tournament.messages.reader import Reader, in_english
from tournament.messages.terms import term

__all__ = [
    "Fixed",
    "Hint",
    "Label",
    "Later",
    "Listed",
    "Message",
    "Plural",
    "Pointer",
    "Reader",
    "command",
    "in_english",
    "option",
    "term",
]
