"""What a parent would check, over seeded random festivals and seasons."""

import io
import random
import shutil
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from zipfile import ZipFile

import pytest

from tests.files.test_series_archives import carry
from tests.render.markup import parsed, rows, text, with_class
from tests.service.series.years import FESTIVAL, FORMATS, LONE, SEASON, SECTIONS, SLUGS, Year
from tests.web.console.reading import Director
from tournament import Conflict, Desk, NotFound, Sites
from tournament.files.exports import Exports
from tournament.files.papers import Papers
from tournament.render.labels import ORDINALS
from tournament.service.console.today import Today

MORE_SEEDS = 2


def years(quick):
    """Every format once in `make test`, or only a few of them; and more in `make test-slow`."""
    return pytest.mark.parametrize(
        ("format", "seed"),
        [
            pytest.param(format, seed, marks=[pytest.mark.slow] * bool(seed or at % quick))
            for at, format in enumerate(FORMATS)
            for seed in range(1 + MORE_SEEDS)
        ],
    )


def played_out(desk, format, seed):
    year = Year(desk, random.Random(f"{format} {seed}"), format)
    year.play()
    for slug in SLUGS:
        year.mishap(slug)
    year.play()
    return year


def never_played(desk, slug):
    """By the list of matches alone."""
    finished = [match for match in desk.matches.all(slug) if match.status == "finished"]
    for entrant in desk.tournaments.show(slug).entrants:
        theirs = [match for match in finished if entrant.number in match.entrants]
        were_there = theirs and all(match.winner == entrant.label for match in theirs)
        if not were_there and all(match.forfeit for match in theirs):
            yield entrant


def results(table, slug):
    return {r.number: r for row in table.rows for r in row.results if r.tournament == slug}


def check_those_who_never_played(desk, slug):
    standings = {row.number: row for row in desk.reports.standings(slug).rows}
    day = FESTIVAL if slug in SECTIONS else slug
    tables = desk.seasons.standings(SEASON), desk.clubs.standings(day), desk.clubs.standings(slug)
    prizes = desk.prizes.show(day, top=99, top_category=99, every_category=True).prizes
    for child in never_played(desk, slug):
        if row := standings.get(child.number):
            assert (row.points, row.place, row.category_rank) == (0, None, None)
        assert child.label not in desk.tournaments.show(slug).winners
        assert child.number not in [
            w.number for c in prizes if c.tournament == slug for w in c.winners
        ]
        for result in filter(None, (results(table, slug).get(child.number) for table in tables)):
            assert (result.points, result.counted) == (0, False)
        if child.id:
            career = desk.players.career(f"@{child.id}").tournaments
            assert not [each for each in career if each.tournament == slug and each.rank]
            with pytest.raises(Conflict):
                desk.group(Papers).certificates(slug, players=[str(child.number)])


def check_that_better_earns_more(desk, slug):
    season, shown = desk.seasons.standings(SEASON), desk.tournaments.show(slug)
    table, earned = desk.reports.standings(slug).rows, results(season, slug)
    placed = [row for row in table if row.place and not row.disqualified]
    playoff = any(row.playoff for row in table)
    for a, b in permutations(placed, 2):
        ours, theirs = earned[a.number].points, earned[b.number].points
        if playoff or a.group == b.group:
            assert a.rank != b.rank or ours == theirs
            assert a.rank > b.rank or ours >= theirs
            if a.rank < b.rank and not season.places and (a.playoff or "elim" in shown.format):
                assert ours > theirs
        elif a.category_rank and b.category_rank and a.category == b.category:
            matches = {
                row.group: max(other.played for other in table if other.group == row.group)
                for row in (a, b)
            }
            ours, theirs = (Fraction(row.points) / matches[row.group] for row in (a, b))
            assert ours <= theirs or a.category_rank < b.category_rank


def check_that_winning_costs_nothing(year, slug):
    """In a league, with one defeat corrected to a win."""
    desk = year.desk
    lost = [m for m in desk.matches.all(slug) if m.winner and not m.forfeit]
    if lost and not any(match.knockout for match in desk.matches.all(slug)):
        match = year.rng.choice(lost)
        winner = match.entrants[match.players.index(match.winner)]
        (loser,) = set(match.entrants) - {winner}
        before = results(desk.seasons.standings(SEASON), slug).get(loser)
        desk.matches.correct(match.match, {str(loser): 3, str(winner): 6}, reason="a slip")
        after = results(desk.seasons.standings(SEASON), slug).get(loser)
        assert before is after is None or after.points >= before.points


@years(quick=1)
def test_who_never_played_has_nothing_and_a_better_result_never_earns_less(file_desk, format, seed):
    year = played_out(file_desk, format, seed)
    for slug in SLUGS:
        check_those_who_never_played(file_desk, slug)
        check_that_better_earns_more(file_desk, slug)
        check_that_winning_costs_nothing(year, slug)
    file_desk.database.verify()


def listed(prizes):
    return [(ORDINALS[w.place - 1].text, w.label) for contest in prizes for w in contest.winners]


def printed(page):
    tables = (each for each in with_class(page, "prizes") if each.tag == "table")
    lines = (line for table in tables for line in table.iterfind("tbody/tr"))
    return [(text(line[0]).split()[0], text(line[1][0])) for line in lines]


def without_labels(lines):
    """A site tells namesakes apart in a way of its own."""
    return sorted((place, name.partition(" (")[0]) for place, name in lines)


def check_the_standings_against(prizes, desk, slug):
    overall = [c for c in prizes if c.tournament == slug and c.kind == "overall"]
    won = {winner.number: winner for contest in overall for winner in contest.winners}
    if not any(each.passed_down for each in won.values()) and (own := desk.prizes.show(slug)):
        table = [row for row in desk.reports.standings(slug).rows if not row.disqualified]
        podium = {row.number: row.place for row in table if (row.place or 99) <= own.offer.top}
        assert {number: each.place for number, each in won.items()} == podium
        first = sorted(each.label for each in won.values() if each.place == 1)
        assert sorted(desk.tournaments.show(slug).winners) == first
        today = desk.group(Today).of(slug).day
        assert today.task == "settle-tie" or sorted(today.names) == first


def check_the_papers(desk, director, day):
    papers, prizes = desk.group(Papers), desk.prizes.show(day).prizes
    pages = [
        papers.prizes(day),
        papers.report(day),
        desk.group(Exports).club_standings(day, "html"),
    ]
    assert printed(parsed(pages[0].text)) == listed(prizes)
    assert sorted(printed(parsed(pages[1].text))) == sorted(listed(prizes))

    with suppress(Conflict):  # Nobody with a name has played.
        pages.append(papers.certificates(day))
        honoured = [
            (text(honour).split()[0], text(each.find(".//h2")))
            for each in with_class(parsed(pages[-1].text), "certificate")
            for honour in with_class(each, "honour")
        ]
        named = [replace(w, label=w.player or w.label) for c in prizes for w in c.winners]
        due = [(ORDINALS[w.place - 1].text, w.label) for w in named if "Erased" not in w.label]
        assert sorted(honoured) == sorted(due)
    for page in map(parsed, (each.text for each in pages)):
        for command in page.iter("code"):  # It checks a log, and has to name it as it is typed.
            command.clear()
        assert "zq-" not in text(page.find(".//body"))

    console = parsed(director.open(f"/console/t/{day}/results?show=prizes").html)
    panels = [each for each in with_class(console, "prizes") if each.tag == "section"]
    for contest, panel in zip(prizes, panels, strict=True):
        lines = {text(line).split()[0]: text(line) for line in panel.iter("li")}
        assert all(name in lines[place] for place, name in listed([contest]))

    site = ZipFile(io.BytesIO(desk.group(Sites).site(day).content))
    published = [
        parsed(site.read(name).decode()) for name in site.namelist() if name.endswith("prizes.html")
    ]
    of_players = [each for each in prizes if each.tournament or day == LONE]
    shown = [line for page in published for line in printed(page)]
    assert without_labels(shown) == without_labels(listed(of_players))
    if day == FESTIVAL and (clubs := [each for each in prizes if each.kind == "clubs"]):
        (table,) = with_class(parsed(site.read("index.html").decode()), "clubs")
        ranked = [(line[0], line[1]) for line in rows(table)]
        assert all((str(each.place), each.label) in ranked for each in clubs[0].winners)


@years(quick=3)
def test_every_paper_and_page_names_the_same_winners(db_file, tmp_path, format, seed):
    elsewhere = shutil.copy(db_file, tmp_path / "elsewhere.db")
    with Desk(db_file) as desk, Desk(elsewhere) as district:
        played_out(desk, format, seed)
        director = Director(desk)
        carry(desk, district, SEASON)
        for day, slugs in (FESTIVAL, SECTIONS), (LONE, [LONE]):
            check_the_papers(desk, director, day)
            prizes = desk.prizes.show(day).prizes
            for slug in slugs:
                check_the_standings_against(prizes, desk, slug)
                own = desk.prizes.show(slug).prizes
                assert listed(c for c in own if c.tournament) == listed(
                    c for c in prizes if c.tournament == slug
                )
                assert listed(district.prizes.show(slug).prizes) == listed(own)
        assert district.seasons.standings(SEASON).rows == desk.seasons.standings(SEASON).rows


class Slips:
    """Each makes a change, and gives what undoes it."""

    def __init__(self, year, slug):
        self.year, self.desk, self.slug = year, year.desk, slug
        self.tournaments, self.festivals = year.desk.tournaments, year.desk.festivals

    def _match(self, status):
        """A decision that a result overturns is gone for good, so those are left alone."""
        if any(row.decided for row in self.desk.reports.standings(self.slug).rows):
            raise NotFound("none", "There is none.")
        if self.year.shown(self.slug).format == "arena" and status == "ready":
            raise NotFound("none", "A result seats others, and nobody is unseated again.")
        return self.year.match(self.slug, status)

    def _someone(self):
        return str(self.year.entrant(self.slug).number)

    def withdraw(self):
        self.tournaments.withdraw(self.slug, child := self._someone())
        return lambda: self.tournaments.reinstate(self.slug, child)

    def disqualify(self):
        self.tournaments.disqualify(self.slug, child := self._someone())
        return lambda: self.tournaments.reinstate(self.slug, child)

    def adjust(self):
        self.tournaments.adjust(self.slug, child := self._someone(), -1)
        return lambda: self.tournaments.adjust(self.slug, child, 1)

    def decide(self):
        self.tournaments.decide(self.slug, *(order := self.year.tie(self.slug)))
        return lambda: self.tournaments.decide(self.slug, *order, undo=True)

    def finish(self):
        self.tournaments.finish(self.slug)
        return lambda: self.tournaments.reopen(self.slug)

    def cancel(self):
        self.tournaments.cancel(self.slug)
        return lambda: self.tournaments.reopen(self.slug)

    def cancel_the_festival(self):
        self.festivals.cancel(FESTIVAL)
        return lambda: self.festivals.reopen(FESTIVAL)

    def move(self):
        child = self.year.entrant(self.slug)
        others = [slug for slug in SECTIONS if slug != self.slug in SECTIONS and child.id]
        if self.year.shown(self.slug).format == "arena":  # Their leaving may be its end.
            others = []
        # She may go back to one that has finished since she left it, but not out of it again.
        others = [slug for slug in others if self.year.shown(slug).status != "finished"]
        self.year.move(child.id, self.year.pick(others))
        return lambda: self.festivals.move(FESTIVAL, f"@{child.id}", self.slug)

    def result(self):
        match = self._match("ready")
        self.desk.matches.result(match.match, self.year.scores(match))
        return lambda: self.desk.matches.reset(match.match, reason="the wrong table")

    def forfeit(self):
        match = self._match("ready")
        self.desk.matches.forfeit(match.match, str(match.entrants[0]))
        return lambda: self.desk.matches.reset(match.match, reason="she is here")

    def correct(self):
        match, correct = self._match("finished"), self.desk.matches.correct
        was = dict(zip(map(str, match.entrants), match.score, strict=True))
        correct(match.match, self.year.scores(match), reason="a slip")
        return lambda: correct(match.match, was, reason="it was right")

    def pair(self):
        self.desk.rounds.next(self.slug)
        return lambda: self.desk.rounds.undo(self.slug)

    def set_prizes(self):
        was = self.desk.prizes.show(self.slug).offer.top
        self.desk.group(Papers).prizes(self.slug, top=was + 1)
        return lambda: self.tournaments.amend(self.slug, top=was)


SLIPS = [name for name in vars(Slips) if not name.startswith("_")]


def every_table(desk):
    return (
        [(desk.reports.standings(slug).rows, desk.tournaments.show(slug).status) for slug in SLUGS],
        [(desk.clubs.standings(d).rows, desk.prizes.show(d).prizes) for d in (FESTIVAL, LONE)],
        desk.seasons.standings(SEASON).rows,
        desk.players.ladder(),
    )


@years(quick=3)
def test_any_action_and_its_undoing_leave_every_table_as_it_was(file_desk, format, seed):
    year, undone = Year(file_desk, random.Random(f"{format} {seed}"), format), []

    def slip(slug):
        before = every_table(file_desk)
        for name in year.rng.sample(SLIPS, 2):
            try:
                undo = getattr(Slips(year, slug), name)()
            except (Conflict, NotFound):
                continue
            undo()
            assert every_table(file_desk) == before, name
            undone.append(name)

    year.play(slip)
    for slug in SLUGS:
        year.mishap(slug)
        slip(slug)
    assert len(set(undone)) > 3
    file_desk.database.verify()
