"""Rule presets, and directors' own rule files."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import webencodings

from tournament.domain.errors import BadInput, NotFound, listed
from tournament.domain.rules import Rules
from tournament.domain.settings import Settings, resolve
from tournament.domain.text import did_you_mean, fold

_MAX_BYTES = 100_000


@dataclass(frozen=True)
class PresetView:
    name: str
    description: str
    rules: Rules


def presets() -> list[PresetView]:
    return [
        PresetView(name, text.partition("\n")[0].lstrip("# "), rules_from(name))
        for name, text in _preset_texts().items()
    ]


def rules_from(preset_or_file: str | Path) -> Rules:
    return resolve({}, settings_in(preset_or_file))


def settings_in(preset_or_file: str | Path) -> Settings:
    known = _preset_texts()
    try:
        text = known.get(fold(str(preset_or_file))) or _read(Path(preset_or_file), list(known))
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise _bad_file(preset_or_file, "it is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise _bad_file(preset_or_file, f"it is not valid TOML: {error}") from None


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
            presets=listed(preset_names),
            hint=did_you_mean(str(path), preset_names),
        ) from None
    except OSError as error:
        raise _bad_file(path, str(error.strerror).lower()) from None
    if len(raw) > _MAX_BYTES:
        raise _bad_file(path, "it is larger than 100 KB")
    text: str = webencodings.decode(raw, "utf-8", errors="strict")[0]
    return text


def _bad_file(path: str | Path, why: str) -> BadInput:
    return BadInput("bad-rules-file", "Cannot read rules from {path}: {why}.", path=path, why=why)
