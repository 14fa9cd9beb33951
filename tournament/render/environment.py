"""Jinja, set up once per language for printouts and live pages alike."""

import re
from functools import cache, partial

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tournament.domain.draw.formats import format_of
from tournament.domain.play.scoring import fair_scores_count
from tournament.domain.text import rounded
from tournament.messages import Label, Plural, term
from tournament.messages.language import SOURCE
from tournament.render import (
    arithmetic,
    captions,
    columns,
    labels,
    links,
    looks,
    luck,
    review_notes,
    wording,
)
from tournament.render.reader import DocumentReader
from tournament.render.rules_in_words import rules_in_words

_SHARED_STYLES = ("base", "tables", "board")


@cache
def environment(lang: str, *packages: str) -> Environment:
    """`packages` bring templates of their own, which can use the shared ones."""
    t = DocumentReader(lang)
    jinja = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "tournament.render")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(
        t=t,
        say=wording.Wording(t),
        language=t.language,
        labels=labels,
        captions=captions,
        tag_of=columns.tag_of,
        format_of=format_of,
        standings_columns=partial(columns.standings_columns, reader=t),
        club_columns=partial(columns.club_columns, reader=t),
        ladder_columns=columns.LADDER_COLUMNS,
        season_columns=columns.SEASON_COLUMNS,
        why_left_out=arithmetic.why_left_out,
        rules_in_words=rules_in_words,
        review_notes=review_notes,
        Luck=luck.Luck,
        saved_a_game=luck.saved_a_game,
        luck_reach=luck.luck_reach,
        fair_sums=luck.fair_sums,
        fair_scores_count=fair_scores_count,
        Label=Label,
        Plural=Plural,
        term=term,
        pegs_of=partial(looks.pegs_of, t=t),
    )
    jinja.filters.update(
        n=t.number,
        signed=t.signed,
        rounded=rounded,
        shortened=looks.shortened,
        fitted=looks.fitted,
        type_size=looks.type_size,
        local_time=t.moment,
        css_string=_css_string,
        qr_code=links.qr_code,
        in_language=partial(links.in_language, lang=lang),
    )
    return jinja


def _css_string(text: str) -> Markup:
    """Within <style>, where HTML's escapes mean nothing."""
    escaped = re.sub(r"[^\w ]", lambda found: f"\\{ord(found[0]):x} ", text)
    return Markup(f'"{escaped}"')


@cache
def stylesheet(*extras: str) -> str:
    """The styles of the shared templates, then any others named."""
    jinja = environment(SOURCE)
    names = (*_SHARED_STYLES, *extras)
    return "\n".join(jinja.get_template(f"styles/{name}.css").render() for name in names)
