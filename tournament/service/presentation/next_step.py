"""What a tournament as a whole needs next, as a stable word and as a sentence."""

from math import ceil

from tournament.domain.draw.formats import is_league
from tournament.domain.standings.table import winners
from tournament.messages import Message, Way, command, ways
from tournament.service.presentation.views import NextStep
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.names import briefly


def next_step(ledger: Ledger) -> NextStep:
    if ledger.cancelled:
        return "finished"
    if ledger.has_open_matches():
        return "play"
    field = ledger.state.field
    if not field.started:
        return "enter" if len(field.entrants) < 2 else "start"
    if upcoming := field.left_to_draw(ledger.state.rules):
        return "playoff" if upcoming == "cut" else "next-round"
    return "finished"


def advice(step: NextStep, ledger: Ledger) -> Message:
    """Its first sentence stands alone, for a reader who has no means of taking the step."""
    slug = ledger.slug
    match step:
        case "enter":
            return Message(
                "A tournament needs at least two players.",
                Way("Enter players with {how}.", command("tournaments.enter")),
                slug=slug,
            )
        case "start":
            return Message(
                "{count:,} players are in.",
                Way("{how} makes the draw.", command("rounds.start")),
                count=len(ledger.state.field.entrants),
                slug=slug,
            )
        case "play":
            return Message(
                "There are open matches.",
                Way("{how} shows what is left to play.", command("matches.all", "open_only")),
                slug=slug,
            )
        case "next-round":
            return Message(
                "No match is open.",
                Way("{how} pairs round {round}.", command("rounds.next")),
                round=len(ledger.state.field.rounds) + 1,
                slug=slug,
            )
        case "playoff":
            return Message(
                "No match is open.",
                Way("{how} draws the playoff.", command("rounds.next")),
                slug=slug,
            )
        case "finished" if ledger.cancelled:
            return Message("{slug} is cancelled, and its log is kept.", ways.REOPEN, slug=slug)
        case "finished":
            return _outcome(ledger)


def _outcome(ledger: Ledger) -> Message:
    table, state = ledger.standings(), ledger.state
    first = winners(table)
    slug, best = ledger.slug, ledger.names.each(first)
    if not best:
        return Message("{slug} is finished.", ways.SEE_STANDINGS, slug=slug)
    if len(best) == 1:
        return Message("{player} wins {slug}.", ways.SEE_STANDINGS, player=best[0], slug=slug)
    groups = {row.group for row in table if row.entrant in first}
    # The winners of different groups share a rank without being level.
    level = state.field.cut or len(groups) < len(first)
    places = ceil(len(first) / state.rules.groups) * state.rules.groups
    can_cut = is_league(state.rules) and not (state.field.cut or state.field.finished_early)
    return Message(
        "{slug} is finished, with {players} ranked first.",
        Way(
            "If a play-off or a lot parts them, record it with {how}.",
            command("tournaments.decide"),
        )
        if level
        else None,
        Way(
            "To play it off here, add a top cut with {how}.",
            command("tournaments.amend", "top_cut", places),
        )
        if can_cut
        else None,
        ways.SEE_STANDINGS,
        players=briefly(best),
        slug=slug,
    )
