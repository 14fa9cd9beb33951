"""The text of a script or a stylesheet, for a page or a published site to carry."""

from functools import cache
from importlib import resources


@cache
def asset(name: str) -> str:
    return (resources.files("tournament.web") / "static" / name).read_text("utf-8")


HALF_LOADED = asset("half-loaded.js")
