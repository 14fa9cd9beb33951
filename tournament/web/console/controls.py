"""The console's buttons and boxes, and the reader who is pointed to them.

Its forms take their labels from here, so a refusal names a control just as the page does.
"""

from typing import ClassVar

from tournament.messages import Label, Message
from tournament.web.pages.controls import Control, PageReader

BUTTONS = {
    "players.add": Label("button", "Add the player"),
    "players.edit": Label("button", "Save the player"),
    "players.merge": Label("button", "Merge the two"),
    "players.erase": Label("button", "Erase for good"),
    "rosters.register": Label("button", "Register them all"),
    "rosters.enter": Label("button", "Add a list of players"),
    "rosters.enter_festival": Label("button", "Add a list of players"),
    "tournaments.create": Label("button", "Create the tournament"),
    "tournaments.amend": Label("button", "Save the settings"),
    "tournaments.enter": Label("button", "Enter the player"),
    "tournaments.check_in": Label("button", "Check in"),
    "tournaments.edit_entry": Label("button", "Save the entry"),
    "tournaments.withdraw": Label("button", "Withdraw"),
    "tournaments.reinstate": Label("button", "Reinstate"),
    "tournaments.disqualify": Label("button", "Disqualify"),
    "tournaments.adjust": Label("button", "Give a bonus or a penalty"),
    "tournaments.decide": Label("button", "Settle the tie"),
    "tournaments.finish": Label("button", "Finish early"),
    "tournaments.cancel": Label("button", "Cancel the tournament"),
    "tournaments.reopen": Label("button", "Reopen"),
    "festivals.create": Label("button", "Create the festival"),
    "festivals.amend": Label("button", "Save the settings"),
    "festivals.add": Label("button", "Add the section"),
    "festivals.remove": Label("button", "Take it out"),
    "festivals.enter": Label("button", "Enter the player"),
    "festivals.move": Label("button", "Move to another section"),
    "festivals.check_in": Label("button", "Check in"),
    "festivals.start": Label("button", "Start the sections"),
    "festivals.cancel": Label("button", "Cancel the festival"),
    "festivals.reopen": Label("button", "Reopen"),
    "seasons.create": Label("button", "Create the season"),
    "seasons.amend": Label("button", "Save the settings"),
    "seasons.add": Label("button", "Add to the season"),
    "seasons.remove": Label("button", "Take it out"),
    "seasons.cancel": Label("button", "Cancel the season"),
    "seasons.reopen": Label("button", "Reopen"),
    "rounds.start": Label("button", "Make the draw"),
    "rounds.next": Label("button", "Pair the next round"),
    "rounds.repair": Label("button", "Pair the round afresh"),
    "rounds.undo": Label("button", "Take the pairing back"),
    "matches.result": Label("button", "Enter the result"),
    "matches.take_back": Label("button", "Take back my last entry"),
    "matches.correct": Label("button", "Correct the scores"),
    "matches.reset": Label("button", "Reset the match"),
    "matches.forfeit": Label("button", "Forfeit"),
    "matches.set_table": Label("button", "Change the table"),
    "moves.line": Label("button", "Enter"),
    "moves.own_code": Label("button", "Show the code that I typed"),
    "moves.undo": Label("button", "Undo the last move"),
    "moves.correct": Label("button", "Correct it"),
    "moves.timeout": Label("button", "Out of time"),
    "clocks.claim": Label("button", "Time is up: claim it"),
    "clocks.pause": Label("button", "Pause the clock"),
    "clocks.resume": Label("button", "Resume the clock"),
    "clocks.give": Label("button", "Give time"),
    "clocks.pause_hall": Label("button", "Pause every clock"),
    "clocks.resume_hall": Label("button", "Resume every clock"),
    "sheets.import_": Label("button", "Read in a score sheet"),
    "archives.import_": Label("button", "Bring in an archive"),
    "tokens.create": Label("button", "Make a link"),
    "tokens.revoke": Label("button", "Revoke"),
    "tokens.deal": Label("button", "Print cards"),
    "tokens.replace_spectator_link": Label("button", "Replace the spectators’ link"),
    "database.verify": Label("button", "Check everything"),
    "database.rebuild": Label("button", "Rebuild the tables"),
    "database.scrub": Label("button", "Clear what an erasure left"),
    "database.backup": Label("button", "Download a backup"),
}
"""By use case."""

BOXES = {
    "name": Label("box", "Name"),
    "club": Label("box", "School or club"),
    "category": Label("box", "Age group"),
    "rating": Label("box", "Rating"),
    "date": Label("box", "Date"),
    "venue": Label("box", "Venue"),
    "arbiter": Label("box", "Arbiter"),
    "best": Label("box", "How many results count"),
    "places": Label("box", "Points by place"),
    "player": Label("box", "Player"),
    "reason": Label("box", "Reason"),
    "section": Label("box", "Section"),
    "table": Label("box", "Table"),
    "points": Label("box", "Points"),
    "seconds": Label("box", "Seconds"),
    "outage": Label("box", "Seconds to give back"),
    "swap": Label("box", "If it is taken, exchange tables"),
    "pegs": Label("box", "The right pegs"),
    "feedback": Label("box", "The marks on the board, if they were wrong"),
    "first_maker": Label("box", "First codemaker"),
    "as_given": Label("box", "As it stood on the board"),
}
"""By the input that each fills."""

_UNLABELLED = {
    "line": Control(Message("the box for the row"), labelled=False),
    "scores": Control(Message("the boxes for the scores"), labelled=False),
    "losers": Control(Message("the tick boxes beside the names"), labelled=False),
}


class ConsoleReader(PageReader):
    buttons: ClassVar = {name: Control(label) for name, label in BUTTONS.items()}
    boxes: ClassVar = {name: Control(label) for name, label in BOXES.items()} | _UNLABELLED
