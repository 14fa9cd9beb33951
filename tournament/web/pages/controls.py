"""The buttons of a player's page, and the reader who is pointed to them.

The templates take their labels from here, so a refusal names a control just as the page does.
"""

from typing import ClassVar, NamedTuple

from tournament.messages import Label, Message, Pointer
from tournament.messages.reader import Fields
from tournament.render.reader import DocumentReader, LayReader


class Control(NamedTuple):
    message: Message
    labelled: bool = True
    """False where the label varies, as a player's name does. `message` then describes it."""


BUTTONS = {
    "moves.code": Control(Label("button", "Set the code")),
    "moves.guess": Control(Label("button", "Guess")),
    "clocks.ready": Control(Label("button", "I am ready")),
    "clocks.claim": Control(Label("button", "Time is up: claim it")),
}
"""By use case."""

_ONLY_WHEN_DUE = ("moves.code", "moves.guess", "clocks.ready")
"""A phone shows one of these at a time, so nobody is pointed to them."""


class SpectatorReader(DocumentReader):
    """A spectator has no buttons, and so is given no hints."""

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        return None


class PageReader(LayReader):
    buttons: ClassVar = BUTTONS
    boxes: ClassVar[dict[str, Control]] = {}

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        use_case, field, value = pointer
        button = (
            None if use_case in _ONLY_WHEN_DUE else self._name(self.buttons.get(use_case or ""))
        )
        # No box turns an option off.
        box = None if value is False else self._name(self.boxes.get(field or ""))
        if use_case is None or field is None:
            return self.say(button or box) or None
        if button and box:
            return self.say(Message("{button} with {box}", button=button, box=box))
        return None

    def _name(self, control: Control | None) -> Message | None:
        if control is None:
            return None
        if not control.labelled:
            return control.message
        return Label("a button or a box, named in a sentence", "“{label}”", label=control.message)
