"""How a series stands: what each of its tournaments is waiting for, and what comes next."""

from tournament.domain.draw.field import Field
from tournament.domain.play.match import PLAYABLE
from tournament.domain.standings.table import winners
from tournament.messages import Message, Plural, Reader, Way, command
from tournament.service.presentation.combined_wording import method
from tournament.service.presentation.hashes import public_hash
from tournament.service.presentation.next_step import next_step
from tournament.service.presentation.runs import runs
from tournament.service.presentation.series_views import MemberView, SeriesView
from tournament.service.presentation.views import NextStep
from tournament.service.transaction.gathering import Gathering
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.names import briefly


def series_view(series: Gathering, reader: Reader) -> SeriesView:
    charter = series.charter
    return SeriesView(
        slug=series.slug,
        name=series.title,
        kind=series.kind,
        status=series.status,
        best=charter.best,
        places=list(charter.places),
        method=reader.say(method(charter, of_players=series.kind == "season")),
        tournaments=[_member(each, series.categories[each.slug]) for each in series.tournaments],
        next=reader.say(advice(series)),
        seq=series.own.head.seq,
        head=head_of(series),
        **SeriesView.fields_of(charter.occasion),
    )


def head_of(series: Gathering) -> str:
    own = series.own
    return public_hash(own, own.head) if isinstance(own, Ledger) else own.head.hash


def advice(series: Gathering) -> Message:
    told = _advice(series)
    told.fields["slug"] = series.slug
    return told


def _advice(series: Gathering) -> Message:
    group, status = f"{series.kind}s", series.status
    if status == "cancelled":
        undo = Way("If that was a mistake, use {how}.", command(f"{group}.reopen"))
        return Message("{slug} is cancelled, and its log is kept.", undo)
    if not series.tournaments:
        return Message(
            "{slug} has no tournaments yet.", Way("Add them with {how}.", command(f"{group}.add"))
        )
    table = Way("For the combined table, see {how}.", command(f"{group}.standings"))
    if series.kind == "season" or status == "finished":
        return Message(
            "Tournaments finished: {done} of {all}.",
            table,
            done=sum(ledger.status == "finished" for ledger in series.tournaments),
            all=len(series.tournaments),
        )
    if status == "running":
        see = Way("{how} says what each is waiting for.", command("festivals.show"))
        return Message("The sections are under way.", see)
    fields = [ledger.state.field for ledger in series.tournaments]
    if not (count := sum(len(field.entrants) for field in fields)):
        enter = Way("Enter players with {how}.", command("rosters.enter_festival"))
        return Message("Nobody is entered yet.", enter)
    checking_in = any(field.checked_in for field in fields)
    start = command("festivals.start", "checked_in" if checking_in else None)
    return Message("{count:,} players are in.", Way("{how} makes the draw.", start), count=count)


def _member(ledger: Ledger, categories: tuple[str, ...]) -> MemberView:
    field, rules, step = ledger.state.field, ledger.state.rules, next_step(ledger)
    matches = [match for match in ledger.summaries() if match.listed]
    out = sorted({match.table for match in matches if match.status in PLAYABLE})
    waiting = _waiting_for(step, ledger, out)
    waiting.fields["slug"] = ledger.slug
    return MemberView(
        slug=ledger.slug,
        name=ledger.title,
        format=rules.format,
        status=ledger.status,
        categories=list(categories),
        entered=len(field.entrants) - len(field.moved),
        checked_in=len(field.checked_in),
        left_out=len(field.left_out),
        round=len(field.rounds) or None,
        rounds=rules.rounds,
        matches=len(matches),
        matches_finished=sum(match.status == "finished" for match in matches),
        tables=sorted({match.table for match in matches}),
        tables_out=out,
        next_step=step,
        waiting_for=ledger.reader.say(waiting),
        seq=ledger.head.seq,
        head=public_hash(ledger, ledger.head),
    )


def _waiting_for(step: NextStep, ledger: Ledger, tables: list[int]) -> Message:
    field, pair = ledger.state.field, Way("Use {how}.", command("rounds.next"))
    match step:
        case "enter":
            return Message("Waiting for players.")
        case "start":
            return _before_the_start(field)
        case "play":
            return Plural(
                "Waiting for the result from table {tables}.",
                "Waiting for results from tables {tables}.",
                count=len(tables),
                tables=runs(tables),
            )
        case "next-round":
            return Message(
                "Waiting for round {round} to be paired.", pair, round=len(field.rounds) + 1
            )
        case "playoff":
            return Message("Waiting for the playoff to be drawn.", pair)
        case "finished":
            first = briefly(ledger.names.each(winners(ledger.standings())))
            return (
                Message("Finished. First: {players}.", players=first)
                if first
                else Message("Finished.")
            )


def _before_the_start(field: Field) -> Message:
    if not field.checked_in or len(field.checked_in) == len(field.entrants):
        return Message("Waiting for the start.")
    missing = len(field.entrants) - len(field.checked_in)
    return Message("Waiting for {count:,} more to check in, and for the start.", count=missing)
