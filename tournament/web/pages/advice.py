"""What a phone tells its player, in words for a child of eight. Templates know it as `advice`."""

from typing import NamedTuple

from tournament.messages import Listed, Message, Plural
from tournament.render import labels
from tournament.render.reader import DocumentReader
from tournament.service.core.receipts.fair_scores import solo_result
from tournament.service.core.receipts.views import GameView, MatchView
from tournament.service.live.play import SeatView
from tournament.service.live.position import CorrectionView, State
from tournament.web.pages.situations import is_at_the_board


class Words(NamedTuple):
    now: Message
    next: Message


_STAY = Message("Stay nearby. This page will show what comes next.")
_WATCH = Message("Thank you for playing! You can watch the other matches.")
_SEE_STANDINGS = Message("Thank you for playing! See the standings for everyone’s place.")
_ASK = Message("If that is a mistake, tell the director.")
_WAIT_FOR_THEM = Message("Wait here. This page will change when they have finished.")
_AWAIT_OPPONENT = Message("Stay nearby. This page will show who you play, and where.")

WORDS: dict[State, Words] = {
    "not-started": Words(
        Message("You are on the list. The tournament has not started yet."),
        Message("Keep this page open. It will change when play begins."),
    ),
    "removed": Words(Message("You are no longer on the list of players."), _ASK),
    "left-out": Words(
        Message("You had not checked in, so the draw was made without you."),
        Message("Go to the desk, and say that you are here."),
    ),
    "moved": Words(
        Message("You have been moved to {section}."),
        Message("This card is for your old section. Go to the desk for a new one."),
    ),
    "not-ready": Words(
        Message("Are you ready?"),
        Message("Sit at table {table}, then tap the button. The clock starts when you both have."),
    ),
    "opponent-not-ready": Words(
        Message("{opponent} is not ready yet."),
        Message("The clock starts when your opponent is ready."),
    ),
    "paused": Words(
        Message("The director has paused the clock."),
        Message("Wait until it starts again. You lose no time."),
    ),
    "late-move": Words(
        Message("Your row arrived after your time ran out. It has been kept."),
        Message("Put your hand up. The director decides if it counts."),
    ),
    "opponent-late-move": Words(
        Message("Your opponent’s row arrived late."),
        Message("Wait. The director decides if it counts."),
    ),
    "code": Words(
        Message("Choose your secret code"),
        Message("Hide your screen! {opponent} will try to guess it."),
    ),
    "guess": Words(Message("Your turn to guess."), Message("Tap colours to fill the row.")),
    "opponent-code": Words(
        Message("{opponent} is choosing a secret code."),
        Message("Do not look! Then it is your turn to guess."),
    ),
    "opponent-guess": Words(
        Message("{opponent} is guessing your code."),
        Message("Just watch. The marks are given for you."),
    ),
    "queued": Words(
        Message("You are waiting for a free board."),
        Message("Keep this page open. It will show your table."),
    ),
    "in-line": Words(Message("You are in line for your next match."), _AWAIT_OPPONENT),
    "on-a-break": Words(
        Message("You are taking a break."), Message("Tap the button when you want to play again.")
    ),
    "opponent-busy": Words(Message("{opponent} has another match to play first."), _WAIT_FOR_THEM),
    "sits-out": Words(
        Message("It is your turn to rest for a round."),
        Message("Your match begins when {opponent} has finished playing."),
    ),
    "opponent-unknown": Words(Message("Your next opponent is not known yet."), _AWAIT_OPPONENT),
    "losers-bracket": Words(
        Message("You lost a match, but you have a second chance in the losers’ bracket."),
        _AWAIT_OPPONENT,
    ),
    "between-rounds": Words(Message("You have finished this round."), _STAY),
    "won-by-forfeit": Words(Message("You win this match, as your opponent forfeited it."), _STAY),
    "lost-by-forfeit": Words(
        Message("You lost this match by forfeit, but you are still in the tournament."),
        Message("Tell the director that you are here."),
    ),
    "bye": Words(Message("You have a bye: you rest this round, and it counts as a win."), _STAY),
    "half-bye": Words(
        Message("You have a half bye: you rest this round, and it counts as a draw."), _STAY
    ),
    "absent": Words(
        Message("You are marked absent, so you have no match this round."),
        Message("Tell the director that you are here."),
    ),
    "unpaired": Words(
        Message("You joined after this round was paired, so you have no match in it."),
        Message("Ask the director for a match, or wait for the next round."),
    ),
    "awaiting-cut": Words(
        Message("You have played all your rounds. The best players go on to a playoff."),
        Message("Stay nearby. This page will show if you are one of them."),
    ),
    "all-played": Words(
        Message("You have played all your matches."),
        Message("Others are still playing. Stay for the final places."),
    ),
    "withdrawn": Words(Message("You have left the tournament, and play no more matches."), _ASK),
    "disqualified": Words(
        Message("You are disqualified, and play no more matches."),
        Message("Ask the director to tell you why."),
    ),
    "knocked-out": Words(Message("You are knocked out, and play no more matches."), _WATCH),
    "missed-cut": Words(Message("You did not reach the playoff this time."), _WATCH),
    "champion": Words(
        Message("You won the tournament!"), Message("Well done! Go and see the director.")
    ),
    "shared-first": Words(
        Message("You share first place!"), Message("Well done! Go and see the director.")
    ),
    "finished": Words(Message("The tournament is over."), _SEE_STANDINGS),
    "finished-early": Words(
        Message("The director has ended the tournament early."), _SEE_STANDINGS
    ),
    "cancelled": Words(Message("This tournament has been cancelled."), _ASK),
}

_KNOCKOUT_BYE = Words(
    Message("You have a bye: you go through to the next round without playing."), _AWAIT_OPPONENT
)
_CORRECTIONS = {
    **labels.CORRECTIONS,
    "WrongMarkRuled": labels.CORRECTIONS["GuessCorrected"],
    "LateMoveRuled": Message("The director has accepted the late move."),
    "MatchSeated": Message("Your pairing has changed. Look at who you play, and where."),
    "MatchCalledOff": Message("Your opponent had to stop, so that match does not count."),
    "TableChanged": Message("Your match has moved. Go to table {table}."),
}


class Advice:
    def __init__(self, seat: SeatView, t: DocumentReader) -> None:
        assert seat.state
        self._seat, self._t = seat, t
        self._words = _KNOCKOUT_BYE if seat.state == "bye" and seat.still_in else WORDS[seat.state]
        if seat.state == "all-played" and seat.last and seat.last.is_solo:
            self._words = self._words._replace(now=Message("You have played all your games."))
        self.at_the_board = is_at_the_board(seat)
        due = seat.match if seat.match and seat.match.turn else next(iter(seat.upcoming), None)
        self.match: MatchView | None = due
        """The one that they are playing, or else their next."""
        self.opponent = due and self.opponent_in(due)

    def opponent_in(self, match: MatchView) -> str | None:
        return match.players[1 - match.entrants.index(self._seat.entrant)]

    @property
    def now(self) -> str:
        return self._say(self._words.now)

    @property
    def next(self) -> str:
        if self.at_the_board and self._seat.table_in_use:
            return self._say(Message("Table {table} is not free yet. Wait, and begin when it is."))
        return self._say(self._words.next)

    def result(self, match: MatchView) -> str:
        """Of a finished match."""
        if match.is_solo:
            score = not match.forfeit and match.score
            return self._t.say(solo_result(self._seat.player, score, stopped=match.stopped))
        if match.winner == self._seat.player:
            told = Message("You won your match against {opponent}.")
        elif match.winner or match.forfeit:
            told = Message("You lost your match against {opponent}.")
        else:
            told = Message("You drew your match against {opponent}.")
        return self._t.say(told, {"opponent": self.opponent_in(match)})

    def ending(self, game: GameView) -> str:
        guessed = game.codebreaker == self._seat.player
        fields = {"opponent": game.codemaker if guessed else game.codebreaker}
        why = [_ending(game, self._seat.player, guessed), _counts(game, guessed)]
        return self._t.say(Listed(why, "sentences"), fields)

    def corrections(self) -> str:
        """The last two. A reset is left out if it only made way for a corrected result."""
        every = self._seat.corrections
        rescored = any(each.match for each in every)
        told = [each for each in every if not (rescored and each.type == "MatchReset")][-2:]
        sentences = [*dict.fromkeys(map(self._correction, told))]
        if self.at_the_board and any(each.game or each.type == "MatchReset" for each in told):
            sentences.append(self._t.say(Message("Look at the board again.")))
        return " ".join(sentences)

    def _correction(self, correction: CorrectionView) -> str:
        if match := correction.match:
            corrected = self._t.say(Message("A result of yours was corrected."))
            return f"{corrected} {self.result(match)}"
        told = _CORRECTIONS[correction.type]
        if correction.game:
            told = Message("Game {game}: {correction}", game=correction.game, correction=told)
        return self._t.say(told, {"row": correction.row, "table": self.match and self.match.table})

    def _say(self, message: Message) -> str:
        table = self.match and self.match.table
        section = self._seat.moved_to and self._seat.moved_to.name
        return self._t.say(message, {"opponent": self.opponent, "table": table, "section": section})


def _ending(game: GameView, player: str | None, guessed: bool) -> Message:
    if game.out_of_time == player:
        return Message("Your time ran out.")
    if game.out_of_time:
        return Message("{opponent} ran out of time.")
    if game.status == "void":
        return Message("A mark was wrong, so this game is played again with a new code.")
    if game.status == "awarded":
        return Message("A mark was wrong, so this game ends here.")
    if game.status == "uncracked":
        if guessed:
            return Message("You have no guesses left.")
        return Message("{opponent} did not crack your code.")
    if guessed:
        return Plural(
            "You cracked the code in {count} guess!",
            "You cracked the code in {count} guesses!",
            count=game.score or 0,
        )
    return Plural(
        "{opponent} cracked your code in {count} guess.",
        "{opponent} cracked your code in {count} guesses.",
        count=game.score or 0,
    )


def _counts(game: GameView, guessed: bool) -> Message | None:
    if game.score is None or game.status == "cracked":
        return None
    if guessed:
        return Plural(
            "It counts as {count} guess for you.",
            "It counts as {count} guesses for you.",
            count=game.score,
        )
    return Plural(
        "It counts as {count} guess for them.",
        "It counts as {count} guesses for them.",
        count=game.score,
    )
