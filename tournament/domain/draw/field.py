"""The tournament outside its matches: who is in it, how far the draw has come, and its rulings."""

from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

from tournament.domain import events
from tournament.domain.draw.formats import format_of
from tournament.domain.occasion import Occasion
from tournament.domain.rules import Rules

Status = Literal["open", "running", "finished", "cancelled"]

_OUTLAST_A_DRAW = (
    *("name", "chosen_rules", "details", "occasion", "prizes", "categories"),
    *("apart", "qualifying", "origins"),
)


class Field(NamedTuple):
    name: str | None = None
    chosen_rules: Rules = Rules()
    """As the director last gave them, without what the start filled in."""
    entrants: tuple[int, ...] = ()
    """In order of entry."""
    details: Mapping[int, str] = {}
    """By entrant, the digest of their details. An entry made by release 0.1 begins with none."""
    occasion: Occasion = Occasion()
    prizes: events.PrizesSet = events.PrizesSet()
    categories: tuple[str, ...] = ()
    """As last noted. In a festival, it is the festival's log that says."""
    qualifying: events.Qualifying = events.Qualifying()
    origins: Mapping[int, events.Origin] = {}
    """By entrant. One who has withdrawn holds their place until it is given to another."""
    checked_in: frozenset[int] = frozenset()
    left_out: tuple[int, ...] = ()
    """Entered, but not there for the draw. They are not among the `entrants` until they come."""
    seeds: tuple[int, ...] = ()
    """Best first, late entrants last. Empty until the start."""
    withdrawn: frozenset[int] = frozenset()
    """Everyone who plays no more, the disqualified too."""
    disqualified: frozenset[int] = frozenset()
    withdrew_first: frozenset[int] = frozenset()
    """Those of the disqualified who had already withdrawn."""
    moved: frozenset[int] = frozenset()
    """Those of the withdrawn who now belong to another section. Their results stay here."""
    on_a_break: frozenset[int] = frozenset()
    apart: frozenset[frozenset[int]] = frozenset()
    """The pairs who are not to meet."""
    adjustments: tuple[events.PointsAdjusted, ...] = ()
    decisions: tuple[events.TieDecided, ...] = ()
    lapsed: tuple[events.TieDecided, ...] = ()
    """Decisions whose tie a ruling has changed. They hold again if it comes back."""
    groups: tuple[tuple[int, ...], ...] = ()
    rounds: tuple[events.RoundPaired, ...] = ()
    cut: events.CutDrawn | None = None
    finished_early: bool = False
    cancelled: bool = False
    cancelled_by: events.Cause | None = None
    ranks_everyone: bool = False

    @property
    def started(self) -> bool:
        return bool(self.seeds)

    @property
    def expected(self) -> tuple[int, ...]:
        """Everyone with an entry, whether or not they came."""
        return self.entrants + self.left_out

    @property
    def belonging(self) -> tuple[int, ...]:
        """The `expected`, less those who have been moved."""
        return _without(self.expected, self.moved)

    @property
    def active(self) -> list[int]:
        return [entrant for entrant in self.seeds if entrant not in self.withdrawn]

    def heat_of(self, entrant: int) -> str | None:
        origin = self.origins.get(entrant)
        return origin.entry.heat if origin else None

    def knockout_seed(self, entrant: int) -> int:
        return (self.cut.seeds if self.cut else self.seeds).index(entrant) + 1

    def left_to_draw(self, rules: Rules) -> Literal["matches", "round", "cut"] | None:
        if self.finished_early:
            return None
        if format_of(rules).pairs_from_a_line:
            return "matches"
        if len(self.rounds) < format_of(rules).rounds_to_pair(rules):
            return "round"
        return "cut" if rules.top_cut and not self.cut else None

    def status(self, rules: Rules, open_matches: bool) -> Status:
        if self.cancelled:
            return "cancelled"
        if not self.started:
            return "open"
        return "running" if open_matches or self.left_to_draw(rules) else "finished"

    def without_decisions_on(self, players: tuple[int, ...], in_league: bool) -> "Field":
        def others(decisions: tuple[events.TieDecided, ...]) -> tuple[events.TieDecided, ...]:
            apart = set(players).isdisjoint
            return tuple(d for d in decisions if d.in_league != in_league or apart(d.order))

        return self._replace(decisions=others(self.decisions), lapsed=others(self.lapsed))


def evolve(field: Field, event: events.Event) -> Field:
    match event:
        case events.PlayersSeeded():
            return field._replace(seeds=event.seeds)
        case events.TournamentStarted():
            return field._replace(ranks_everyone=event.ranks_everyone)
        case events.GroupsDrawn():
            return field._replace(groups=event.groups)
        case events.DrawUndone():
            staying = _without(field.expected, field.withdrawn)
            here = field.checked_in - field.withdrawn
            kept = {name: getattr(field, name) for name in _OUTLAST_A_DRAW}
            return Field(entrants=staying, checked_in=here, **kept)
        case events.RoundPaired():
            return field._replace(rounds=(*field.rounds[: event.round - 1], event))
        case events.RoundUndone():
            return field._replace(rounds=field.rounds[:-1])
        case events.CutDrawn():
            return field._replace(cut=event)
        case events.CutUndone():
            return field._replace(cut=None)
        case events.TournamentFinished():
            return field._replace(finished_early=True)
        case events.TournamentCancelled():
            return field._replace(cancelled=True, cancelled_by=event.cause)
        case events.TournamentReopened() if field.cancelled:
            return field._replace(cancelled=False, cancelled_by=None)
        case events.TournamentReopened():
            return field._replace(finished_early=False)
    for part in _evolve_settings, _evolve_entries, _evolve_pairing, _evolve_rulings:
        field = part(field, event)
    return field


def _evolve_settings(field: Field, event: events.Event) -> Field:
    match event:
        case events.TournamentCreated() | events.TournamentAmended():
            return field._replace(name=event.name, chosen_rules=event.rules)
        case events.OccasionSet():
            return field._replace(occasion=event.occasion)
        case events.PrizesSet():
            return field._replace(prizes=event)
        case events.CategoriesNoted():
            return field._replace(categories=event.categories)
        case events.QualifyingSet():
            return field._replace(qualifying=event.qualifying)
        case events.PlayersQualified():
            origins = dict(zip(event.entrants, event.origins, strict=True))
            return field._replace(origins={**field.origins, **origins})
        case events.QualificationLapsed():
            staying = _without(tuple(field.origins), set(event.entrants))
            return field._replace(origins={entrant: field.origins[entrant] for entrant in staying})
    return field


def _evolve_entries(field: Field, event: events.Event) -> Field:
    if isinstance(event, events.PlayersEntered | events.EntriesEdited):
        details = dict(zip(event.entrants, event.details, strict=False))
        field = field._replace(details={**field.details, **details})
    match event:
        case events.PlayersEntered():
            seeds = field.seeds + event.entrants if field.started else ()
            left_out = _without(field.left_out, set(event.entrants))
            return field._replace(
                entrants=field.entrants + event.entrants, seeds=seeds, left_out=left_out
            )
        case events.PlayersCheckedIn():
            return field._replace(checked_in=field.checked_in.union(event.entrants))
        case events.CheckInUndone():
            return field._replace(checked_in=field.checked_in.difference(event.entrants))
        case events.PlayersLeftOut():
            entrants = _without(field.entrants, set(event.entrants))
            return field._replace(entrants=entrants, left_out=event.entrants)
        case events.PlayerWithdrew() if event.entrant in field.left_out:
            return field._replace(left_out=_without(field.left_out, {event.entrant}))
        case events.PlayerWithdrew() if field.started:
            return field._replace(withdrawn=field.withdrawn | {event.entrant})
        case events.PlayerWithdrew():
            gone = {event.entrant}
            return field._replace(
                entrants=_without(field.entrants, gone), checked_in=field.checked_in - gone
            )
        case events.PlayerMoved():
            gone = {event.entrant}
            return field._replace(moved=field.moved | gone, checked_in=field.checked_in - gone)
        case events.PlayerReturned():
            back = {event.entrant}
            return field._replace(withdrawn=field.withdrawn - back, moved=field.moved - back)
    return field


def _evolve_pairing(field: Field, event: events.Event) -> Field:
    match event:
        case events.BreakTaken():
            return field._replace(on_a_break=field.on_a_break | {event.entrant})
        case events.BreakEnded() | events.PlayerWithdrew() | events.PlayerDisqualified():
            return field._replace(on_a_break=field.on_a_break - {event.entrant})
        case events.PlayersKeptApart():
            pair = {frozenset(event.pair)}
            return field._replace(apart=field.apart | pair if event.apart else field.apart - pair)
    return field


def _evolve_rulings(field: Field, event: events.Event) -> Field:
    match event:
        case events.PlayerDisqualified():
            player = {event.entrant}
            return field._replace(
                withdrawn=field.withdrawn | player,
                disqualified=field.disqualified | player,
                withdrew_first=field.withdrew_first | (field.withdrawn & player),
            )
        case events.PlayerReinstated():
            player = {event.entrant}
            return field._replace(
                withdrawn=field.withdrawn - (player - field.withdrew_first),
                disqualified=field.disqualified - player,
                withdrew_first=field.withdrew_first - player,
                moved=field.moved - (player - field.withdrew_first),
            )
        case events.PointsAdjusted():
            return field._replace(adjustments=(*field.adjustments, event))
        case events.TieDecided():
            rest = field.without_decisions_on(event.order, event.in_league)
            return rest._replace(decisions=(*rest.decisions, event))
        case events.DecisionLapsed():
            rest = field.without_decisions_on(event.order, event.in_league)
            gone = (each for each in field.decisions if each not in rest.decisions)
            return rest._replace(lapsed=(*rest.lapsed, *gone)) if event.cause == "ruling" else rest
    return field


def _without(entrants: tuple[int, ...], gone: Container[int]) -> tuple[int, ...]:
    return tuple(entrant for entrant in entrants if entrant not in gone)
