"""What the director asks of a pairing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tournament.domain.errors import Conflict
from tournament.messages import Hint, option


@dataclass(frozen=True)
class PairingOverrides:
    pairs: tuple[tuple[int, int], ...] = ()
    bye: int | None = None
    half_byes: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    present: tuple[int, ...] = ()
    """Excused from this round earlier, and here after all."""
    clubs: Mapping[int, str] = field(default_factory=dict)

    @property
    def placed(self) -> list[int]:
        """The players whose round the director has settled."""
        paired = [player for pair in self.pairs for player in pair]
        return [*paired, *filter(None, [self.bye]), *self.half_byes, *self.absent]

    def require_none(self) -> None:
        kinds = "pairs", "bye", "half_byes", "absent", "present"
        if given := [option(kind) for kind in kinds if getattr(self, kind)]:
            raise Conflict(
                "not-swiss",
                "Chosen pairs, byes, half byes and absences are for Swiss rounds only.",
                Hint("Leave out {how}.", *given),
            )
