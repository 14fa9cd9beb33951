"""What a match's bracket and round are called, in the terminal, on paper and on every page."""

from tournament.domain.draw.formats import named
from tournament.messages import Label, Listed, Message
from tournament.render import labels
from tournament.service.core.receipts.views import MatchView


def bracket_name(match: MatchView) -> Message | None:
    """None for a tournament's only bracket."""
    if match.bracket == "main":
        return None
    if match.knockout:
        return labels.BRACKETS[match.bracket]
    return Message("Group {group}", group=match.bracket)


def round_name(match: MatchView) -> Message | None:
    """None where the bracket's name says it all."""
    if match.bracket == "third-place" or not match.round:
        return None
    if match.bracket == "final":
        return Label("of a grand final", "Second match") if match.round > 1 else None
    if match.rounds_after is not None and match.rounds_after < len(labels.CLOSING_ROUNDS):
        return labels.CLOSING_ROUNDS[match.rounds_after]
    return Message("Round {round}", round=match.round)


def stage_name(match: MatchView) -> Message:
    if not match.round:
        return named("solo" if match.is_solo else "arena").label
    return Listed([bracket_name(match), round_name(match)], "commas")
