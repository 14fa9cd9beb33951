"""Use cases: a tournament, a festival or a season as a site, in a folder or a zip file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tournament.domain.short_names import is_shortened
from tournament.files.documents import Document
from tournament.messages import Hint, Message, Plural, command
from tournament.service.admin.folders import write_folder, write_zip, zipped
from tournament.service.core.access.declarations import DIRECTOR, reads
from tournament.service.core.competition import Competition
from tournament.service.core.names import briefly
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.publicity import in_public, notes_on_initials
from tournament.service.core.unit_of_work import UseCases
from tournament.service.desk import desk_on
from tournament.web.pages.controls import SpectatorReader
from tournament.web.site.pages import Site


@dataclass(frozen=True)
class Publication:
    slug: str
    path: str
    files: int
    removed: int
    """The files of an earlier publishing that this one has no need of."""
    unshortened: list[str]
    """With short names, those in which no surname was found."""
    sentences: list[str]


class Sites(UseCases):
    PART_OF = "exports"

    @reads(DIRECTOR, within="slug")
    def site(self, slug: str, *, short_names: bool = True, reviews: bool = False) -> Document:
        """The public pages as a static site, zipped. Without `short_names` it has surnames."""
        with self._making(slug, short_names, reviews, None) as (site, whole):
            content = zipped(site.files(quietly))
        return Document(content, "application/zip", f"{whole.slug}-site.zip")

    def publish(
        self,
        slug: str,
        folder: str | Path,
        *,
        short_names: bool = True,
        reviews: bool = False,
        lang: str | None = None,
        progress: Progress = quietly,
    ) -> Publication:
        """Write the site over any that is in the folder, or else as a file that ends in `.zip`."""
        path = Path(folder)
        with self._making(slug, short_names, reviews, lang) as (site, whole):
            if as_zip := path.suffix.lower() == ".zip" and not path.is_dir():
                files = write_zip(path, site.files(progress), self._session.database.path)
                removed = 0
            else:
                files, removed = write_folder(path, site.files(progress))
            whole_names = _unshortened(whole) if short_names else []
        with self._session.reading() as work:
            initials = notes_on_initials(work, slug) if short_names else []
        told = [
            Message("Wrote {file}.", file=path)
            if as_zip
            else Message(
                "Wrote {count:,} files. Open {file}, or put the whole folder on a web host.",
                count=files,
                file=path / "index.html",
            ),
            *initials,
            *_remarks(whole.slug, removed, short_names, whole_names),
        ]
        sentences = list(map(self._session.reader.say, told))
        return Publication(whole.slug, str(path), files, removed, whole_names, sentences)

    @contextmanager
    def _making(
        self, slug: str, short_names: bool, reviews: bool, lang: str | None
    ) -> Iterator[tuple[Site, Competition]]:
        t = SpectatorReader(lang or self._session.reader.language.code)
        worded = replace(self._session, reader=t)
        with in_public(worded, slug, short=short_names) as (session, whole):
            yield Site(desk_on(session), whole, t, reviews=reviews), whole


def _unshortened(whole: Competition) -> list[str]:
    names = (e.names.entrant(n).name for e in whole.tournaments for n in e.state.field.entrants)
    return [name for name in dict.fromkeys(names) if name and not is_shortened(name)]


def _remarks(
    slug: str, removed: int, short_names: bool, whole_names: list[str]
) -> Iterator[Message]:
    if removed:
        yield Plural(
            "Removed {count:,} file of the earlier site.",
            "Removed {count:,} files of the earlier site.",
            count=removed,
        )
    if not short_names:
        yield Message("Names are shown in full.")
        return
    if whole_names:
        yield Message(
            "These have no surname to shorten, and are shown whole: {names}.",
            names=briefly(whole_names),
        )
    yield Hint("To check the short names, use {how}.", command("players.public_names"), slug=slug)
