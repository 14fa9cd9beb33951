"""The tournament outside its matches: who is in it, and how far the draw has come."""

from typing import Literal, NamedTuple

from tournament.domain import events
from tournament.domain.rules import Rules

Status = Literal["open", "running", "finished"]


class Field(NamedTuple):
    name: str | None = None
    chosen_rules: Rules = Rules()
    """As the director last gave them, without what the start filled in."""
    entrants: tuple[int, ...] = ()
    """In order of entry."""
    seeds: tuple[int, ...] = ()
    """Best first, late entrants last. Empty until the start."""
    withdrawn: frozenset[int] = frozenset()
    groups: tuple[tuple[int, ...], ...] = ()
    rounds: tuple[events.RoundPaired, ...] = ()
    cut: events.CutDrawn | None = None
    finished_early: bool = False

    @property
    def started(self) -> bool:
        return bool(self.seeds)

    @property
    def active(self) -> list[int]:
        return [entrant for entrant in self.seeds if entrant not in self.withdrawn]

    def knockout_seed(self, entrant: int) -> int:
        return (self.cut.seeds if self.cut else self.seeds).index(entrant) + 1

    def left_to_draw(self, rules: Rules) -> Literal["round", "cut"] | None:
        if self.finished_early:
            return None
        if len(self.rounds) < (rules.rounds or 0):
            return "round"
        return "cut" if rules.top_cut and not self.cut else None

    def status(self, rules: Rules, open_matches: bool) -> Status:
        if not self.started:
            return "open"
        return "running" if open_matches or self.left_to_draw(rules) else "finished"


def evolve(field: Field, event: events.Event) -> Field:
    match event:
        case events.TournamentCreated() | events.TournamentAmended():
            return field._replace(name=event.name, chosen_rules=event.rules)
        case events.PlayersEntered():
            seeds = field.seeds + event.entrants if field.started else ()
            return field._replace(entrants=field.entrants + event.entrants, seeds=seeds)
        case events.PlayerWithdrew() if field.started:
            return field._replace(withdrawn=field.withdrawn | {event.entrant})
        case events.PlayerWithdrew():
            return field._replace(entrants=tuple(e for e in field.entrants if e != event.entrant))
        case events.PlayerReturned():
            return field._replace(withdrawn=field.withdrawn - {event.entrant})
        case events.PlayersSeeded():
            return field._replace(seeds=event.seeds)
        case events.GroupsDrawn():
            return field._replace(groups=event.groups)
        case events.DrawUndone():
            staying = tuple(e for e in field.entrants if e not in field.withdrawn)
            return Field(field.name, field.chosen_rules, staying)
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
    return field
