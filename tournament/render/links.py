"""Links for phones: their language, and their QR codes."""

from functools import lru_cache

from markupsafe import Markup

from tournament.messages.language import SOURCE


def in_language(link: str, lang: str) -> str:
    """A link in the default language leaves the choice to the phone."""
    page, mark, token = link.partition("#")
    return (
        link if lang == SOURCE else f"{page}{'&' if '?' in page else '?'}lang={lang}{mark}{token}"
    )


@lru_cache(maxsize=4)  # A page with QR codes is drawn again every few seconds.
def qr_code(link: str) -> Markup:
    import segno  # Few pages need it.

    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))
