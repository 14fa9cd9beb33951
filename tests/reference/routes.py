"""Every route of the API, with who may call it and the fields that it takes."""

from tests.reference.shapes import Shapes, in_a_line, table
from tournament.domain.settings import SETTINGS
from tournament.service.core.access.declarations import USE_CASES
from tournament.web.api import club, live, matches, papers, series, tournaments
from tournament.web.readers import QUERY_NAMES

_SHORT = {
    "/api/tournaments/{slug}/matches/{n}": "M",
    "/api/tournaments/{slug}": "T",
    "/api/festivals/{slug}": "F",
    "/api/seasons/{slug}": "S",
    "/api": "/api",
}
_TITLES = "A match", "A tournament", "A festival", "A season", "The whole database"
_OPENING = """# Routes

`make reference` writes this page from the routes. [The API](api.md) shows how to begin, and
`/openapi.json` has each field's type. Fields go in a GET's query, or in a POST's JSON body. Where
the body is a *file*, they go in the query. Those in bold must be given. *Settings* are those of
[the rules](rules.md).
"""


def _every_route():
    modules = matches, tournaments, series, papers, club, live
    return [route for module in modules for route in module.router.routes]


def answers():
    return [route.response_model for route in _every_route() if route.response_model]


def routes():
    rows = {prefix: [] for prefix in _SHORT}
    for route in _every_route():
        path = route.path.replace(":path}", "}")
        prefix = next(each for each in _SHORT if path.startswith(each))
        (verb,) = route.methods
        address = f"`{verb} {path.replace(prefix, _SHORT[prefix], 1)}`"
        fields, note = ", ".join(_fields(route)), in_a_line(route.description)
        rows[prefix].append((address, _who(route), fields, _answer(route), note))
    parts = [_OPENING]
    for title, (prefix, short) in reversed([*zip(_TITLES, _SHORT.items(), strict=True)]):
        parts += [f"## {title}\n", *[f"`{short}` is `{prefix}`.\n"] * (short != prefix)]
        parts.append(table(("Route", "Role", "Fields", "Answer", "Note"), rows[prefix]))
    return "\n".join(parts)


def _answer(route):
    shapes = Shapes("methods.md")
    if route.response_model:
        return shapes.named(route.response_model)
    for each in route.dependant.path_params:
        if each.name == "format":
            return f"a file: {shapes.named(each.field_info.annotation)}"
    return "a file" if route.name in USE_CASES else "a stream"


def _who(route):
    return ", ".join(USE_CASES[route.name].roles if route.name in USE_CASES else ()) or "any"


def _fields(route):
    if route.name not in USE_CASES:
        yield from (f"`{each.name}`" for each in route.dependant.query_params)
        return
    fields = route.endpoint.fields
    takes_settings = SETTINGS.keys() <= fields.keys()
    yield from ["*file*"] * ("requestBody" in route.openapi_extra)
    for name, (_, default) in fields.items():
        if name != "expected_seq" and not (takes_settings and name in SETTINGS):
            written = f"`{QUERY_NAMES.get(name, name)}`"
            yield f"**{written}**" if default is ... else written
    yield from ["*settings*"] * takes_settings
