"""What the Tab key offers for a parameter, which is known by its metavar."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from typer._click.shell_completion import CompletionItem

from tournament import Desk, Refusal
from tournament.domain.draw.formats import FORMATS
from tournament.domain.people import labels
from tournament.domain.play.match import OPEN, PLAYABLE
from tournament.domain.text import fold
from tournament.messages.language import LANGUAGES

from .context import Options

Offers = dict[str, str | None]
"""Each word, with what a shell may show beside it."""
Completer = Callable[[Desk, Any, str], Offers]


def attach(ctx: Any) -> None:
    line = ctx.command_path.partition(" ")[2]
    for each in ctx.command.params:
        if completer := _completer(line, each):
            each.shell_complete = partial(_complete, completer)


def _completer(line: str, parameter: Any) -> Completer | None:
    metavar = (parameter.metavar or "").split(" ")[0].strip("[].")
    if parameter.param_type_name == "option":
        if parameter.name == "lang":
            return partial(_one_of, LANGUAGES)
        if parameter.name == "format" and line.endswith(("create", "amend", "sections", "demo")):
            return partial(_one_of, FORMATS)
        if "--qualify" in parameter.opts:  # They are not in the final yet.
            return _registered
        # There a NAME is an encoding's or a worksheet's, and `--slug` is a new one.
        return None if metavar == "NAME" or parameter.name == "slug" else _USUAL.get(metavar)
    for words in line, line.split()[-1]:
        if (words, metavar) in _UNUSUAL:
            return _UNUSUAL[words, metavar]
    if metavar == "SLUG" and (group := line.split()[0]) in ("tournament", "festival", "season"):
        return _USUAL[group.upper()]
    return _USUAL.get(metavar)


def _complete(completer: Completer, ctx: Any, typed: str) -> list[CompletionItem]:
    db = ctx.find_root().params["db"]  # As typed: the shell has not expanded it yet.
    try:
        with Desk(Options(db and os.path.expandvars(db), None).database) as desk, desk.as_it_is():
            offers = completer(desk, ctx, typed)
    except Refusal:  # The command itself will say what is wrong.
        return []
    return [CompletionItem(word, help=note) for word, note in offers.items()]


def _begins(word: str, typed: str) -> bool:
    # Folding drops a last space, which tells `Sara ` from `Sarah`.
    return fold(word).startswith(fold(f"{typed}.")[:-1])


def _slugs(kinds: tuple[str, ...], desk: Desk, _: Any, typed: str) -> Offers:
    held = desk.database.info()
    logs = (log for log in (*held.tournaments, *held.series) if log.kind in kinds)
    return {log.tournament: None for log in logs if _begins(log.tournament, typed)}


_tournaments = partial(_slugs, ("tournament",))
_events = partial(_slugs, ("tournament", "festival"))


def _matches(first: tuple[str, ...], desk: Desk, ctx: Any, typed: str) -> Offers:
    """Shells sort what they are given, so the `first` come alone until a number is begun."""
    slug, slash, number = typed.partition("/")
    if not slash:
        slugs = list(_tournaments(desk, ctx, typed))
        if first == PLAYABLE:
            running = desk.lists.running()
            slugs = [each for each in slugs if each in running] or slugs
        if len(slugs) != 1:
            return {f"{each}/": None for each in slugs}
        [slug] = slugs
    every = [each for each in desk.matches.all(slug) if _begins(str(each.number), number)]
    likely = [each for each in every if each.status in first]
    offered = likely if likely and not number else every
    offered.sort(key=lambda each: (each.status not in first, each.status not in OPEN))
    return {each.match: " – ".join(name or "?" for name in each.players) for each in offered}


_open_matches = partial(_matches, PLAYABLE)
_played_matches = partial(_matches, ("finished",))
_begun_matches = partial(_matches, ("playing", "finished"))


def _event_or_match(desk: Desk, ctx: Any, typed: str) -> Offers:
    return (_open_matches if "/" in typed else _events)(desk, ctx, typed)


def _one_of(words: Iterable[str], _: Desk, __: Any, typed: str) -> Offers:
    return {word: None for word in words if _begins(word, typed)}


def _registered(desk: Desk, ctx: Any, typed: str) -> Offers:
    everybody = {each: each for each in desk.players.all()}
    return _named({label: each.club for each, label in labels(everybody).items()}, ctx, typed)


def _scorers(desk: Desk, ctx: Any, typed: str) -> Offers:
    return {f"{name}=": club for name, club in _players(desk, ctx, typed).items()}


def _players(desk: Desk, ctx: Any, typed: str) -> Offers:
    """Those of the match or the event that has been typed, or else everybody."""
    given = (ctx.params[each.name] for each in ctx.command.params if each.metavar in _PLACES)
    where = next((each for each in given if each and isinstance(each, str)), None)
    if where is None or ctx.parent.info_name == "season":
        return _registered(desk, ctx, typed)
    if "/" in where:
        seated = desk.matches.show(where).players
        return _named(dict.fromkeys(filter(None, seated)), ctx, typed)
    entrants = (
        entrant
        for section in desk.tournaments.roll(where).sections or [where]
        for entrant in desk.tournaments.show(section).entrants
    )
    return _named({each.label: each.club for each in entrants}, ctx, typed)


def _named(people: Offers, ctx: Any, typed: str) -> Offers:
    """Nobody is offered for a list that has them already."""
    lists = (each for each in ctx.params.values() if isinstance(each, list | tuple))
    listed = {fold(name) for names in lists for name in names if isinstance(name, str)}
    return {
        name: club
        for name, club in people.items()
        if _begins(name, typed) and fold(name) not in listed
    }


_PLACES = "SLUG", "FESTIVAL", "FINAL", "MATCH", "SLUG_OR_MATCH"

_USUAL: dict[str, Completer] = {
    "SLUG": _events,
    "FINAL": _events,
    "TOURNAMENT": _tournaments,
    "SECTION": _tournaments,
    "FESTIVAL": partial(_slugs, ("festival",)),
    "SEASON": partial(_slugs, ("season",)),
    "MATCH": _open_matches,
    "GAME": _begun_matches,
    "GAME_OR_MATCH": _begun_matches,
    "SLUG_OR_MATCH": _event_or_match,
    **dict.fromkeys(["NAME", "PLAYER", "PLAYER_OR_CLUB"], _players),
    "NAME=SCORE": _scorers,
    **dict.fromkeys(["KEEP", "OTHER"], _registered),
}
_UNUSUAL: dict[tuple[str, str], Completer | None] = {
    **{("create", metavar): None for metavar in ("SLUG", "FESTIVAL", "SEASON")},
    **{(line, "NAME"): None for line in ("player add", "enter-new", "db backups")},
    ("enter", "NAME"): _registered,
    ("match correct", "MATCH"): _played_matches,
    ("match take-back", "MATCH"): _played_matches,
    ("match reset", "MATCH"): _begun_matches,
}
"""By a command, or its last word, and an argument's metavar. None is for something new."""
