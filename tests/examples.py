"""Running the manual's `console` examples, so that each one can fail.

An example that shows output must print it. One that shows none must do what it says: everything
typed on its line has to turn up in the new events, the register or the file that it wrote. Where
that cannot be seen, as with a command that only reads, the example fails until it shows output.
"""

import re
from collections import defaultdict
from pathlib import Path
from textwrap import dedent

import typer
from tournament_cli.main import app

from tests.files.workbooks import worksheets
from tests.programs import words
from tests.render import markup
from tournament import Desk

ROOT = Path(__file__).parents[1]
COMMANDS = typer.main.get_command(app)
# A paper bears the name of the command that wrote it, except for these.
PAPERS = {"sheet print": ["pairings", "signature"]}


def blocks(page, language):
    text = (ROOT / page).read_text("utf-8")
    return [dedent(b) for b in re.findall(rf"``` *{language}\b[^\n]*\n(.*?) *```", text, re.DOTALL)]


def examples(block):
    """Each command line, and the output shown under it."""
    before, *steps = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, f"No command prints this: {before}"
    for step in steps:
        line, _, shown = step.partition("\n")
        assert line.startswith("mastermind "), f"Only mastermind can be run: {line}"
        yield line.removeprefix("mastermind "), shown.rstrip()


def check(line, shown, cli, desk):
    """Run one example in the current folder, on the database that `cli` and `desk` share."""
    if shown:
        printed = cli(line).stdout
        # Whole words, or "3 players" would pass for "13 players", and "5" for "5.75".
        found = re.search(rf"(?<!\w)(?<!\d\.){re.escape(shown)}(?!\w|\.\d)", printed)
        assert found, f"`{line}` does not print what is shown:\n{shown}\n\nIt prints:\n{printed}"
        for name in dict(_parsed(line)[1]).get("--output", ()):
            assert Path(name).exists(), f"`{line}` does not write {name}."
        return
    logs, register, files = _logs(desk), _register(desk), _files()
    printed = cli(line).stdout
    records = [*_new_events(logs, _logs(desk)), *_new_details(register, _register(desk))]
    written = {name for name, stamp in _files().items() if files.get(name) != stamp}
    faults = list(_faults(line, records, written, desk))
    assert not faults, (
        f"`{line}` shows no output, and {', and '.join(faults)}. "
        f"If it works, show the telling part of this:\n{printed}"
    )


def _faults(line, records, written, desk):
    command, typed = _parsed(line)
    if not records and not written:
        yield "changes nothing"
        return
    verb = command[-1]
    if not written and not any(_says(record["type"], verb) for record in records):
        yield f"stores nothing of the kind '{verb}'"
    logs = _logs(desk)
    slug = next((values[0] for _, values in typed if values[0] in logs), None)
    changed = {record.get("log") for record in records}
    for option, values in typed:
        if values[0] in written:
            for lacking in _lacking(Path(values[0]), command, slug, desk):
                yield f"{values[0]} lacks {lacking}"
        elif values == [slug] and not option:
            if slug not in changed and not written:
                yield f"the log of {slug} is as it was"
        elif not _is_stored(option, values, records):
            yield f"leaves no trace of {' '.join(filter(None, [option, *values]))}"


def _parsed(line):
    """The command's words, and the values typed for each option, or for an argument under None."""
    command, path, rest = COMMANDS, [], words(line)
    while hasattr(command, "commands"):
        path.append(rest.pop(0))
        command = command.commands[path[-1]]
    given, _, _ = command.make_parser(command.context_class(command)).parse_args(rest)
    return path, [
        (max(p.opts, key=len) if p.param_type_name == "option" else None, values)
        for p in command.params
        if (values := [value for _, value in _leaves(given.get(p.name))])
    ]


def _says(text, word):
    """`PlayersCheckedIn` says "check-in"."""
    return all(part in text.lower() for part in word.split("-"))


# What was stored


def _logs(desk):
    groups = desk.tournaments, desk.festivals, desk.seasons
    listed = [each for group in groups for each in group.all(cancelled_too=True)]
    return {each.slug: desk.history.log(each.slug, reveal=True) for each in listed}


def _register(desk):
    return {player.id: player for player in desk.players.all()}


def _new_events(before, after):
    for slug, log in after.items():
        for event in log[len(before.get(slug, ())) :]:
            yield {"type": event.type, "log": slug, "match": event.match, "data": event.data}


def _new_details(before, after):
    """The register has no log, so its changes are put as if it had."""
    for key, player in after.items():
        if player != before.get(key):
            yield {"type": "PlayerEdited" if key in before else "PlayerAdded", "data": vars(player)}


def _leaves(value, field=None):
    """Each plain value as it would be typed, with the name of the field that holds it."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, key)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _leaves(each, field)
    elif value is not None:
        yield field, f"{value:g}" if isinstance(value, float) else str(value)


def _is_stored(option, values, records):
    """One field holds just these values, in this order. For an option, the field of its name."""
    fields = defaultdict(dict)
    for field, value in _leaves(records):
        fields[field][value] = None
    if option:
        name = option.lstrip("-").replace("-", "_")
        fields = {field: fields[field] for field in (name, f"{name}s", re.sub("y$", "ies", name))}
    return ",".join(values) in {",".join(held) for held in fields.values()}


# What was written


def _files():
    return {path.name: path.stat().st_mtime_ns for path in Path().iterdir()}


def _lacking(path, command, slug, desk):
    """What the file should hold, and does not."""
    logs = _logs(desk)
    if path.suffix == ".db":
        with Desk(path) as copy:
            same = (_logs(copy), _register(copy)) == (logs, _register(desk))
        return [] if same else ["some of the database"]
    parts = [event.data["tournament"] for event in logs[slug] if event.type == "TournamentAdded"]
    events = [event for each in (slug, *parts) for event in logs[each]]
    if path.suffix == ".jsonl":
        text = path.read_text("utf-8")
        return [] if all(event.hash in text for event in events) else ["some of the events"]
    title = [name for field, name in _leaves([e.data for e in logs[slug]]) if field == "name"]
    players = _named(events, "PlayersSeeded", "seeds") or _named(
        events, "PlayersEntered", "entrants"
    )
    text = _text(path)
    if path.is_dir():  # A site, which shortens surnames.
        players = [name.split()[0] for name in players]
    kind = [] if path.is_dir() else PAPERS.get(" ".join(command), command[-1:])
    return [each for each in (*kind, *title[-1:], *players) if each.lower() not in text.lower()]


def _named(events, kind, field):
    return [name for event in events if event.type == kind for name in event.data[field]]


def _text(path):
    if path.is_dir():
        return " ".join(map(_text, path.rglob("*.html")))
    if path.suffix == ".xlsx":
        return " ".join(cell for _, cell in _leaves(list(worksheets(path.read_bytes()).items())))
    text = path.read_text("utf-8")
    if path.suffix == ".html":
        return markup.text(markup.parsed(re.sub(r"(?s)<(style|script).*?</\1>", "", text)))
    return text
