"""`tournament`: an arbiter's rulings on one player's entry, points or place."""

from ..groups import tournament
from ..parameters import arguments, switch, text

tournament.offer(
    "edit-entry {slug} NAME",
    "tournaments.edit_entry",
    "Mend one entry's details, even in a finished tournament. The register stays as it is.",
    example='edit-entry cup Ada --category U14 --reason "playing up"',
)
tournament.offer(
    "withdraw {slug} NAME",
    "tournaments.withdraw",
    "Withdraw a player. They keep their results and, except in an arena, forfeit the rest.",
    example='withdraw cup Ben --reason "went home ill"',
)
tournament.offer(
    "break {slug} NAME",
    "tournaments.take_break",
    "Take a player out of an arena's line for a while. Nobody forfeits.",
    example="break club Ben",
    back=switch("The break is over.", "--back"),
)
tournament.offer(
    "keep-apart {slug} NAME NAME",
    "tournaments.keep_apart",
    "Keep players from meeting in an arena or a Swiss, as long as a pairing is possible.",
    example="keep-apart club Ada Ben",
    players=arguments("NAME NAME...", "Such as siblings."),
    undo=switch("Let them meet again.", "--undo"),
)
tournament.offer(
    "disqualify {slug} NAME",
    "tournaments.disqualify",
    "Disqualify a player, who forfeits what is left and is ranked last. Results stand.",
    example='disqualify cup Ben --reason "used a solver"',
)
tournament.offer(
    "reinstate {slug} NAME",
    "tournaments.reinstate",
    "Undo a withdrawal or a disqualification, with its forfeits.",
    example='reinstate cup Ben --reason "the wrong Ben"',
    section=text("SLUG", "Where they play, if they are now in another."),
)
tournament.offer(
    "adjust {slug} NAME",
    "tournaments.adjust",
    "Give a penalty or a bonus in a league. To take one back, give its opposite.",
    example='adjust cup Ben --points=-0.5 --reason "late"',
    points=text("N", "To add, or with a minus to take away."),
)
tournament.offer(
    "decide {slug} NAME NAME...",
    "tournaments.decide",
    "Order players who are level after every tie-break, as a play-off or a lot decided.",
    example='decide cup Ben Ada --reason "play-off"',
    players=arguments("NAME NAME...", "The best first."),
    undo=switch("Leave them level again.", "--undo"),
)
