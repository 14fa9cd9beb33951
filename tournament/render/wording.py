"""Views put into words: stages, seats, outcomes and corrections. Templates know this as `say`."""

from tournament.domain.draw.formats import format_of
from tournament.domain.rules import Rules
from tournament.messages import Label, Listed, Message, Plural
from tournament.render import captions, labels, luck
from tournament.render.reader import DocumentReader
from tournament.render.stages import bracket_name, round_name, stage_name
from tournament.service.core.names import briefly
from tournament.service.core.receipts.fair_scores import solo_points, solo_result
from tournament.service.core.receipts.views import (
    EventView,
    GameView,
    MatchView,
    OccasionView,
    OutlineView,
    TournamentView,
)
from tournament.service.people.careers import AppearanceView
from tournament.service.results.paper_views import WinnerView
from tournament.service.results.table_views import BracketView


class Wording:
    def __init__(self, t: DocumentReader) -> None:
        self._t = t

    def bracket(self, match: MatchView) -> str:
        """Empty for a tournament's only bracket."""
        return self._t.say(bracket_name(match))

    def round(self, match: MatchView) -> str:
        return self._t.say(round_name(match))

    def stage(self, match: MatchView) -> str:
        return self._t.say(stage_name(match))

    def stages(self, view: BracketView) -> dict[int, str]:
        """By match number."""
        return {match.number: self.stage(match) for match in view.matches}

    def heading(self, matches: list[MatchView]) -> str:
        """One heading for matches that are played at the same time."""
        names = (
            self.stage(m) if m.knockout else self.round(m) or self._t("Matches") for m in matches
        )
        return " / ".join(dict.fromkeys(names))

    def table(self, match: MatchView) -> str:
        if match.sure_table is None:
            return self._t.say(Message("Table not yet known"))
        return self._t.say(Message("Table {table}", table=match.sure_table))

    def progress(self, tournament: TournamentView | OutlineView) -> str:
        parts = format_of(tournament.rules).label, _progress(tournament)
        return " — ".join(map(self._t.say, parts))

    def over_a_bracket(self, tournament: TournamentView) -> str:
        """It names the disqualified, since the tree may show one of them winning."""
        out = briefly([entrant.label for entrant in tournament.entrants if entrant.disqualified])
        ruled = [self._t("disqualified: {players}", players=out)] if out else []
        return " — ".join([self.progress(tournament), *ruled])

    def seat(self, match: MatchView, seat: int) -> str:
        """Its player, or where they will come from."""
        player, source = match.players[seat], match.sources[seat]
        if player is None and source and match.entrants[seat] is None:
            return self._t.say(labels.SOURCES[source.kind], {"match": source.match})
        return player or self._t.say(Label("an empty seat in a match", "Nobody"))

    def upcoming(self, match: MatchView, entrant: int) -> str:
        """Whom this entrant is to play in it, and where."""
        t, stage = self._t, stage_name(match)
        opponent = self.seat(match, 1 - match.entrants.index(entrant))
        if match.sure_table is None:
            return t("Next: {opponent} ({stage})", opponent=opponent, stage=stage)
        return t(
            "Next: {opponent} ({stage}, table {table})",
            opponent=opponent,
            stage=stage,
            table=match.sure_table,
        )

    def total(self, match: MatchView, seat: int) -> str:
        """A dash until the player has broken a code, since 0 would look like the best score."""
        return self._t.number(match.totals[seat] or None if match.totals else None, 3)

    def result(self, match: MatchView) -> str:
        """Brief enough for a column, and empty until the match is finished."""
        if match.is_solo:
            return "" if match.forfeit or not match.score else self.total(match, 0)
        if match.forfeit:
            return self._t.say(labels.FORFEIT)
        return self._t.score(match.totals) if match.totals and match.status == "finished" else ""

    def outcome(self, match: MatchView) -> str:
        return self._t.say(_outcome(match), {"winner": match.winner})

    def ending(self, game: GameView) -> str:
        return self._t.say(labels.GAME_STATUSES[game.status], {"count": game.score})

    def how_to_win(self, rules: Rules) -> str:
        """For a player who is about to begin."""
        if format_of(rules).is_solo:
            return self._t.say(solo_points(rules))
        fewer = Message("Whoever needs fewer guesses in all wins the match.")
        return self._t.say(Message("You take turns to set a code.", luck.who_wins(rules, fewer)))

    def scoring(self, rules: Rules) -> str:
        """For the foot of a score sheet."""
        uncracked = Message("A code that is not cracked counts as {unsolved}.")
        told = Listed(
            [luck.who_wins(rules, Message("The lower total wins.")), uncracked], "sentences"
        )
        return self._t.say(told, {"unsolved": rules.unsolved_score})

    def figures(self, rules: Rules) -> str:
        """Empty where the figures beside the players are always their guesses."""
        return self._t.say(luck.about_figures(rules))

    def board(self, rules: Rules) -> str:
        sizes = [
            Plural("{count} peg", "{count} pegs", count=rules.pegs),
            Plural("{count} colour", "{count} colours", count=len(rules.colours)),
            Plural("{count} guess", "{count} guesses", count=rules.max_guesses),
        ]
        return self._t.say(Listed(sizes, "commas"))

    def occasion(self, view: OccasionView | None) -> str:
        return self._t.say(captions.occasion(view)) if view else ""

    def setting(self, appearance: AppearanceView) -> str:
        """The festival and the date, since sections of different festivals share names."""
        return self._t.say(Listed([appearance.festival, appearance.date], "commas"))

    def place(self, winner: WinnerView) -> str:
        """A prize that was passed down is not called a place, since its winner finished lower."""
        if winner.place > len(labels.ORDINALS):
            return self._t.say(Label("won", "Place {place}", place=winner.place))
        nth = labels.ORDINALS[winner.place - 1]
        if winner.passed_down:
            return self._t.say(Label("won", "{nth} prize", nth=nth))
        return self._t.say(Label("won", "{nth} place", nth=nth))

    def team(self, winner: WinnerView) -> str:
        return self.few(winner.team)

    def few(self, names: list[str]) -> str:
        return self._t.say(Listed(briefly(names), "commas"))

    def correction(self, event: EventView) -> str:
        if event.type not in labels.CORRECTIONS:
            return event.text
        return self._t.say(labels.CORRECTIONS[event.type], event.data)


def _progress(tournament: TournamentView | OutlineView) -> Message:
    if len(tournament.winners) > 1:
        return Message("shared by {winners}", winners=Listed(tournament.winners, "commas"))
    if tournament.winners:
        return Message("won by {winner}", winner=tournament.winners[0])
    if tournament.status == "open":
        entered = tournament.entered
        return Plural("{count} player entered", "{count} players entered", count=entered)
    return Message(
        "{done} of {all} matches finished", done=tournament.matches_finished, all=tournament.matches
    )


def _outcome(match: MatchView) -> Message:
    if match.status != "finished":
        return labels.MATCH_STATUSES[match.status]
    if match.is_solo:
        return solo_result(
            match.players[0], not match.forfeit and match.score, stopped=match.stopped
        )
    if match.winner is None and (match.forfeit or not match.score):
        return Message("Nobody wins this match.")
    if match.forfeit:
        return Message("{winner} wins by forfeit.")
    if match.fair_result:
        return match.fair_result
    fewer, more = sorted(match.score or (0, 0))
    if match.winner is None:
        return Message("A draw, at {count} each.", count=fewer)
    if fewer == more:
        return Message(
            "Level at {count} each; {winner} goes through as the better seed.", count=fewer
        )
    return Plural(
        "{winner} wins, {count} guess to {more}.",
        "{winner} wins, {count} guesses to {more}.",
        count=fewer,
        more=more,
    )
