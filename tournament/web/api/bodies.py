"""What writes send. Pegs, names and scores go to the service as they were typed."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from tournament.domain.draw.rounds import Seeding
from tournament.domain.play.clock import MAX_SECONDS
from tournament.service.use_cases.rounds import Pairing
from tournament.web.dependencies import MAX_NUMBER

Pegs = Annotated[str | list[str], Field(examples=["BRBG", ["red", "blue", "green", "yellow"]])]
Place = Annotated[StrictInt, Field(ge=1, le=MAX_NUMBER)]
Meant = Annotated[Place | None, Field(description="If the match is elsewhere, the answer is 409.")]
Scores = Annotated[
    dict[str, StrictInt | str | list[StrictInt | str]],
    Field(description="By name, the guesses used as breaker.", examples=[{"Ada": 5, "Ben": "x"}]),
]


class Body(BaseModel):
    # A misspelt `dry_run` must not be taken for a real one.
    model_config = ConfigDict(extra="forbid", frozen=True)


class Code(Body):
    pegs: Pegs
    game: Meant = None
    first_maker: str | None = None


class Guess(Body):
    pegs: Pegs
    game: Meant = None
    row: Meant = None
    feedback: Annotated[str | None, Field(examples=["1,2"])] = None
    as_given: bool = False


class Line(Body):
    line: Annotated[str, Field(examples=["RBGY 0,3", "code BRBG", "undo"])]
    game: Meant = None
    row: Meant = None
    as_given: bool = False
    first_maker: str | None = None


class Result(Body):
    scores: Scores
    dry_run: bool = False


class Ruling(Body):
    reason: str | None = None
    dry_run: bool = False


class PlayerRuling(Ruling):
    player: str


class Forfeit(Ruling):
    losers: list[str]


class Correction(Body):
    reason: str
    cascade: bool = False
    dry_run: bool = False


class ScoreCorrection(Correction):
    scores: Scores


class MoveCorrection(Correction):
    pegs: Pegs
    row: Annotated[Place | None, Field(description="Without one, the code is corrected.")] = None
    as_given: bool = False


class Pause(Body):
    reason: str | None = None


class HallPause(Pause):
    outage: Annotated[
        int, Field(ge=0, le=MAX_SECONDS, description="Seconds just gone, to charge nobody for.")
    ] = 0


class Time(Pause):
    seconds: Annotated[int, Field(ge=1, le=MAX_SECONDS)]
    player: Annotated[str | None, Field(description="By default the player to move.")] = None


class Entries(Body):
    players: list[str]


class Draw(Body):
    pairs: list[tuple[str, str]] = []
    bye: str | None = None
    half_byes: list[str] = []
    absent: list[str] = []
    present: list[str] = []
    dry_run: bool = False

    @property
    def pairing(self) -> Pairing:
        return Pairing(self.pairs, self.bye, self.half_byes, self.absent, self.present)


class Start(Draw):
    seeding: Seeding = "entry"


class NextRound(Draw):
    qualify: list[str] = []


class Repair(Draw):
    reason: str | None = None
