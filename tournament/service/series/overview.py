"""How a series stands: what each of its tournaments is waiting for, and what comes next."""

from tournament.domain.draw.field import Field
from tournament.domain.play.summary import count_matches
from tournament.domain.standings.table import winners
from tournament.messages import Hint, Message, Plural, Reader, command
from tournament.service.core.competition import Competition
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import briefly
from tournament.service.core.receipts.hashes import public_hash
from tournament.service.core.receipts.next_step import next_step
from tournament.service.core.receipts.views import NextStep
from tournament.service.core.runs import runs
from tournament.service.series.combined_wording import method
from tournament.service.series.views import MemberView, SeriesView


def series_view(series: Competition, reader: Reader) -> SeriesView:
    settings = series.settings
    return SeriesView(
        slug=series.slug,
        name=series.title,
        kind=series.kind,
        status=series.status,
        best=settings.best,
        places=list(settings.places),
        method=reader.say(method(settings, of_players=series.kind == "season")),
        tournaments=[_member(each, series.categories[each.slug]) for each in series.tournaments],
        next=reader.say(advice(series)),
        seq=series.own.head.seq,
        head=head_of(series),
        **series.heading,
    )


def head_of(series: Competition) -> str:
    own = series.own
    return public_hash(own, own.head) if isinstance(own, EventStream) else own.head.hash


def advice(series: Competition) -> Message:
    told = _advice(series)
    told.fields["slug"] = series.slug
    return told


def _advice(series: Competition) -> Message:
    group, status = f"{series.kind}s", series.status
    if status == "cancelled":
        undo = Hint("If that was a mistake, use {how}.", command(f"{group}.reopen"))
        return Message("{slug} is cancelled, and its log is kept.", undo)
    if not series.tournaments:
        return Message(
            "{slug} has no tournaments yet.", Hint("Add them with {how}.", command(f"{group}.add"))
        )
    table = Hint("For the combined table, see {how}.", command(f"{group}.standings"))
    if series.kind == "season" or status == "finished":
        return Message(
            "Tournaments finished: {done} of {all}.",
            table,
            done=sum(stream.status == "finished" for stream in series.tournaments),
            all=len(series.tournaments),
        )
    if status == "running":
        see = Hint("{how} says what each is waiting for.", command("festivals.show"))
        return Message("The sections are under way.", see)
    fields = [stream.state.field for stream in series.tournaments]
    if not (count := sum(len(field.entrants) for field in fields)):
        enter = Hint("Enter players with {how}.", command("rosters.enter_festival"))
        return Message("Nobody is entered yet.", enter)
    checking_in = any(field.checked_in for field in fields)
    start = command("festivals.start", "checked_in" if checking_in else None)
    return Message("{count:,} players are in.", Hint("{how} makes the draw.", start), count=count)


def _member(stream: EventStream, categories: tuple[str, ...]) -> MemberView:
    field, rules, step = stream.state.field, stream.state.rules, next_step(stream)
    count = count_matches(matches := stream.summaries())
    waiting = _waiting_for(step, stream, count.tables_out)
    waiting.fields["slug"] = stream.slug
    return MemberView(
        slug=stream.slug,
        name=stream.title,
        format=rules.format,
        status=stream.status,
        categories=list(categories),
        entered=len(field.entrants) - len(field.moved),
        checked_in=len(field.checked_in),
        left_out=len(field.left_out),
        round=len(field.rounds) or None,
        rounds=rules.rounds,
        **count._asdict(),
        tables=sorted({match.table for match in matches if match.listed}),
        next_step=step,
        waiting_for=stream.reader.say(waiting),
        seq=stream.head.seq,
        head=public_hash(stream, stream.head),
    )


def _waiting_for(step: NextStep, stream: EventStream, tables: list[int]) -> Message:
    field, pair = stream.state.field, Hint("Use {how}.", command("rounds.next"))
    match step:
        case "enter":
            return Message("Waiting for players.")
        case "start":
            return _before_the_start(field)
        case "play" if not tables:
            return Message("Waiting for players.")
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
            first = briefly(stream.names.each(winners(stream.standings())))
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
