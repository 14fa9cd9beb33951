"""The settings in plain words, for the forms that create and amend."""

from tournament.domain.settings import SETTINGS
from tournament.messages import Message
from tournament.render import labels

SETTING_BOXES = {key: setting.label for key, setting in SETTINGS.items() if key != "duplicates"}
HINTS = {key: setting.hint for key, setting in SETTINGS.items()}


def choice(key: str, word: str) -> Message:
    return labels.TIEBREAKS[word] if key == "tiebreaks" else SETTINGS[key].kind.choices[word]
