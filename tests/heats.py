"""Heats whose order is known."""

from tournament.files.archives import archive_bytes, read_archive


def heat(desk, slug, players, *, level=(), club=True, name=None, **settings):
    """A round robin of `Oak 1`, `Oak 2` and so on, who finish in that order.

    Those whose numbers are in `level` draw with each other.
    """
    school = slug.partition("-")[0].title()
    names = players if isinstance(players, list) else [f"{school} {n + 1}" for n in range(players)]
    ids = [
        f"@{desk.players.add(each, club=school if club else None, namesake=True)[0].id}"
        for each in names
    ]
    if "format" not in settings:
        settings |= {"format": "round-robin", "tiebreaks": "wins"}
    desk.tournaments.create(slug, name=name or school, **settings)
    desk.tournaments.enter(slug, *ids)
    desk.rounds.start(slug)
    finish(desk, slug, level)
    return ids


def finish(desk, slug, level=()):
    with desk.batch() as batch:
        while ready := [m for m in batch.matches.all(slug) if m.status == "ready"]:
            for match in ready:
                better, worse = sorted(match.entrants)
                drawn = better in level and worse in level
                batch.matches.result(match.match, {str(better): 4, str(worse): 4 if drawn else 5})


def overturn(desk, slug, winner, loser, **options):
    """Correct their match, by their entrant numbers."""
    (match,) = (m for m in desk.matches.all(slug) if set(m.entrants) == {winner, loser})
    return desk.matches.correct(match.match, {str(winner): 4, str(loser): 5}, reason="r", **options)


def entered(desk, slug="final"):
    return [each.name for each in desk.tournaments.show(slug).entrants if not each.withdrawn]


def sent(desk, slug):
    return read_archive(archive_bytes(desk.archives.export(slug)))
