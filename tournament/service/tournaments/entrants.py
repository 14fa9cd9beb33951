"""A tournament's entrants as views."""

from collections.abc import Iterable

from tournament.domain.draw.formats import format_of
from tournament.domain.standings.table import group_name
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.views import EntrantView, shown_origin


def entrant_views(stream: EventStream, numbers: Iterable[int]) -> list[EntrantView]:
    field, names = stream.state.field, stream.names
    seeds = {entrant: seed for seed, entrant in enumerate(field.seeds, 1)}
    groups = {e: group_name(index) for index, group in enumerate(field.groups) for e in group}
    line = {entrant: place for place, entrant in enumerate(_line(stream), 1)}
    return [
        EntrantView(
            names.bare(number),
            *names.details(number),
            id=names.entrant(number).uid,
            tag=names.entrant(number).tag if names(number) != names.bare(number) else None,
            number=number,
            seed=seeds.get(number),
            group=groups.get(number),
            withdrawn=number in field.withdrawn,
            disqualified=number in field.disqualified,
            label=names(number),
            checked_in=number in field.checked_in,
            shown_club=shown.club,
            shown_category=shown.category,
            on_a_break=number in field.on_a_break and not field.finished_early,
            in_line=line.get(number),
            origin=shown_origin(field.origins.get(number), names.entrant(number).name),
        )
        for number, shown in ((number, names.spelt(number).details) for number in numbers)
    ]


def _line(stream: EventStream) -> list[int]:
    format_ = format_of(stream.state.rules)
    has_line = format_.pairs_from_a_line and not stream.cancelled
    return format_.line(stream.state, stream.summaries()) if has_line else []
