"""What a tournament as a whole needs next, as a stable word and as a sentence."""

from math import ceil

from tournament.domain.draw.formats import format_of
from tournament.messages import Hint, Message, command, hints
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import briefly
from tournament.service.core.receipts.views import NextStep

_STEPS: dict[str | None, NextStep] = {
    "matches": "play",
    "round": "next-round",
    "cut": "playoff",
    None: "finished",
}


def next_step(stream: EventStream) -> NextStep:
    if stream.cancelled:
        return "finished"
    if stream.has_open_matches():
        return "play"
    state = stream.state
    if state.field.started:
        return _STEPS[state.field.left_to_draw(state.rules)]
    entered = len(state.field.entrants)
    # One that is only being created has nobody, and no rules yet.
    return "start" if entered and entered >= format_of(state.rules).fewest_players else "enter"


def advice(step: NextStep, stream: EventStream) -> Message:
    """Its first sentence stands alone, for a reader who has no means of taking the step."""
    slug = stream.slug
    match step:
        case "enter" if format_of(stream.state.rules).is_solo:
            return Message("Nobody is entered yet.", hints.ENTER, slug=slug)
        case "enter":
            return Message(
                "A tournament needs at least two players.",
                Hint("Enter players with {how}.", command("tournaments.enter")),
                slug=slug,
            )
        case "start":
            return Message(
                "{count:,} players are in.",
                Hint("{how} makes the draw.", command("rounds.start")),
                count=len(stream.state.field.entrants),
                slug=slug,
            )
        case "play" if format_of(stream.state.rules).pairs_from_a_line:
            return _in_an_arena(stream)
        case "play":
            return Message(
                "There are open matches.",
                Hint("{how} shows what is left to play.", command("matches.all", "open_only")),
                slug=slug,
            )
        case "next-round":
            return Message(
                "No match is open.",
                Hint("{how} pairs round {round}.", command("rounds.next")),
                round=len(stream.state.field.rounds) + 1,
                slug=slug,
            )
        case "playoff":
            return Message(
                "No match is open.",
                Hint("{how} draws the playoff.", command("rounds.next")),
                slug=slug,
            )
        case "finished" if stream.cancelled:
            return Message("{slug} is cancelled, and its log is kept.", hints.REOPEN, slug=slug)
        case "finished":
            return _outcome(stream)


def _in_an_arena(stream: EventStream) -> Message:
    if stream.state.field.finished_early:
        return Message(
            "It ends with the last result from {matches}.",
            Hint("To end it without them, use {how}.", command("tournaments.finish", "now")),
            matches=briefly([stream.names.match(each.number) for each in stream.playable(None)]),
            slug=stream.slug,
        )
    end = Hint("When time is up, use {how}.", command("tournaments.finish"))
    if stream.has_open_matches():
        return Message("Each result seats whoever is waiting.", end, slug=stream.slug)
    return Message(
        "Nobody can be paired until another player comes, as no two meet twice running.",
        end,
        slug=stream.slug,
    )


def _outcome(stream: EventStream) -> Message:
    from tournament.domain.standings.table import winners

    table, state = stream.standings(), stream.state
    first = winners(table)
    slug, best = stream.slug, stream.names.each(first)
    if not best:
        return Message("{slug} is finished.", hints.SEE_STANDINGS, slug=slug)
    if len(best) == 1:
        return Message("{player} wins {slug}.", hints.SEE_STANDINGS, player=best[0], slug=slug)
    groups = {row.group for row in table if row.entrant in first}
    # The winners of different groups share a rank without being level.
    level = state.field.cut or len(groups) < len(first)
    places = ceil(len(first) / state.rules.groups) * state.rules.groups
    can_cut = "top_cut" in format_of(state.rules).options and not (
        state.field.cut or state.field.finished_early
    )
    return Message(
        "{slug} is finished, with {players} ranked first.",
        Hint(
            "If a play-off or a lot parts them, record it with {how}.",
            command("tournaments.decide"),
        )
        if level
        else None,
        Hint(
            "To play it off here, add a top cut with {how}.",
            command("tournaments.amend", "top_cut", places),
        )
        if can_cut
        else None,
        hints.SEE_STANDINGS,
        players=briefly(best),
        slug=slug,
    )
