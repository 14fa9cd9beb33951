"""What a newcomer tries, and the way that exists. Read only once a command line has failed."""

import re
from collections.abc import Iterator
from typing import Any

from tournament.domain.draw.formats import FORMATS
from tournament.domain.errors import NotFound, Refusal
from tournament.messages import Hint, Listed, Message, command, hints

from .help import PlainGroup, usage

_REMOVE = "(delete|remove|rm|del|drop)"
_CREATE = "(create|new|add|make|generate|draw|start)"

_WAYS = {
    "export|save|download": Listed(
        [
            Hint("For the results, use {how}.", command("exports.standings")),
            Hint("To take it to another computer, use {how}.", command("exports.archive")),
        ],
        "sentences",
    ),
    "import|load|upload": Listed(
        [
            Hint(
                "For a list of players, use {how}.",
                command("rosters.register"),
                command("rosters.enter"),
            ),
            Hint("For score sheets, use {how}.", command("sheets.import_")),
            Hint("For an archive, use {how}.", command("archives.import_")),
        ],
        "sentences",
    ),
    f"(bracket|match|round) {_CREATE}|{_CREATE} bracket|(round )?pair|draw": (
        Listed(
            [
                Hint("The matches are drawn at the start: use {how}.", command("rounds.start")),
                Hint("For a Swiss's later rounds, use {how}.", command("rounds.next")),
                Hint("To see the draw, use {how}.", command("reports.bracket")),
            ],
            "sentences",
        )
    ),
    f"tournament {_REMOVE}|{_REMOVE} tournament": Listed(
        [
            Hint(
                "A tournament is never deleted. To take it out of the lists, use {how}.",
                command("tournaments.cancel"),
            ),
            Hint("To take a player out, use {how}.", command("tournaments.withdraw")),
        ],
        "sentences",
    ),
    "match (undo|fix|edit|change)": Listed(
        [
            Hint("To take back your own last entry, use {how}.", command("matches.take_back")),
            Hint("To change a result, use {how}.", command("matches.correct")),
            Hint("To take back one move, use {how}.", command("moves.undo")),
        ],
        "sentences",
    ),
    "tournament (add|add-players?|register|join)": hints.ENTER,
    "(?:\\S+ )?print": Message(
        "To print, write a page with -o FILE.html, and open it in a browser.",
        Hint(
            "Use {how}.",
            *map(command, ["exports.standings", "exports.bracket", "exports.round_sheets"]),
        ),
    ),
    "help": Message("For help, put --help after `mastermind` or any of its commands."),
    "version": Message("Try {lines}.", lines="`mastermind --version`"),
}
"""By a pattern for the first words."""

_OUR_WORDS = {
    "delete rm del drop remove": "remove erase cancel",
    "new make add register init setup create": "create add",
    "ls all": "list",
    "view info status get entrants": "show",
    "no-show noshow absent walkover": "forfeit",
    "rename update change set edit": "edit amend",
    "end stop close": "finish",
    "begin": "start",
    "results leaderboard ranking rankings scores table": "standings",
    "score": "result",
    "pairings fixtures games game": "match",
    "student students pupil pupils": "player",
    "web gui ui console server run": "open serve",
    "database": "db",
    "checkin": "check-in",
}
"""Other people's words, and what they may be here."""

_OUR_FLAGS = {f"--{name}": f"--format {name}" for name in FORMATS} | {
    "--knockout": "--format single-elimination",
    "--school": "--club",
    "--age-group": "--category",
    "--title": "--name",
}

_PDF = Message(
    "For a PDF, write an .html file, open it in a browser, and print it or save it as PDF."
)
_WANTS_PDF = re.compile(r"(?:^| )(?:--pdf|pdf|--format=pdf|(?:-o|--output).*\.pdf)(?: |$)")


def for_refusal(ctx: Any, refusal: Refusal) -> Message | None:
    """What to add to it. In `bracket create`, the verb has been taken for a slug."""
    words = _typed(ctx)
    if refusal.code in ("bad-ending", "bad-format"):
        # A score sheet's export has no .html, but `sheet print` has.
        printing = Hint("Use {how}.", command("exports.round_sheets"))
        way = Listed([_PDF, printing if words[:2] == ["sheet", "export"] else None], "sentences")
        return way if _WANTS_PDF.search(" ".join(words)) else None
    if isinstance(refusal, NotFound) and _is_given_a_verb(ctx, words):
        return _way(ctx, words)
    return None


def for_misuse(ctx: Any, error: Any) -> Message | None:
    """What to say in place of Typer's complaint, if there is anything better."""
    words = _typed(ctx)
    if not words:
        return None
    pdf = _PDF if _WANTS_PDF.search(" ".join(words)) else None
    if unknown := _unknown(ctx, words):
        way = _way(ctx, words)
        told = Message("There is no command `{words}`.", way, pdf, words=" ".join(unknown))
        return told if way or pdf else None
    flag = getattr(error, "option_name", None)
    if flag in ("--db", "--actor"):
        return Message(
            "{flag} goes before the command, as in `mastermind {flag} ... {word}`.",
            flag=flag,
            word=error.ctx.command_path.partition(" ")[2],
        )
    if flag == "--pdf":
        return pdf
    ours = {name for each in error.ctx.command.params for name in each.opts} if flag else set()
    if (meant := _OUR_FLAGS.get(flag or "", "")).partition(" ")[0] in ours:
        return Message("Try {lines}.", lines=f"`{meant}`")
    extra = re.fullmatch(r"Got unexpected extra argument\S* \((.*)\)", error.message)
    metavars = " ".join(each.metavar or "" for each in error.ctx.command.params) if extra else ""
    if extra and re.search("NAME|TEXT|KEEP|PLAYER", metavars):
        return Message(
            "“{words}” is more than this command takes. Put a name or a text that has a space in "
            'quotation marks, as in "Sara Karimi".',
            words=extra[1],
        )
    return None


def _typed(ctx: Any) -> list[str]:
    return [word.lower() for word in ctx.meta.get("typed", ())]


def _unknown(ctx: Any, words: list[str]) -> list[str]:
    """The first words, if they are not a command."""
    first, *rest = ctx.meta["typed"]
    found = ctx.command.commands.get(first)
    if found is None:
        return [first]
    if isinstance(found, PlainGroup):
        is_known = not rest or rest[0] in found.commands or rest[0].startswith("-")
        return [] if is_known else [first, rest[0]]
    return [first, rest[0]] if _is_given_a_verb(ctx, words) else []


def _is_given_a_verb(ctx: Any, words: list[str]) -> bool:
    stands_alone = not isinstance(ctx.command.commands.get(words[0]), PlainGroup)
    verbs = f"{_CREATE}|show|view|list|print|export"
    return stands_alone and len(words) > 1 and bool(re.fullmatch(verbs, words[1]))


def _way(ctx: Any, words: list[str]) -> Message | None:
    line = " ".join(words)
    for pattern, way in _WAYS.items():
        if re.match(f"(?:{pattern})(?: |$)", line):
            return way
    lines = [f"`{each}`" for each in _commands_like(ctx, words[:2])]
    return Message("Try {lines}.", lines=Listed(lines, "or")) if lines else None


def _commands_like(ctx: Any, words: list[str]) -> list[str]:
    """Those made of these words, in any order. Failing that, those that have the stray one."""
    meanings = [_meanings(word) for word in words]
    every = dict(_every(ctx.command))
    stray = meanings[-1] if isinstance(ctx.command.commands.get(words[0]), PlainGroup) else None
    stray = stray or meanings[0]
    both = {(a, b) for a in meanings[0] for b in meanings[-1]}
    for found in (
        [path for path in every if path in both or path[::-1] in both],
        [path for path in every if len(path) == 1 and path[0] in stray],
        [path for path in every if path[0] in stray and path[-1] == "list"],
        [path for path in every if path[-1] in stray],
    ):
        if found:
            return [" ".join([*path, *_arguments(every[path])]) for path in found]
    return []


def _meanings(word: str) -> set[str]:
    ours = (ours.split() for theirs, ours in _OUR_WORDS.items() if word in theirs.split())
    return {word, word.removesuffix("s"), word.removesuffix("es"), f"{word}s"}.union(*ours)


def _every(group: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, child in group.commands.items():
        if isinstance(child, PlainGroup):
            yield from _every(child, (*path, name))
        else:
            yield (*path, name), child


def _arguments(found: Any) -> list[str]:
    return [usage(each) for each in found.params if each.param_type_name == "argument"]
