"""A random season, with a festival in it, played to its end through every kind of mishap."""

from contextlib import suppress
from itertools import count

from tests.club import crack
from tournament import Conflict, NotFound, Pairing
from tournament.domain.questions import Undecided

FORMATS = {
    "knockout": {},
    "knockout with third place": {"third_place": True},
    "double elimination": {"format": "double-elimination"},
    "round robin": {"format": "round-robin"},
    "two cycles": {"format": "round-robin", "cycles": 2, "points": "3,2,1"},
    "groups": {"format": "round-robin", "groups": 2},
    "groups and a playoff": {"format": "round-robin", "groups": 2, "top_cut": 2},
    "swiss": {"format": "swiss"},
    "swiss and a playoff": {"format": "swiss", "top_cut": 4, "third_place": True},
    "few boards": {"format": "round-robin", "boards": 2},
    "arena": {"format": "arena", "boards": 2},
    "solo": {"format": "solo", "games": 2},
}
FESTIVAL, SEASON, LONE = "zq-day", "zq-year", "zq-lone"
SECTIONS = {"zq-young": ["U7", "U8"], "zq-old": ["U11", "U12"]}
"""No slug is part of any name, so a search for them finds only slugs."""
SLUGS = [*SECTIONS, LONE]
SCHOOLS = ["North", "South", "East", None]


class Year:
    def __init__(self, desk, rng, format):
        self.desk, self.rng, self.away = desk, rng, set()
        desk.festivals.create(FESTIVAL, name="Gala")
        desk.seasons.create(SEASON, name="The Year", places=rng.choice([None, "10,8,6,5,4,3,2"]))
        numbers, everyone = count(10), []
        for (slug, categories), name in zip(SECTIONS.items(), ("Juniors", "Seniors"), strict=True):
            desk.tournaments.create(slug, name=name, **FORMATS[format])
            desk.festivals.add(FESTIVAL, slug, categories=categories)
            theirs = [self._child(next(numbers), categories) for _ in range(rng.randint(4, 7))]
            for child in theirs:  # Some are in no age group, or in one that is not the section's.
                own = desk.players.find(child).category
                desk.festivals.enter(FESTIVAL, child, section=slug, category=own or categories[0])
                if not own:
                    desk.tournaments.edit_entry(slug, child, category="")
            everyone += theirs
            format = rng.choice(list(FORMATS))
        desk.tournaments.create(LONE, name="Evening", **FORMATS[format])
        desk.tournaments.enter(LONE, *rng.sample(everyone, 5))
        desk.seasons.add(SEASON, *SLUGS)
        desk.festivals.start(FESTIVAL)
        desk.rounds.start(LONE)

    def _child(self, number, categories):
        rng = self.rng
        # Some share a name, and some are in a section that is not for their age.
        name = "Twin" if rng.random() < 0.15 else f"Kid {number}"
        category = "U9" if rng.random() < 0.25 else rng.choice(categories)
        details = {"club": rng.choice(SCHOOLS), "category": category}
        (child,) = self.desk.players.add(name, namesake=True, **details)
        if rng.random() < 0.2:
            self.away.add(child.id)
        return f"@{child.id}"

    def play(self, between=lambda slug: None):
        while running := [slug for slug in SLUGS if self.shown(slug).status == "running"]:
            slug = self.rng.choice(running)
            self._advance(slug)
            if self.rng.random() < 0.2:
                self.mishap(slug)
            between(slug)

    def mishap(self, slug):
        mishaps = [
            *(self._withdraw, self._disqualify, self._correct, self._move, self._adjust),
            *(self._decide, self._decide, self._erase, self._finish, self._set_prizes),
        ]
        with suppress(Conflict, NotFound):
            self.rng.choice(mishaps)(slug)

    def shown(self, slug):
        return self.desk.tournaments.show(slug)

    def pick(self, items):
        if not items:
            raise NotFound("none", "There is none.")
        return self.rng.choice(items)

    def entrant(self, slug):
        return self.pick([each for each in self.shown(slug).entrants if not each.withdrawn])

    def match(self, slug, status):
        matches = self.desk.matches.all(slug)
        return self.pick([each for each in matches if each.status == status and not each.forfeit])

    def scores(self, match):
        first = self.rng.randint(3, 6)
        second = self.rng.choice([n for n in (4, 5) if n != first or not match.knockout])
        return dict(zip(map(str, match.entrants), (first, second), strict=True))

    def tie(self, slug):
        rows = [r for r in self.desk.reports.standings(slug).rows if r.place and not r.decided]
        one = self.pick(rows)
        level = [str(r.number) for r in rows if (r.rank, r.group) == (one.rank, one.group)]
        self.pick(level[1:])
        return self.rng.sample(level, len(level))

    def _advance(self, slug):
        desk, entrants = self.desk, self.shown(slug).entrants
        if self.shown(slug).format in ("arena", "solo") and self.rng.random() < 0.1:
            desk.tournaments.finish(slug, now=True)
            return
        if ready := [m for m in desk.matches.all(slug) if m.status in ("ready", "playing")]:
            gone = [e.number for e in entrants if e.id in self.away or self.rng.random() < 0.05]
            self._play(self.rng.choice(ready), gone)
            return
        try:
            excused = self.shown(slug).next_step == "next-round" and self.rng.random() < 0.2
            desk.rounds.next(slug, Pairing(half_byes=[self.entrant(slug).label] * excused))
        except (Conflict, NotFound) as refusal:
            if refusal.code != "tie-at-the-cut":
                desk.tournaments.finish(slug)
                return
            level = [str(each.number) for each in entrants if not each.withdrawn]
            for row in desk.reports.standings(slug).rows:
                rows = desk.reports.standings(slug).rows
                tie = [r for r in rows if (r.rank, r.group) == (row.rank, row.group) and r.place]
                if (named := [str(r.number) for r in tie if str(r.number) in level])[1:]:
                    desk.tournaments.decide(slug, *named)

    def _play(self, match, gone):
        missing = [str(number) for number in match.entrants if number in gone]
        if match.is_solo:
            if not missing:
                crack(self.desk, match.match, self.rng.randint(0, 5))
        elif missing:
            self.desk.matches.forfeit(match.match, *missing)
        else:
            self.desk.matches.result(match.match, self.scores(match))

    def _withdraw(self, slug):
        self.desk.tournaments.withdraw(slug, self.entrant(slug).label)

    def _disqualify(self, slug):
        self.desk.tournaments.disqualify(slug, self.entrant(slug).label)

    def _correct(self, slug):
        match = self.match(slug, "finished")
        self.desk.matches.correct(match.match, self.scores(match), reason="a slip", cascade=True)

    def _move(self, slug):
        if child := self.entrant(slug).id:
            self.move(child, self.rng.choice(list(SECTIONS)))

    def move(self, child, section):
        try:
            self.desk.festivals.move(FESTIVAL, f"@{child}", section)
        except Undecided:
            self.desk.festivals.move(FESTIVAL, f"@{child}", section, category=SECTIONS[section][0])

    def _adjust(self, slug):
        self.desk.tournaments.adjust(slug, self.entrant(slug).label, self.rng.choice([-0.5, 1]))

    def _decide(self, slug):
        self.desk.tournaments.decide(slug, *self.tie(slug))

    def _erase(self, slug):
        if child := self.entrant(slug).id:
            self.desk.players.erase(f"@{child}")

    def _finish(self, slug):
        self.desk.tournaments.finish(slug)

    def _set_prizes(self, slug):
        options = {"top": self.rng.randint(1, 4), "one_each": self.rng.random() < 0.5}
        if self.rng.random() < 0.5:
            self.desk.tournaments.amend(slug, **options)
        else:
            self.desk.festivals.amend(FESTIVAL, **options, best=self.rng.randint(1, 3))
