"""Typer's completion, mended where it would split a name or leave one unquoted.

The scripts that it installs are its own.
"""

import os
import re
import shlex
from typing import NoReturn

from typer import BadParameter, _completion_shared
from typer._click.shell_completion import CompletionItem, add_completion_class, split_arg_string
from typer._completion_classes import BashComplete, FishComplete, PowerShellComplete, ZshComplete

_SPECIAL = re.compile(r"[^\w@%+=:,./\x80-\U0010ffff-]")
_ANY_CASE = "'m:{a-zA-Z}={A-Za-z}'"


def mend() -> None:
    for shell in _Bash, _Zsh, _Fish, _PowerShell:
        add_completion_class(shell, shell.name)
    add_completion_class(_PowerShell, "pwsh")
    _completion_shared.install_powershell = _leave_the_policy_alone


def _leave_the_policy_alone(*, prog_name: str, complete_var: str, shell: str) -> NoReturn:
    """Typer's installer would let PowerShell run any script at all, and say nothing of it."""
    raise BadParameter(f"In PowerShell, run: {prog_name} --show-completion | Add-Content $PROFILE")


def _split(line: str) -> tuple[list[str], str]:
    """The finished words, and the last. A space after a backslash or within quotes ends none."""
    _, *words, last = split_arg_string(f"{line}\0")
    return words, last.removesuffix("\0")


def _flag_in(typed: str) -> str:
    """`--bye=` of `--bye=Ad`."""
    found = re.match("-[^=]*=", typed)
    return found[0] if found else ""


def _note(item: CompletionItem) -> str:
    return " ".join((item.help or "").split())


def _escaped(word: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", word)


def _up_to_the_cursor() -> list[str]:
    """Bash's words, still quoted."""
    words, at = os.environ["COMP_WORDS"].split("\n"), int(os.environ["COMP_CWORD"])
    return [*words, ""][: at + 1]


class _Bash(BashComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        # Bash makes several words of `--db=club.db`, and of a URL.
        line = re.sub(" ([=:]+)(?: |$)", r"\1", " ".join(_up_to_the_cursor()))
        return _split(re.sub(r"(://\S*) @ ?", r"\1@", line))

    def format_completion(self, item: CompletionItem) -> str:
        word: str = item.value
        match quote := _up_to_the_cursor()[-1][:1]:
            case "'":
                word = word.replace("'", r"'\''")
            case '"':
                word = re.sub(r'["$`\\]', r"\\\g<0>", word).replace("!", '"\\!"')
            case _:
                return _escaped(word)
        # Bash closes a quotation that has been opened, unless the word seems to have done so.
        return word + quote if word.endswith(quote) else word


class _Zsh(ZshComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        return _split(os.environ["_TYPER_COMPLETE_ARGS"])

    def format_completion(self, item: CompletionItem) -> str:
        word = re.sub(r"[:\\]", r"\\\g<0>", item.value)
        return shlex.quote(f"{word}:{_note(item)}" if item.help else word)

    def complete(self) -> str:
        """Zsh evaluates this. With -V it keeps our order."""
        words, typed = self.get_completion_args()
        offers = " ".join(map(self.format_completion, self.get_completions(words, typed)))
        described = f"local -a offers; offers=({offers}); _describe -V value offers -M {_ANY_CASE}"
        return ("compset -P 1 '*='; " if _flag_in(typed) else "") + (
            described if offers else "_files"
        )


class _Fish(FishComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        return _split(os.environ["_TYPER_COMPLETE_ARGS"])

    def format_completion(self, item: CompletionItem) -> str:
        """Fish wants the whole of `--bye=Ada`. A club's name is not markup."""
        _, typed = self.get_completion_args()
        return f"{_flag_in(typed)}{item.value}\t{_note(item)}".rstrip()


class _PowerShell(PowerShellComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        words, typed = super().get_completion_args()
        return words, typed.strip("'\"")

    def format_completion(self, item: CompletionItem) -> str:
        word = item.value
        if re.search(r"[^\w./-]", word):
            word = "'{}'".format(re.sub("['‘’]", r"\g<0>\g<0>", word))
        return f"{word}:::{_note(item) or ' '}"
