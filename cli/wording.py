"""The terminal as a reader: its language, and its names for use cases and their inputs."""

import os
import re
import shlex
from functools import cache

from tournament.domain.errors import BadInput
from tournament.domain.text import valid_language
from tournament.messages import Message, Pointer, Reader
from tournament.messages.language import LANGUAGES, SOURCE
from tournament.messages.reader import Fields

from .commands import load

COMMANDS = {
    "players.add": "player add",
    "players.merge": "player merge KEEP OTHER",
    "players.erase": "player erase",
    "players.public_names": "player public-names {slug}",
    "players.surnames_first": "player public-names {slug} --surnames-first",
    "players.ladder": "player ladder",
    "presets.show": "rules show classic",
    "rosters.review": "player review FILE",
    "rosters.register": "player import",
    "rosters.enter": "tournament enter {slug} --file FILE",
    "tournaments.enter": "tournament enter {slug} NAME...",
    "tournaments.check_in": "tournament check-in {slug} NAME...",
    "tournaments.roll": "tournament check-in {slug}",
    "festivals.enter": "festival enter {slug} NAME...",
    "rosters.enter_festival": "festival enter {slug} --file FILE",
    "festivals.check_in": "festival check-in {slug} NAME...",
    "festivals.standings": "festival standings {slug}",
    "festivals.explain": "festival standings {slug} --explain CLUB",
    "seasons.standings": "season standings {slug}",
    "seasons.explain": "season standings {slug} --explain NAME",
    "clubs.standings": "standings {slug} --clubs",
    "clubs.explain": "standings {slug} --clubs --explain CLUB",
    "rounds.start": "tournament start {slug}",
    "rounds.next": "round next {slug}",
    "rounds.repair": "round repair {slug}",
    "matches.show": "match show {match}",
    "moves.code": "move code {match}",
    "moves.guess": "move guess {match}",
    "moves.line": "record {match}",
    "moves.correct": "move correct",
    "clocks.show": "match clock {match}",
    "clocks.pause": "match clock {match} --pause",
    "clocks.resume": "match clock {match} --resume",
    "clocks.give": "match clock {match} --give SECONDS",
    "clocks.accept_late_move": "move late {match} --accept",
    "clocks.refuse_late_move": "move late {match} --refuse",
    "clocks.pause_festival": "match clock {slug} --pause",
    "clocks.resume_festival": "match clock {slug} --resume",
    "clocks.pause_hall": "match clock {slug} --pause",
    "clocks.resume_hall": "match clock {slug} --resume",
    "sheets.import_": "sheet import",
    "archives.import_": "tournament import",
    "reports.standings": "standings {slug}",
    "reports.explain": "standings {slug} --explain NAME",
    "reports.bracket": "bracket {slug}",
    "history.replay": "replay {match}",
    "history.log": "log {slug}",
    "reviews.review": "review {match}",
    "reviews.stats": "stats {slug}",
    "exports.standings": "standings {slug} -o FILE",
    "exports.club_standings": "standings {slug} --clubs -o FILE",
    "exports.festival_standings": "festival standings {slug} -o FILE",
    "exports.season_standings": "season standings {slug} -o FILE",
    "exports.bracket": "bracket {slug} -o FILE",
    "exports.replay": "replay {match} -o FILE",
    "exports.ladder": "player ladder -o FILE",
    "prizes.show": "prizes {slug}",
    "exports.prizes": "prizes {slug} -o FILE",
    "exports.certificates": "certificates {slug} -o FILE",
    "exports.report": "report {slug} -o FILE",
    "exports.check_in": "tournament check-in {slug} -o FILE",
    "exports.round_sheets": "sheet print {slug}",
    "exports.score_sheet": "sheet export {slug}",
    "exports.site": "publish {slug} -o FOLDER",
    "exports.archive": "tournament export",
    "exports.template": "tournament export {slug} --template",
    "finals.qualifiers": "tournament qualifiers {slug}",
    "exports.qualifiers": "tournament qualifiers {slug} -o FILE",
    "tokens.create": "token create",
    "tokens.website": "token website {slug} ADDRESS",
    "tokens.all": "token list",
    "tokens.spectator_link": "token spectator",
    "tokens.replace_spectator_link": "token spectator --replace",
    "tokens.deal": "token cards {slug}",
    "tokens.poster": "token poster -o FILE",
    "address.show": "token address",
    "address.choose": "token address URL",
    "backups.all": "db backups",
    "backups.download": "db backups NAME -o FILE",
    "database.upgrade": "db upgrade",
    "database.rebuild": "db rebuild",
    "database.verify": "db verify",
    "database.backup": "db backup",
    "database.restore": "db restore FILE",
    "database.scrub": "db scrub",
}
"""By use case, what a hint tells the reader to type. `Group.offer` adds its own."""

_FLAGS = {
    "cancelled_too": "all",
    "categories": "category",
    "clubs": "club",
    "database": "db",
    "everyone": "all",
    "half_byes": "half-bye",
    "heads": "head",
    "heats": "from",
    "open_only": "open",
    "pairs": "pair",
    "sections": "section",
    "tournaments": "tournament",
}
"""Any other input's flag is its name with hyphens."""


class TerminalReader(Reader):
    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        flag = _flag(pointer)
        if pointer.use_case is None:
            return flag
        load(until=lambda: pointer.use_case in COMMANDS)
        line = COMMANDS[pointer.use_case].format(
            slug=fields.get("slug", "SLUG"), match=fields.get("match", "MATCH")
        )
        return f"`{line} {flag}`" if flag else f"`{line}`"


def _flag(pointer: Pointer) -> str | None:
    _, field, value = pointer
    if field is None:
        return None
    name = _FLAGS.get(field, field.replace("_", "-"))
    if value is False:
        return f"--no-{name}"
    return f"--{name}" if value is None or value is True else f"--{name} {_as_typed(str(value))}"


def _as_typed(value: str) -> str:
    """Double quotation marks work in every shell, unless that would expand what they hold."""
    if re.fullmatch(r"[\w@=,./:-]+", value):
        return value
    return shlex.quote(value) if re.search(r'[$`"!\\]', value) else f'"{value}"'


def reader(lang: str | None = None) -> TerminalReader:
    """In `lang`, or else in MASTERMIND_LANG, which is refused if it is bad in either case."""
    return _reader(lang, os.environ.get("MASTERMIND_LANG") or SOURCE)


@cache
def _reader(lang: str | None, from_environment: str) -> TerminalReader:
    try:
        usual = valid_language(from_environment)
    except BadInput:
        raise BadInput(
            "bad-language",
            "MASTERMIND_LANG is '{lang}', but the languages are {known}.",
            lang=from_environment,
            known=[*LANGUAGES],
        ) from None
    return TerminalReader(valid_language(lang) if lang else usual)


def t(text: str, /, **fields: object) -> str:
    return reader().say(Message(text, **fields))


def worded(told: object) -> str:
    """A message, a term or a number."""
    return reader().say(told)


def digits(text: str) -> str:
    """A time, a date or a formatted number, in the reader's digits."""
    return reader().language.numerals(text)
