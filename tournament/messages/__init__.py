"""Everything that the program says, as data, and the catalogues that translate it.

The lower layers make a `Message`. A `Reader` makes a sentence of it, in their language.
"""

from tournament.messages.message import (
    Fixed,
    Label,
    Later,
    Listed,
    Message,
    Plural,
    Pointer,
    Way,
    command,
    option,
)
from tournament.messages.reader import Reader
from tournament.messages.terms import term

__all__ = [
    "Fixed",
    "Label",
    "Later",
    "Listed",
    "Message",
    "Plural",
    "Pointer",
    "Reader",
    "Way",
    "command",
    "option",
    "term",
]
