"""The buttons and boxes of the private pages, and the reader who is pointed to them.

The templates take their labels from here, so a refusal names a control just as the page does.
"""

from typing import ClassVar, NamedTuple

from tournament.messages import Label, Message, Pointer
from tournament.messages.message import MatchName
from tournament.messages.reader import Fields
from tournament.render.reader import DocumentReader


class Control(NamedTuple):
    message: Message
    labelled: bool = True
    """False where the label varies, as a player's name does. `message` then describes it."""


BUTTONS = {
    "moves.code": Control(Label("button", "Set the code")),
    "moves.guess": Control(Label("button", "Guess")),
    "clocks.ready": Control(Label("button", "I am ready")),
    "clocks.claim": Control(Label("button", "Time is up: claim it")),
    "moves.line": Control(Label("button", "Enter")),
    "moves.undo": Control(Label("button", "Undo the last move")),
    "moves.timeout": Control(Label("button", "Out of time")),
    "matches.result": Control(Label("button", "Enter the result")),
    "matches.forfeit": Control(Label("button", "Forfeit")),
    "matches.correct": Control(Label("button", "Correct the scores")),
    "matches.reset": Control(Label("button", "Reset the match")),
    "clocks.pause": Control(Label("button", "Pause the clock")),
    "clocks.resume": Control(Label("button", "Resume the clock")),
    "clocks.give": Control(Label("button", "Give time")),
    "clocks.pause_hall": Control(Label("button", "Pause every clock")),
    "clocks.resume_hall": Control(Label("button", "Resume every clock")),
    "rounds.next": Control(Label("button", "Pair the next round")),
}
"""By use case."""

_ONLY_WHEN_DUE = ("moves.code", "moves.guess", "clocks.ready")
"""A phone shows one of these at a time, and the desk none, so nobody is pointed to them."""

BOXES = {
    "as_given": Control(Label("box", "As it stood on the board")),
    "first_maker": Control(Label("box", "First codemaker")),
    "player": Control(Label("box", "Player")),
    "reason": Control(Label("box", "Reason")),
    "cascade": Control(Label("box", "Void later matches if need be")),
    "seconds": Control(Label("box", "Seconds")),
    "line": Control(Message("the box for the row"), labelled=False),
    "scores": Control(Message("the boxes for the scores"), labelled=False),
    "losers": Control(Message("the tick boxes beside the names"), labelled=False),
}
"""By the input that each fills."""


class Onlooker(DocumentReader):
    """A spectator has no buttons, and so is told of no way out."""

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        return None


class PageReader(DocumentReader):
    buttons: ClassVar = BUTTONS
    boxes: ClassVar = BOXES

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

    def quote(self, text: str) -> str:
        if isinstance(text, MatchName):
            return self.say(Message("Match {match}", match=int(text.rpartition("/")[2])))
        return super().quote(text)

    def _name(self, control: Control | None) -> Message | None:
        if control is None:
            return None
        if not control.labelled:
            return control.message
        return Label("a button or a box, named in a sentence", "“{label}”", label=control.message)
