"""Jinja, set up once per language for printouts and live pages alike."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from tournament.render import looks, wording
from tournament.render.language import language

_SHARED_STYLES = ("base", "tables", "board")


@cache
def environment(lang: str, *packages: str) -> Environment:
    """`packages` bring templates of their own, which can use the shared ones."""
    t = language(lang)
    jinja = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "tournament.render")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(t=t, say=wording.Wording(t), pegs_of=looks.pegs_of)
    jinja.filters.update(n=t.number, shortened=looks.shortened)
    return jinja


@cache
def stylesheet(*extras: str) -> str:
    """The styles of the shared templates, then any others named."""
    jinja = environment("en")
    names = (*_SHARED_STYLES, *extras)
    return "\n".join(jinja.get_template(f"styles/{name}.css").render() for name in names)
