"""What the console's templates are given: links, labels, and the address of every use case."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from tournament.web.console.controls import BOXES, BUTTONS, SEAT_LATECOMERS
from tournament.web.pages import frame
from tournament.web.readers import ADDRESSES, QUERY_NAMES


@dataclass(frozen=True)
class ConsoleLinks(frame.Links):
    def console(self, path: str = "", **query: object) -> str:
        return self.to(f"/console{path}", **query)

    def here(self, tab: str = "", *, slug: str | None = None, **query: object) -> str:
        """A tab of this tournament, festival or season, or of the one with that `slug`."""
        return self.console(f"/t/{slug or self.slug}" + (f"/{tab}" if tab else ""), **query)

    def at_the_desk(self, *, slug: str | None = None, **query: object) -> str:
        return self.to("/desk", t=slug or self.slug, **query)

    def api(self, use_case: str, **given: object) -> str:
        """What is `given` fills the route's path, and the rest goes in its query."""
        path = ADDRESSES[use_case].path
        values = {"slug": self.slug} | given
        in_path = re.findall(r"{(\w+)}", path)
        query = {
            QUERY_NAMES.get(name, name): value
            for name, value in given.items()
            if name not in in_path and value is not None
        }
        path = path.format(**{name: quote(str(values[name]), safe="") for name in in_path})
        return f"{path}?{urlencode(query | {'lang': self.lang, 'wording': 'console'}, doseq=True)}"


def render(template: str, lang: str, slug: str = "", /, **context: object) -> str:
    return frame.render(
        f"console/{template}",
        ConsoleLinks(lang, slug),
        buttons=BUTTONS,
        boxes=BOXES,
        seat_latecomers=SEAT_LATECOMERS,
        addresses=ADDRESSES,
        **context,
    )
