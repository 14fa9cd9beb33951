"""`tournament`: creating, amending and ending one."""

from ..groups import tournament
from ..parameters import argument, switch

tournament.offer(
    "create SLUG",
    "tournaments.create",
    "Create a tournament. Flags override the preset or file.",
    example='create cup --name "Winter Cup" --format swiss',
)
tournament.offer(
    "repeat {tournament}",
    "seasons.repeat",
    "Same as last week: a new tournament with its settings and people, in its seasons.",
    example="repeat club",
    slug=argument("[NEW_SLUG]", "By default the old one, with the next number."),
)
tournament.offer(
    "amend {slug}",
    "tournaments.amend",
    "Change the settings. The start fixes all rules but the rounds, top cut, boards and tables.",
    example="amend cup --rounds 5",
)
tournament.offer(
    "finish {slug}",
    "tournaments.finish",
    "End an arena, once its matches in play have ended. End anything else early.",
    now=switch("Do not wait for an arena's matches in play.", "--now"),
)
tournament.offer(
    "cancel {slug}",
    "tournaments.cancel",
    "Take a mistaken or practice tournament out of the lists, pages, careers and ladder.",
)
tournament.offer(
    "reopen {slug}", "tournaments.reopen", "Undo `tournament finish` or `tournament cancel`."
)
tournament.offer(
    "list", "tournaments.all", "List the tournaments.", draws="tournaments:tournament_table"
)
tournament.offer(
    "show {slug}",
    "tournaments.show",
    "Show a tournament's rules, its entrants with their numbers, and what comes next.",
    draws="tournaments:tournament",
)
