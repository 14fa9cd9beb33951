"""Short ways to bring a festival to a given point."""

from itertools import combinations

from tournament.service.people.rosters.rosters import Entry

SCHOOLS = ["North", "South", "East"]


def set_up(desk, **formats):
    """`spring`, with a section for each keyword, which takes the category of its own name."""
    desk.festivals.create("spring", name="Spring Day")
    for slug, format in (formats or {"u8": "swiss", "u10": "swiss"}).items():
        desk.tournaments.create(slug, format=format)
        desk.festivals.add("spring", slug, categories=[slug.upper()])


def roster(**sizes):
    """Children called `u8 1`, `u8 2` and so on, from three schools in turn."""
    children = [(slug, n) for slug, size in sizes.items() for n in range(1, size + 1)]
    return [
        Entry(row, f"{slug} {n}", SCHOOLS[n % 3], None, slug.upper())
        for row, (slug, n) in enumerate(children, 2)
    ]


def tables(desk):
    """By section. No two may share one."""
    held = {each.slug: each.tables for each in desk.festivals.show("spring").tournaments}
    for one, other in combinations(held, 2):
        assert set(held[one]).isdisjoint(held[other]), f"{one} and {other} share a table"
    return held
