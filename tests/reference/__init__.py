"""The pages of the manual that are written from the code: `make reference`."""

from pathlib import Path

from tests.reference.commands import commands, rules
from tests.reference.events import events
from tests.reference.methods import methods
from tests.reference.routes import routes

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {
    "commands.md": commands,
    "events.md": events,
    "methods.md": methods,
    "routes.md": routes,
    "rules.md": lambda: rules((DOCS / "rules.md").read_text("utf-8")),
}
