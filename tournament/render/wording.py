"""Views put into words: stages, seats, outcomes and corrections."""

from tournament.domain.rules import Rules
from tournament.render.language import Language
from tournament.service.presentation.views import (
    BracketView,
    EventView,
    GameView,
    MatchView,
    TournamentView,
)

_LAST_ROUNDS = ("stage.final", "stage.semi-final", "stage.quarter-final")


class Wording:
    def __init__(self, t: Language) -> None:
        self._t = t

    def bracket(self, match: MatchView) -> str:
        """Empty for a tournament's only bracket."""
        if match.bracket == "main":
            return ""
        if match.knockout:
            return self._t(f"bracket.{match.bracket}")
        return self._t("group", group=match.bracket)

    def round(self, match: MatchView, last: int | None = None) -> str:
        """Given its bracket's `last` round, a knockout's closing rounds go by name."""
        t = self._t
        if match.bracket == "third-place":
            return ""
        if match.bracket == "final":
            return t("stage.second-final") if match.round > 1 else ""
        counts_down = match.knockout and match.bracket in ("main", "playoff")
        if counts_down and last and last - match.round < len(_LAST_ROUNDS):
            return t(_LAST_ROUNDS[last - match.round])
        return t("round", round=match.round)

    def stage(self, match: MatchView, last: int | None = None) -> str:
        parts = filter(None, (self.bracket(match), self.round(match, last)))
        return self._t("language.comma").join(parts)

    def stages(self, view: BracketView) -> dict[int, str]:
        """By match number."""
        last = last_rounds(view)
        return {match.number: self.stage(match, last.get(match.bracket)) for match in view.matches}

    def heading(self, view: BracketView, matches: list[MatchView]) -> str:
        """What these matches, being played side by side, are called together."""
        last = last_rounds(view)
        names = (self.stage(m, last[m.bracket]) if m.knockout else self.round(m) for m in matches)
        return " / ".join(dict.fromkeys(names))

    def progress(self, tournament: TournamentView) -> str:
        t = self._t
        if tournament.winners:
            winners = tournament.winners
            state = t("progress.won", count=len(winners), winners=t.listed(winners))
        elif tournament.status == "open":
            state = t("progress.open", count=len(tournament.entrants))
        else:
            state = t("progress.played", done=tournament.matches_finished, all=tournament.matches)
        return f"{t(f'format.{tournament.format}')} — {state}"

    def tiebreak(self, name: str) -> str:
        return self._t.phrases.get(f"tiebreak.{name}", name)

    def seat(self, match: MatchView, seat: int) -> str:
        """Its player, or where they will come from."""
        player, source = match.players[seat], match.sources[seat]
        if player is None and source and match.entrants[seat] is None:
            return self._t(f"seat.{source.kind}", match=source.match)
        return player or self._t("seat.empty")

    def total(self, match: MatchView, seat: int) -> str:
        """A player who has yet to break a code has no total, rather than a brilliant zero."""
        return self._t.number(match.score[seat] or None if match.score else None)

    def result(self, match: MatchView) -> str:
        """Brief enough for a column, and empty until the match is finished."""
        if match.forfeit:
            return self._t("forfeit")
        return self._t.score(match.score) if match.score and match.status == "finished" else ""

    def outcome(self, match: MatchView) -> str:
        t = self._t
        if match.status != "finished":
            return t(f"match-status.{match.status}")
        if match.forfeit:
            return t("outcome.forfeit", winner=match.winner) if match.winner else t("outcome.none")
        fewer, more = sorted(match.score or (0, 0))
        if match.winner is None:
            return t("outcome.draw", count=fewer) if match.score else t("outcome.none")
        key = "outcome.seed" if fewer == more else "outcome.win"
        return t(key, winner=match.winner, count=fewer, more=more)

    def ending(self, game: GameView) -> str:
        return self._t(f"game-status.{game.status}", count=game.score)

    def board(self, rules: Rules) -> str:
        colours = len(rules.colours)
        return self._t("board.size", pegs=rules.pegs, colours=colours, guesses=rules.max_guesses)

    def correction(self, event: EventView) -> str:
        key = f"correction.{event.type}"
        if key not in self._t.phrases:
            return event.text
        return self._t(key, row=event.data.get("row"), player=event.data.get("entrant"))


def last_rounds(view: BracketView) -> dict[str, int]:
    """By knockout bracket."""
    matches = sorted(view.matches + view.unplayed, key=lambda match: match.round)
    return {match.bracket: match.round for match in matches if match.knockout}
