"""The buttons and boxes of the private pages, and the reader who is pointed to them.

The templates take their labels from here, so a refusal names a control just as the page does.
"""

from typing import NamedTuple

from tournament.messages import Label, Message, Pointer
from tournament.messages.language import SOURCE
from tournament.messages.reader import Fields
from tournament.render.reader import DocumentReader


class Control(NamedTuple):
    message: Message
    roles: tuple[str, ...]
    """Whose page has it."""
    labelled: bool = True
    """False where the label varies, as a player's name does. `message` then describes it."""


_PHONE = ("player",)
_DIRECTOR = ("director",)
_DESK = ("scorekeeper", *_DIRECTOR)

BUTTONS = {
    "moves.code": Control(Label("button", "Set the code"), _PHONE),
    "moves.guess": Control(Label("button", "Guess"), _PHONE),
    "clocks.ready": Control(Label("button", "I am ready"), _PHONE),
    "clocks.claim": Control(Label("button", "Time is up: claim it"), _PHONE + _DESK),
    "moves.line": Control(Label("button", "Enter"), _DESK),
    "moves.undo": Control(Label("button", "Undo the last move"), _DESK),
    "moves.timeout": Control(Label("button", "Out of time"), _DESK),
    "matches.result": Control(Label("button", "Enter the result"), _DESK),
    "matches.forfeit": Control(Label("button", "Forfeit"), _DIRECTOR),
    "matches.correct": Control(Label("button", "Correct the scores"), _DIRECTOR),
    "matches.reset": Control(Label("button", "Reset the match"), _DIRECTOR),
    "clocks.pause": Control(Label("button", "Pause the clock"), _DIRECTOR),
    "clocks.resume": Control(Label("button", "Resume the clock"), _DIRECTOR),
    "clocks.give": Control(Label("button", "Give time"), _DIRECTOR),
    "clocks.pause_hall": Control(Label("button", "Pause every clock"), _DIRECTOR),
    "clocks.resume_hall": Control(Label("button", "Resume every clock"), _DIRECTOR),
    "rounds.next": Control(Label("button", "Pair the next round"), _DIRECTOR),
}
"""By use case."""

BOXES = {
    "as_given": Control(Label("box", "As it stood on the board"), _DESK),
    "first_maker": Control(Label("box", "First codemaker"), _DESK),
    "player": Control(Label("box", "Player"), _DESK),
    "reason": Control(Label("box", "Reason"), _DESK),
    "cascade": Control(Label("box", "Void later matches if need be"), _DIRECTOR),
    "seconds": Control(Label("box", "Seconds"), _DIRECTOR),
    "line": Control(Message("the box for the row"), _DESK, labelled=False),
    "scores": Control(Message("the boxes for the scores"), _DESK, labelled=False),
    "losers": Control(Message("the tick boxes beside the names"), _DIRECTOR, labelled=False),
}
"""By the input that each fills."""


class PageReader(DocumentReader):
    """Given their token's `role`, they are told only of the controls that their own page has."""

    def __init__(self, lang: str = SOURCE, role: str | None = None) -> None:
        super().__init__(lang)
        self._role = role

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        use_case, field, value = pointer
        button = self._name(BUTTONS.get(use_case or ""))
        # No box turns an option off.
        box = None if value is False else self._name(BOXES.get(field or ""))
        if use_case is None or field is None:
            return self.say(button or box) or None
        if button and box:
            return self.say(Message("{button} with {box}", button=button, box=box))
        return None

    def _name(self, control: Control | None) -> Message | None:
        if control is None or (self._role and self._role not in control.roles):
            return None
        if not control.labelled:
            return control.message
        return Label("a button or a box, named in a sentence", "“{label}”", label=control.message)
