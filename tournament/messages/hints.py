"""The ways out that several refusals share."""

from tournament.messages.message import Hint, command, option

SEE_TOURNAMENT = Hint("See {how}.", command("tournaments.show"))
SEE_MATCHES = Hint("See {how}.", command("matches.all"))
SEE_OPEN_MATCHES = Hint("See {how}.", command("matches.all", "open_only"))
SEE_MATCH = Hint("See {how}.", command("matches.show"))
ENTER = Hint("To enter players, use {how}.", command("tournaments.enter"))
START = Hint("To start it, use {how}.", command("rounds.start"))
FINISH = Hint("To end the tournament, use {how}.", command("tournaments.finish"))
UNDO_PAIRING = Hint("To take the pairing back, use {how}.", command("rounds.undo"))
AS_GIVEN = Hint("If that is how it stood on the board, use {how}.", option("as_given"))
CASCADE = Hint("To go ahead, use {how}.", option("cascade"))
SEE_STANDINGS = Hint("See {how}.", command("reports.standings"))
RESET_MATCH = Hint("To clear the match, use {how}.", command("matches.reset"))
TAKE_BACK = Hint("If you have just entered it yourself, use {how}.", command("matches.take_back"))
RESUME_HALL = Hint("Use {how}.", command("clocks.resume_hall"))
REINSTATE = Hint("If that was a mistake, use {how}.", command("tournaments.reinstate"))
REOPEN = Hint("If that was a mistake, use {how}.", command("tournaments.reopen"))
