"""The commands, from their help, and the table of settings."""

import re

import typer
from tournament_cli.help import usage
from tournament_cli.main import app

from tournament.domain.settings import SETTINGS, described


def commands():
    sections = _sections(typer.main.get_command(app), "mastermind")
    return "# Commands\n\n`make reference` writes this page from the help.\n\n" + "\n".join(
        sections
    )


def _sections(command, name):
    options = [p for p in command.params if p.param_type_name == "option" and not p.hidden]
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    line = " ".join([name, *map(usage, arguments)])
    text, _, example = command.help.partition("Example: ")
    yield f"{'##' if name.count(' ') < 2 else '###'} `{line}`\n\n{text.strip()}\n"
    if example:
        yield f"```sh\n{example.strip()}\n```\n"
    if rows := [_row(p) for p in arguments + options]:
        yield "\n".join(["| Takes | Meaning |", "| --- | --- |", *rows, ""])
    for child in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from _sections(command.commands[child], f"{name} {child}")


def _row(parameter):
    if parameter.param_type_name == "argument":
        written = parameter.metavar
    else:
        flags = ", ".join(parameter.opts + parameter.secondary_opts)
        value = "" if parameter.is_flag else parameter.metavar
        written = f"{flags} {value}".strip()
    required = " Required." if parameter.required and parameter.param_type_name == "option" else ""
    cells = f"`{written}`", f"{parameter.help or ''}{required}"
    return "| {} | {} |".format(*(cell.replace("|", "\\|") for cell in cells))


def rules(page):
    rows = (f"| `{key}` | {described(key)} |\n" for key in SETTINGS)
    table = "| Setting | Meaning |\n| --- | --- |\n" + "".join(rows)
    return re.sub(r"\| Setting \|.*\n(\|.*\n)+", lambda _: table, page)
