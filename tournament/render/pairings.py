"""Which matches make up a round, and where each player is to go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tournament.domain.collation import sort_key
from tournament.domain.errors import NotFound
from tournament.messages.ways import SEE_MATCHES, START
from tournament.service.presentation.table_views import BracketView
from tournament.service.presentation.views import MatchView


class Posting(NamedTuple):
    """One line of the list by name."""

    player: str
    number: int
    match: MatchView | None = None
    seat: int = 0
    rest: str | None = None
    """With no match: `bye`, `half-bye`, `absent` or `sits-out`."""


def rounds(matches: Iterable[MatchView]) -> list[list[MatchView]]:
    """In the order in which they were drawn."""
    grouped = defaultdict(list)
    for match in matches:
        grouped[_track(match), match.round].append(match)
    return list(grouped.values())


def current_round(view: BracketView) -> list[MatchView]:
    """The earliest round still open in each bracket that has play; failing that, the last round."""
    drawn = rounds(view.matches)
    current: dict[str | None, list[MatchView]] = {}
    for matches in drawn:
        if any(match.status in ("ready", "playing") for match in matches):
            current.setdefault(_track(matches[0]), matches)
    # The match for third place is drawn after the final, and played beside it.
    last = drawn[-2:] if drawn and drawn[-1][0].bracket == "third-place" else drawn[-1:]
    return [match for matches in current.values() or last for match in matches]


def round_of(view: BracketView, round: int | None) -> list[MatchView]:
    """That round of each bracket in which play has reached it; if there is none, of them all."""
    if round is None:
        matches = current_round(view)
    else:
        matches = [match for match in view.matches if match.round == round]
        reached = {_track(match) for match in matches if match.status != "waiting"}
        matches = [match for match in matches if _track(match) in reached] or matches
    slug = view.tournament.slug
    if not view.matches:
        raise NotFound("unknown-round", "{slug} has no matches yet.", START, slug=slug, round=round)
    if not matches:
        raise NotFound(
            "unknown-round",
            "{slug} has no matches in round {round}.",
            SEE_MATCHES,
            slug=slug,
            round=round,
        )
    return matches


def by_name(view: BracketView, matches: list[MatchView]) -> list[Posting]:
    playing = [
        Posting(player, number, match, seat)
        for match in matches
        for seat, (player, number) in enumerate(zip(match.players, match.entrants, strict=True))
        if player and number
    ]
    everyone = playing + resting(view, matches)
    return sorted(everyone, key=lambda posting: sort_key(posting.player))


def resting(view: BracketView, matches: list[MatchView]) -> list[Posting]:
    """Those still in the tournament who have no match among these."""
    seated = {number for match in matches for number in match.entrants}
    rests = dict(_rests(view, matches[0])) if matches else {}
    return [
        Posting(entrant.label, entrant.number, rest=rests[entrant.number])
        for entrant in view.tournament.entrants
        if entrant.number in rests and entrant.number not in seated and not entrant.withdrawn
    ]


def _rests(view: BracketView, sample: MatchView) -> Iterator[tuple[int | None, str]]:
    if not sample.knockout:
        for card in view.cards:
            kinds = (e.kind for e in card.encounters if e.round == sample.round and not e.opponent)
            yield card.number, next(kinds, "sits-out")
    elif sample.round == 1:
        # A bye makes no match: its player is drawn straight into a later round.
        for match in view.matches:
            if match.bracket == sample.bracket:
                seats = zip(match.entrants, match.sources, strict=True)
                yield from ((number, "bye") for number, source in seats if source is None)


def _track(match: MatchView) -> str | None:
    """What it shares its rounds with: its knockout bracket, or None for all a league's groups."""
    return match.bracket if match.knockout else None
