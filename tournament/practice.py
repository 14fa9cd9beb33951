"""Use cases: a festival of robots, on which a director learns the console.

It is an ordinary festival in the same database, so every page works as it will on the day. No list
of players has its robots, the ladder does not rate it, and throwing it away erases them.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from tournament import demo
from tournament.domain.errors import Conflict
from tournament.messages import Message, Plural
from tournament.messages.language import LANGUAGES
from tournament.service.console.calendar import Calendar
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.competition import directing
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.slugs import free_slug
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.service.desk import Desk, desk_on
from tournament.service.series.changes import receipt
from tournament.store import listings, register
from tournament.store.practice import PRACTICE, is_practice, tournaments


class Practice(UseCases):
    @writes(DIRECTOR)
    def begin(self) -> SeriesReceipt:
        """Make a practice festival with its robots entered, unless there is one."""
        with self._session.batched(create=True) as (session, work):
            for each in Calendar(session).all():
                if each.practice and each.kind == "festival":
                    return receipt(session, work, each.slug, [Message("The robots are waiting.")])
            slug, lang = free_slug(work, PRACTICE), session.reader.language.code
            demo.set_up_festival(_robots_desk(session), random.Random(), slug, lang)
            return receipt(session, work, slug, [Message("The robots have arrived.")])

    @writes(DIRECTOR, within="festival", repeatable=True)
    def play(self, festival: str) -> SeriesReceipt:
        """Let the robots play their open matches. A match with a person in it is left alone."""
        with self._session.reading() as work:
            _require_practice(work, festival)
        desk, rng = _robots_desk(self._session), random.Random()
        robots = demo.strategies(_names(), rng)
        played = left = 0
        for section in desk.festivals.show(festival).tournaments:
            played += len(list(demo.play_round(desk, section.slug, robots, rng)))
            left += len(desk.matches.all(section.slug, open_only=True))
        done = Plural(
            "The robots played {count} match.", "The robots played {count} matches.", count=played
        )
        theirs = Message("They play only each other. Enter the other results at the desk.")
        with self._session.reading() as work:
            return receipt(self._session, work, festival, [done], [theirs] if left else [])

    @writes(DIRECTOR, within="festival", unconfined=True)
    def discard(self, festival: str) -> SeriesReceipt:
        """Cancel a practice festival and the sections made for it, and erase its robots."""
        with directing(self._session, festival, "festival") as (session, work, series):
            _require_practice(work, festival)
            desk = desk_on(session)
            ours = tournaments(work.transaction)
            for slug in ours.values():
                if slug.startswith(f"{series.slug}-") and not work.stream(slug).cancelled:
                    desk.tournaments.cancel(slug)
            if not series.cancelled:
                for real in (each for each in series.members() if each.id not in ours):
                    desk.festivals.remove(festival, real.slug)
                desk.festivals.cancel(festival)
            for uid in _idle_robots(work, _names()):
                desk.players.erase(f"@{uid}")
            gone = Message("The practice and its robots are gone.")
            return receipt(session, work, festival, [gone])


def _robots_desk(session: Session) -> Desk:
    return desk_on(replace(session, caller=None)).signed(PRACTICE)


def _require_practice(work: UnitOfWork, festival: str) -> None:
    if not is_practice(work.transaction, work.listing(festival, "festival")):
        raise Conflict("not-practice", "{slug} is not a practice event.", slug=festival)


def _names() -> list[str]:
    """The director may have changed language since the robots were named."""
    return list(dict.fromkeys(name for lang in LANGUAGES for name in demo.robots(lang)))


def _idle_robots(work: UnitOfWork, names: Sequence[str]) -> set[str | None]:
    """Their ids. One that was entered in something real, or merged with a person, stays."""
    return {
        robot.uid
        for namesakes in register.called(work.transaction, names).values()
        for robot in namesakes
        if robot.name in names
        if all(work.stream(s).cancelled for s in listings.entries(work.transaction, [robot.id]))
    }
