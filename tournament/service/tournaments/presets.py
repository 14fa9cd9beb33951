"""Rule presets, and directors' own rule files."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import webencodings

from tournament.domain.errors import BadInput, NotFound
from tournament.domain.rules import Rules
from tournament.domain.settings import Settings, resolve
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold
from tournament.messages import (
    Label,
    Listed,
    Message,
)
from tournament.service.core.access.declarations import reads
from tournament.service.core.unit_of_work import Session, UseCases

_MAX_BYTES = 100_000

# One for each file in config/.
_DESCRIPTIONS = {
    "bulls-and-cows": Message("4 different digits of 0-9"),
    "classic": Message("4 pegs, 8 colours, 10 guesses"),
    "extended": Message("The classic board with 12 guesses"),
    "olympiad": Message("A 7-round Swiss, after the Mind Sports Olympiad"),
    "original": Message("The first boxes: 6 colours"),
    "super": Message("5 pegs, 8 colours, 12 guesses"),
}


@dataclass(frozen=True)
class PresetView:
    name: str
    description: str
    rules: Rules


class Presets(UseCases):
    @reads()
    def all(self) -> list[PresetView]:
        say = self._session.reader.say
        return [
            PresetView(name, say(_DESCRIPTIONS[name]), self.show(name)) for name in _preset_texts()
        ]

    def show(self, preset: str | Path) -> Rules:
        """The rules that a preset, or a TOML file, gives."""
        return resolve({}, settings_in(preset))

    @reads(name="presets.show")
    def named(self, preset: str) -> Rules:
        """Every setting that a preset gives."""
        return self.show(valid_preset(preset))


def valid_preset(typed: str) -> str:
    if fold(typed) not in _DESCRIPTIONS:
        raise NotFound(
            "unknown-rules",
            "'{name}' is not one of the presets {presets}. {hint}",
            name=typed,
            presets=Listed(_DESCRIPTIONS),
            hint=did_you_mean(typed, _DESCRIPTIONS),
        )
    return fold(typed)


def preset_for(session: Session, rules: str | Path | None) -> Settings | None:
    """A path names a file on this computer, so a caller from afar may name only a preset."""
    if not rules:
        return None
    return settings_in(valid_preset(str(rules)) if session.caller else rules)


def settings_in(preset_or_file: str | Path) -> Settings:
    known = _preset_texts()
    try:
        text = known.get(fold(str(preset_or_file))) or _read(Path(preset_or_file), list(known))
        return tomllib.loads(text)
    except UnicodeDecodeError:
        why = Label("of a rules file", "it is not UTF-8 text; save it as UTF-8")
        raise _bad_file(preset_or_file, why) from None
    except (ValueError, RecursionError) as error:
        why = Label("of a rules file", "it is not valid TOML: {error}", error=str(error))
        raise _bad_file(preset_or_file, why) from None


def _preset_texts() -> dict[str, str]:
    files = sorted(resources.files("tournament_config").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): file.read_text("utf-8")
        for file in files
        if file.name.endswith(".toml")
    }


def _read(path: Path, preset_names: list[str]) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        raise NotFound(
            "unknown-rules",
            "'{name}' is neither a file nor one of the presets {presets}. {hint}",
            name=str(path),
            presets=Listed(preset_names),
            hint=did_you_mean(str(path), preset_names),
        ) from None
    except OSError as error:
        raise _bad_file(path, str(error.strerror).lower()) from None
    if len(raw) > _MAX_BYTES:
        raise _bad_file(path, Label("of a rules file", "it is larger than 100 KB"))
    text: str = webencodings.decode(raw, "utf-8", errors="strict")[0]
    return text


def _bad_file(path: str | Path, why: Message | str) -> BadInput:
    return BadInput("bad-rules-file", "Cannot read rules from {path}: {why}.", path=path, why=why)
