"""The console's buttons and boxes, and the reader who is pointed to them.

Its forms take their labels from here, so a refusal names a control just as the page does.
"""

from typing import ClassVar

from tournament.messages import Label, Message, Pointer, command
from tournament.messages.message import SettingName
from tournament.messages.reader import Fields
from tournament.web.console.setting_words import SETTING_BOXES
from tournament.web.pages.controls import Control, PageReader

BUTTONS = {
    "players.add": Label("button", "Add the player"),
    "players.edit": Label("button", "Save the player"),
    "players.merge": Label("button", "Merge the two"),
    "players.split": Label("button", "Give them to another person"),
    "players.remove": Label("button", "Take off the register"),
    "players.erase": Label("button", "Erase for good"),
    "rosters.register": Label("button", "Register them all"),
    "rosters.enter": Label("button", "Add a list of players"),
    "rosters.enter_festival": Label("button", "Add a list of players"),
    "tournaments.create": Label("button", "Create the tournament"),
    "tournaments.amend": Label("button", "Save the settings"),
    "tournaments.enter": Label("button", "Enter the player"),
    "tournaments.enter_new": Label("button", "Add as a new player"),
    "tournaments.check_in": Label("button", "Check in"),
    "exports.check_in": Label("button", "Print the check-in list"),
    "tournaments.edit_entry": Label("button", "Save the entry"),
    "tournaments.withdraw": Label("button", "Withdraw"),
    "tournaments.take_break": Label("button", "Break"),
    "tournaments.keep_apart": Label("button", "Keep them apart"),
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
    "festivals.add_sections": Label("button", "Create the sections"),
    "festivals.remove": Label("button", "Take it out"),
    "festivals.enter": Label("button", "Enter the player"),
    "festivals.enter_new": Label("button", "Add as a new player"),
    "festivals.move": Label("button", "Move to another section"),
    "festivals.check_in": Label("button", "Check in"),
    "festivals.start": Label("button", "Start the sections"),
    "festivals.cancel": Label("button", "Cancel the festival"),
    "festivals.reopen": Label("button", "Reopen"),
    "seasons.create": Label("button", "Create the season"),
    "seasons.amend": Label("button", "Save the settings"),
    "seasons.add": Label("button", "Add to the season"),
    "seasons.repeat": Label("button", "Same as last week"),
    "seasons.remove": Label("button", "Take it out"),
    "seasons.cancel": Label("button", "Cancel the season"),
    "seasons.reopen": Label("button", "Reopen"),
    "practice.begin": Label("button", "Practise with robots"),
    "practice.play": Label("button", "Let the robots play"),
    "practice.discard": Label("button", "Throw the practice away"),
    "rounds.start": Label("button", "Make the draw"),
    "rounds.next": Label("button", "Pair the next round"),
    "rounds.repair": Label("button", "Pair the round afresh"),
    "rounds.undo": Label("button", "Take the pairing back"),
    "exports.round_sheets": Label("button", "Print pairings and score sheets"),
    "exports.certificates": Label("button", "Print the certificates"),
    "exports.prizes": Label("button", "Print the prize list"),
    "exports.report": Label("button", "Print the arbiter’s report"),
    "exports.archive": Label("button", "Download the archive"),
    "exports.site": Label("button", "Download the website"),
    "reviews.stats": Label("button", "Statistics"),
    "matches.take_back": Label("button", "Take back my last entry"),
    "matches.correct": Label("button", "Correct the scores"),
    "matches.reset": Label("button", "Reset the match"),
    "matches.forfeit": Label("button", "Forfeit"),
    "matches.set_table": Label("button", "Change the table"),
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
    "clocks.pause_festival": Label("button", "Pause every clock"),
    "clocks.resume_festival": Label("button", "Resume every clock"),
    "clocks.accept_late_move": Label("button", "Accept the row"),
    "clocks.refuse_late_move": Label("button", "Out of time"),
    "sheets.import_": Label("button", "Read in a score sheet"),
    "archives.import_": Label("button", "Bring in the file"),
    "finals.promote": Label("button", "Enter those who qualify"),
    "finals.substitute": Label("button", "Cannot come"),
    "finals.let_stand": Label("button", "Keep the final as it is"),
    "exports.qualifiers": Label("button", "Print a page for each school"),
    "exports.template": Label("button", "Save the file for the schools"),
    "joining.open": Label("button", "Let them join by QR code"),
    "joining.close": Label("button", "Take the QR code down"),
    "joining.admit": Label("button", "Let in"),
    "joining.refuse": Label("button", "Turn away"),
    "tokens.create": Label("button", "Make a link"),
    "tokens.website": Label("button", "Make the link for our website"),
    "tokens.revoke": Label("button", "Revoke"),
    "tokens.deal": Label("button", "Print cards"),
    "tokens.replace_spectator_link": Label("button", "Replace the spectators’ link"),
    "tokens.poster": Label("button", "Print a poster"),
    "address.choose": Label("button", "Change the address"),
    "backups.download": Label("button", "Download"),
    "backups.copy_to": Label("button", "Keep copies there"),
    "database.restore": Label("button", "Restore this backup"),
    "players.surnames_first": Label("button", "These have the surname first"),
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
    "namesake": Label("box", "Another person with the same name"),
    "label": Label("box", "What tells namesakes apart"),
    "public_name": Label("box", "Public name"),
    "folder": Label("box", "Another folder on this computer"),
    "age_on": Label("box", "Count ages on"),
    "age_groups": Label("box", "Age groups"),
    "keep_club": Label("box", "Keep their results in their school’s total"),
    "date": Label("box", "Date"),
    "venue": Label("box", "Venue"),
    "arbiter": Label("box", "Arbiter"),
    "best": Label("box", "How many results count"),
    "places": Label("box", "Points by place"),
    "player": Label("box", "Player"),
    "reason": Label("box", "Reason"),
    "section": Label("box", "Section"),
    "table": Label("box", "Table"),
    "top": Label("box", "Prizes overall"),
    "per_school": Label("box", "At most, from one school"),
    "fill_to": Label("box", "Fill up to this many places"),
    "top_category": Label("box", "Prizes in each age group"),
    "top_clubs": Label("box", "Prizes for schools or clubs"),
    "one_each": Label("box", "Nobody wins more than one prize"),
    "every_category": Label("box", "Prizes in every age group, however small"),
    "short_names": Label("box", "Shorten surnames to one letter"),
    "reviews": Label("box", "Add a review of each game, which takes longer"),
    "reveal": Label("box", "Include codes that are still secret"),
    "seeding": Label("box", "Seeding"),
    "first_table": Label("box", "First table"),
    "pairs": Label("two who are to play each other", "Fixed pair"),
    "bye": Label("why a player has no match", "Bye"),
    "half_byes": Label("why a player has no match", "Half bye"),
    "absent": Label("why a player has no match", "Absent"),
    "present": Label("a player who was absent", "Has come"),
    "latecomers": Label("box", "Only those with no match"),
    "points": Label("box", "Points"),
    "seconds": Label("box", "Seconds"),
    "outage": Label("box", "Seconds to give back"),
    "swap": Label("box", "If it is taken, exchange tables"),
    "pegs": Label("box", "The right pegs"),
    "rows": Label("box", "The rows, one to a line"),
    "slug": Label("box", "Short name"),
    "address": Label("box", "Another address"),
    "heads": Label("box", "Seal from a printout"),
    "unverified": Label("box", "Even if it fails its check"),
    "as_given": Label("box", "As it stood on the board"),
}
"""By the input that each fills."""

_UNLABELLED = {
    "scores": Control(Message("the boxes for the scores"), labelled=False),
    "losers": Control(Message("the tick boxes beside the names"), labelled=False),
}

FINISH_NOW = Label("button", "Stop the matches in play")
SEAT_LATECOMERS = Label("button", "Seat the latecomers")

_ELSEWHERE = {
    command("finals.promote"): Message("the buttons on the final’s page Today"),
    command("tournaments.finish", "now"): Message("“{button}”", button=FINISH_NOW),
    command("rounds.repair", "latecomers"): Message(
        "“{button}”, under “People”", button=SEAT_LATECOMERS
    ),
    command("tournaments.edit_entry", "category"): Message("the player’s own page, under “People”"),
    command("tournaments.edit_entry", "club"): Message("the player’s own page, under “People”"),
}
"""These are pointed to from other pages, so their buttons' names alone would not find them."""


class ConsoleReader(PageReader):
    uses_titles = True
    buttons: ClassVar = {name: Control(label) for name, label in BUTTONS.items()}
    boxes: ClassVar = _UNLABELLED | {
        name: Control(label) for name, label in (SETTING_BOXES | BOXES).items()
    }

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        if pointer in _ELSEWHERE:
            return self.say(_ELSEWHERE[pointer])
        return super().name_for(pointer, fields)

    def quote(self, text: str) -> str:
        if isinstance(text, SettingName) and text in SETTING_BOXES:
            return self.say(self._name(Control(SETTING_BOXES[text])))
        return super().quote(text)
