"""What the stable words in a view are called for people. Templates know this as `labels`."""

from tournament.messages import Label, Message

TOURNAMENT_STATUSES = {
    "open": Label("tournament status", "Taking entries"),
    "running": Label("tournament status", "Live"),
    "finished": Label("tournament status", "Finished"),
    "cancelled": Label("tournament status", "Cancelled"),
}

SERIES_KINDS = {
    "festival": Label("before its name", "Festival"),
    "season": Label("before its name", "Season"),
}

STILL_IN = Label("in place of a rank", "still in")
TO_THE_DESK = Label("in place of a table", "Go to the desk")
WITHDRAWN = Label("beside a name", "withdrawn")
NO_SHOW = Label("beside a name", "did not play")
MOVED = Label("beside a name", "moved to another section")
DISQUALIFIED = Label("beside a name", "disqualified")
DROPPED = Label("a value left out of a tie-break", "dropped")

ROW_FATES = {
    "new": Label("a row of a list", "new"),
    "known": Label("a row of a list", "known"),
    "entered": Label("a row of a list", "already entered"),
    "skipped": Label("a row of a list", "left out"),
    "undecided": Label("a row of a list", "to decide"),
    "no-section": Label("a row of a list", "no section"),
    "bad": Label("a row of a list", "to correct"),
}

APPLICANTS = {
    "entered": Message("On the list"),
    "known": Message("Has played before"),
    "new": Message("Somebody new"),
}
MATCH_STATUSES = {
    "waiting": Label("match status", "Waiting"),
    "queued": Label("match status", "Waiting for a board"),
    "ready": Label("match status", "To play"),
    "playing": Label("match status", "In play"),
    "finished": Label("match status", "Finished"),
    **dict.fromkeys(["cancelled", "abandoned"], Label("match status", "Not played")),
}

GAME_STATUSES = {
    "playing": Label("game status", "in play"),
    "cracked": Label("game status", "cracked in {count}"),
    "uncracked": Label("game status", "not cracked, scores {count}"),
    "awarded": Label("game status", "awarded, scores {count}"),
    "void": Label("game status", "void"),
}

BRACKETS = {
    "winners": Label("bracket", "Winners’ bracket"),
    "losers": Label("bracket", "Losers’ bracket"),
    "final": Label("bracket", "Grand final"),
    "third-place": Label("bracket", "Third place"),
    "playoff": Label("bracket", "Playoff"),
}

CLOSING_ROUNDS = (
    Label("round", "Final"),
    Label("round", "Semi-finals"),
    Label("round", "Quarter-finals"),
)
"""By how many rounds follow."""

ORDINALS = (
    Label("a place or a prize", "First"),
    Label("a place or a prize", "Second"),
    Label("a place or a prize", "Third"),
    Label("a place or a prize", "Fourth"),
    Label("a place or a prize", "Fifth"),
    Label("a place or a prize", "Sixth"),
    Label("a place or a prize", "Seventh"),
    Label("a place or a prize", "Eighth"),
    Label("a place or a prize", "Ninth"),
    Label("a place or a prize", "Tenth"),
)
SHARED = Label("a place or a prize", "shared")
PROVISIONAL = Label("a result", "Provisional")

SOURCES = {
    "winner": Message("Winner of match {match}"),
    "loser": Message("Loser of match {match}"),
}

RESTS = {
    "bye": Label("why a player has no match", "Bye"),
    "half-bye": Label("why a player has no match", "Half bye"),
    "absent": Label("why a player has no match", "Absent"),
    "unpaired": Label("why a player has no match", "Not paired"),
    "sits-out": Label("why a player has no match", "Sits out"),
    "waiting": Label("why a player has no match", "Waiting"),
    "break": Label("why a player has no match", "On a break"),
}

AVERAGE_FAIR_SCORE = Message("Average fair score")
FORFEIT = Label("in place of a match's score", "forfeit")

COUNTS = {
    "played": Label("how many matches", "Played"),
    "won": Label("how many matches", "Won"),
    "drawn": Label("how many matches", "Drawn"),
    "lost": Label("how many matches", "Lost"),
    "byes": Label("how many matches", "Byes"),
}

TIEBREAKS = {
    "head-to-head": Label("tie-break", "Head to head"),
    "head-to-head-sweep": Label("tie-break", "Head-to-head sweep"),
    "guess-difference": Label("tie-break", "Guess diff."),
    "guess-difference-cut1": Label("tie-break", "Guess diff. cut 1"),
    "common-guess-difference": Label("tie-break", "Common guess diff."),
    "average-guesses": Label("tie-break", "Average guesses"),
    "fair-score": Label("tie-break", "Fair score"),
    "common-fair-score": Label("tie-break", "Common fair score"),
    "buchholz": Label("tie-break", "Buchholz"),
    "buchholz-cut1": Label("tie-break", "Buchholz cut 1"),
    "sonneborn-berger": Label("tie-break", "Sonneborn–Berger"),
    "wins": Label("tie-break", "Wins"),
    "points-a-match": Label("tie-break", "Points a match"),
    "codes-cracked": Label("tie-break", "Codes cracked"),
    "seed": Label("tie-break", "Seed"),
}

TIEBREAK_MEANINGS = {
    "head-to-head": Message("points won against the players who are level, if they have all met"),
    "head-to-head-sweep": Message(
        "1 for beating all the players who are level, −1 for losing to them all, and otherwise 0"
    ),
    "guess-difference": Message("the opponents’ guesses minus the player’s own; higher is better"),
    "guess-difference-cut1": Message(
        "the opponents’ guesses minus the player’s own, without their best match; higher is better"
    ),
    "common-guess-difference": Message(
        "the opponents’ guesses minus the player’s own, without any opponent whom one of the "
        "level players met by forfeit; higher is better"
    ),
    "average-guesses": Message("the guesses used in an average game; lower is better"),
    "fair-score": Message(
        "the guesses used in an average game, with the luck taken out; lower is better"
    ),
    "common-fair-score": Message(
        "the guesses used in an average game, with the luck taken out, and without any opponent "
        "whom one of the level players met by forfeit; lower is better"
    ),
    "buchholz": Message("the opponents’ points added up; higher means stronger opponents"),
    "buchholz-cut1": Message(
        "the opponents’ points added up, without the lowest; higher means stronger opponents"
    ),
    "sonneborn-berger": Message(
        "each opponent’s points times the points won against them, added up; higher means good "
        "results against strong players"
    ),
    "wins": Message("matches won, with forfeits but without byes"),
    "points-a-match": Message("the points divided by the matches played"),
    "codes-cracked": Message("how many codes the player cracked"),
    "seed": Message("the player’s place in the starting order; lower is better"),
}
"""For a legend, each after its heading."""

ABBREVIATIONS = {
    "head-to-head": Label("narrow column: head-to-head", "HTH"),
    "head-to-head-sweep": Label("narrow column: head-to-head-sweep", "HTHS"),
    "guess-difference": Label("narrow column: guess-difference", "GD"),
    "guess-difference-cut1": Label("narrow column: guess-difference-cut1", "GD1"),
    "common-guess-difference": Label("narrow column: common-guess-difference", "CGD"),
    "average-guesses": Label("narrow column: average-guesses", "AG"),
    "fair-score": Label("narrow column: fair-score", "FS"),
    "common-fair-score": Label("narrow column: common-fair-score", "CFS"),
    "buchholz": Label("narrow column: buchholz", "BU"),
    "buchholz-cut1": Label("narrow column: buchholz-cut1", "BU1"),
    "sonneborn-berger": Label("narrow column: sonneborn-berger", "SB"),
    "wins": Label("narrow column: wins", "WI"),
    "points-a-match": Label("narrow column: points-a-match", "PM"),
    "codes-cracked": Label("narrow column: codes-cracked", "CC"),
    "seed": Label("narrow column: seed", "SE"),
}
"""The tie-breaks' headings in the terminal."""

NARROW = {
    "number": Label("narrow column: an entrant's number", "No."),
    "group": Label("narrow column: group", "Gp"),
    "playoff": Label("narrow column: playoff", "PO"),
    "played": Label("narrow column: played", "P"),
    "won": Label("narrow column: won", "W"),
    "drawn": Label("narrow column: drawn", "D"),
    "lost": Label("narrow column: lost", "L"),
    "byes": Label("narrow column: byes", "Bye"),
    "points": Label("narrow column: points", "Pts"),
    "adjustment": Label("narrow column: a penalty or a bonus", "Adj"),
    "guesses": Label("narrow column: own guesses", "For"),
    "guesses_against": Label("narrow column: opponents' guesses", "Ag"),
}

ENCOUNTERS = {
    "won": Label("crosstable cell: won against this number", "W {opponent}"),
    "drawn": Label("crosstable cell: drew with this number", "D {opponent}"),
    "lost": Label("crosstable cell: lost to this number", "L {opponent}"),
    "to-play": Label("crosstable cell: is to play this number", "v {opponent}"),
    "bye": Label("crosstable cell", "bye"),
    "half-bye": Label("crosstable cell", "half bye"),
    "absent": Label("crosstable cell", "absent"),
}

CORRECTIONS = {
    "CodeCorrected": Message("The code was corrected."),
    "CodeUndone": Message("The code was taken back."),
    "GameVoided": Message("The game was made void."),
    "GuessCorrected": Message("Row {row} was corrected."),
    "GuessInserted": Message("A skipped row was put in as row {row}."),
    "GuessUndone": Message("Row {row} was taken back."),
    "MatchCancelled": Message("The match was cancelled."),
    "MatchForfeited": Message("The match was forfeited."),
    "MatchReset": Message("The match was reset."),
    "TimeoutUndone": Message("The timeout was taken back."),
    "WalkoverUndone": Message("The forfeit was taken back."),
    "TimeRanOut": Message("{entrant} ran out of time."),
}

HALL_PARTS = {
    "boards": Message("Live boards"),
    "standings": Message("Standings"),
    "arena": Message("Who plays where"),
    "line": Label("of an arena", "Next to play"),
    "prizes": Label("a paper", "Prizes"),
    "entrants": Message("Players"),
    "resting": Message("Not playing this round"),
    "found": Message("Players found"),
    "everyone": Message("Players by name"),
    "crosstables": Message("Crosstable"),
    "trees": Label("a knockout's tree", "Bracket"),
    "sections": Label("of a festival", "Sections"),
    "clubs": Message("Club table"),
}
