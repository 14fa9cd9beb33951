"""A message is English text with `{fields}`. The text is also its key in the catalogues.

`make catalogues` finds each by its literal text, so that text is never built or chosen within
the call. What users typed goes in a field.
"""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple


class Message:
    """`followers` are further sentences. They, and messages in fields, can use these fields too."""

    __slots__ = ("fields", "followers", "text")

    def __init__(self, text: str, /, *followers: "Message | None", **fields: object) -> None:
        self.text = text
        self.followers = [follower for follower in followers if follower]
        self.fields = fields

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"


class Plural(Message):
    """Each language picks its form by the field `count`."""

    __slots__ = ("plural",)

    def __init__(
        self, one: str, other: str, /, *followers: Message | None, count: float, **fields: object
    ) -> None:
        super().__init__(one, *followers, count=count, **fields)
        self.plural = other


class Label(Message):
    """A word or two that a translator could not get right without its `context`."""

    __slots__ = ("context",)

    def __init__(self, context: str, text: str, /, **fields: object) -> None:
        super().__init__(text, **fields)
        self.context = context


Joining = Literal["and", "or", "commas", "sentences", "lines"]


class Listed(Message):
    """Items joined as the language joins them. A plain list in a field is joined with `and`."""

    __slots__ = ("items", "joining")

    def __init__(self, items: Iterable[object], joining: Joining = "and") -> None:
        super().__init__("")
        self.items = list(items)
        self.joining = joining


class Later(Message):
    """One that is costly to make, and so is made only when it is worded. It may come to nothing."""

    __slots__ = ("make",)

    def __init__(self, make: Callable[[], Message | None]) -> None:
        super().__init__("")
        self.make = make


class Pointer(NamedTuple):
    """A use case, one of its inputs, or both. Each front end has its own name for it."""

    use_case: str | None
    """As a desk has it: `rounds.undo`."""
    field: str | None = None
    value: object = None


def command(use_case: str, field: str | None = None, value: object = None) -> Pointer:
    """Another use case. It acts on the `slug` or the `match` in the message's fields."""
    return Pointer(use_case, field, value)


def option(field: str, value: object = None) -> Pointer:
    """An input of the use case that was just tried."""
    return Pointer(None, field, value)


class Hint(Message):
    """A way out or onward, whose `{how}` is any of these pointers.

    A reader who has no means of following any of them is not told of it.
    """

    __slots__ = ("pointers",)

    def __init__(self, text: str, /, *pointers: Pointer, **fields: object) -> None:
        super().__init__(text, **fields)
        self.pointers = pointers


class MatchName(str):
    """`cup/3`, which a reader who never types it may put in other words."""

    __slots__ = ()


class SettingName(str):
    """`max_guesses`, which a reader who sees it as a box may call by that box's label."""

    __slots__ = ()


class Slug(str):
    """A tournament's short name. A reader who never types it may say what it is `called`."""

    called: str

    @classmethod
    def of(cls, slug: str, title: str | None) -> "Slug":
        titled = cls(slug)
        titled.called = title or slug
        return titled


class Said(str):
    """What a reader has worded already, and so must not quote as though a user had typed it."""

    __slots__ = ()


class Fixed(float):
    """A figure that keeps its last zeros, as 5.50 does beside 5.24."""

    places: int

    def __new__(cls, value: float, places: int = 2) -> "Fixed":
        figure = super().__new__(cls, value)
        figure.places = places
        return figure
