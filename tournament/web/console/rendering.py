"""What the console's templates are given: links, labels, and the address of every use case."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from tournament.domain.draw.formats import FORMATS, named
from tournament.web.console.controls import BOXES, BUTTONS, FINISH_NOW, SEAT_LATECOMERS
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


@dataclass(frozen=True)
class TableLinks(ConsoleLinks):
    """Makes the tables that the public pages have too link to the console's own pages."""

    filters: Mapping[str, object] = field(default_factory=dict)
    """What the director has chosen on the Results page, and should not have to choose again."""

    def match(self, number: int) -> str:
        return self.at_the_desk(match=number)

    def entrant(self, number: int) -> str:
        return self.results(why=number)

    def club(self, name: str) -> str:
        """Or, in a season, a player."""
        return self.results(show="table", of=name)

    def results(self, **query: object) -> str:
        return self.tab("results", **{**self.filters, **query})

    def tab(self, tab: str, **query: object) -> str:
        """With as much of the query as is not empty."""
        return self.console(f"/t/{self.slug}/{tab}", **{k: v for k, v in query.items() if v})


def render(template: str, lang: str, slug: str = "", /, **context: object) -> str:
    return frame.render(
        f"console/{template}",
        ConsoleLinks(lang, slug),
        buttons=BUTTONS,
        boxes=BOXES,
        seat_latecomers=SEAT_LATECOMERS,
        finish_now=FINISH_NOW,
        addresses=ADDRESSES,
        formats={name: named(name) for name in FORMATS},
        **context,
    )
