"""What a tournament as a whole needs next, as a stable word and as a sentence."""

from tournament.domain.standings.table import winners
from tournament.messages import Message, Way, command, ways
from tournament.service.presentation.views import NextStep
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.names import briefly


def next_step(ledger: Ledger) -> NextStep:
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
        case "finished":
            return _outcome(ledger)


def _outcome(ledger: Ledger) -> Message:
    slug, best = ledger.slug, ledger.names.each(winners(ledger.standings()))
    if not best:
        return Message("{slug} is finished.", ways.SEE_STANDINGS, slug=slug)
    if len(best) == 1:
        return Message("{player} wins {slug}.", ways.SEE_STANDINGS, player=best[0], slug=slug)
    return Message(
        "{slug} is finished, with {players} ranked first.",
        ways.SEE_STANDINGS,
        players=briefly(best),
        slug=slug,
    )
