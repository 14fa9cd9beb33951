"""What a change says of itself: what happened, and what comes next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tournament.domain import events
from tournament.domain.errors import listed
from tournament.domain.events import Fact
from tournament.domain.play.match import Match
from tournament.domain.standings.table import winners
from tournament.domain.text import counted
from tournament.domain.tournament import Tournament
from tournament.service.presentation.narration import narrate
from tournament.service.presentation.presenter import match_detail
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.presentation.views import Receipt, TurnView
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.names import Names, briefly

# A draw makes these by the hundred, so a receipt counts them. A dry run lists them.
_COUNTED: dict[type[events.Event], str] = {
    events.MatchCancelled: "cancelled",
    events.MatchAbandoned: "left unplayed",
    events.MatchScheduled: "scheduled",
}


def record(
    ledger: Ledger,
    facts: Sequence[Fact],
    *,
    match: int | None = None,
    cascade: bool = True,
    dry_run: bool = False,
) -> Receipt:
    """Store a decision with all that follows from it. `match` is the one that it was about."""
    start = ledger.head.seq
    if dry_run:
        facts, voided = ledger.settled(facts)
        after = ledger.state.after(facts)
    else:
        facts, after = ledger.commit(facts, cascade=cascade), ledger.state

    detail = game = None
    if match is not None:
        played = after.match(match)
        detail = match_detail(played, after.rules, ledger.names, Secrecy(played))
        moved = (e.game for n, e in facts if n == match and isinstance(e, events.GameEvent))
        number = next(moved, 0)
        game = detail.games[number - 1] if 0 < number <= len(detail.games) else None

    if dry_run:
        upcoming = "This was a dry run, and nothing was stored."
        upcoming += " It voids play, so it needs --cascade." if voided and not cascade else ""
    elif match is not None and detail and detail.turn:
        upcoming = _next_move(after.match(match), detail.turn, after.rules.games)
    else:
        upcoming = next_step(ledger)
    stored = ledger.head.seq > start
    return Receipt(
        tournament=ledger.slug,
        changes=list(changes_in(facts, after, ledger.names, in_full=dry_run)),
        next=upcoming,
        match=detail,
        game=game,
        first_seq=start + 1 if stored else None,
        last_seq=ledger.head.seq if stored else None,
        dry_run=dry_run,
    )


def record_in(
    ledger: Ledger,
    match: Match,
    decided: Sequence[events.Event],
    *,
    cascade: bool = False,
    dry_run: bool = False,
) -> Receipt:
    facts = [Fact(match.number, event) for event in decided]
    return record(ledger, facts, match=match.number, cascade=cascade, dry_run=dry_run)


def changes_in(
    facts: Sequence[Fact], after: Tournament, names: Names, *, in_full: bool = False
) -> Iterator[str]:
    tally: Counter[str] = Counter()
    for fact in facts:
        if not in_full and (verb := _COUNTED.get(type(fact.event))):
            tally[verb] += 1
        elif not _goes_without_saying(fact.event):
            yield narrate(fact, after, names)
    for verb, matches in tally.items():
        yield f"{counted(matches, 'match')} {verb}."
    if not facts:
        yield "Nothing has changed."


def _goes_without_saying(event: events.Event) -> bool:
    if isinstance(event, events.GuessMade):
        return not event.flagged
    return event == events.MatchFinished("bye", None, None)


def _next_move(match: Match, turn: TurnView, regular_games: int) -> str:
    if turn.move == "guess":
        return str(turn)
    counted_games = match.counted_games
    if len(counted_games) >= regular_games and match.between_pairs:
        level = counted(match.totals(counted_games)[0], "guess")
        return f"Level at {level} each, so two more games are played: {turn}"
    return f"Next, {turn}"


def next_step(ledger: Ledger) -> str:
    """What the director does now, for the tournament as a whole."""
    slug = ledger.slug
    if ledger.has_open_matches():
        return f"`match list {slug} --open` shows what is left to play."
    field = ledger.state.field
    if not field.started:
        if len(field.entrants) < 2:
            return f"Enter players with `tournament enter {slug} NAME...`."
        return f"{len(field.entrants):,} players are in; `tournament start {slug}` makes the draw."
    if upcoming := field.left_to_draw(ledger.state.rules):
        what = "draws the playoff" if upcoming == "cut" else f"pairs round {len(field.rounds) + 1}"
        return f"No match is open; `round next {slug}` {what}."
    best = ledger.names.each(winners(ledger.standings()))
    if len(best) == 1:
        return f"{best[0]} wins {slug}; see `standings {slug}`."
    first = f", with {listed(briefly(best))} ranked first" if best else ""
    return f"{slug} is finished{first}; see `standings {slug}`."
