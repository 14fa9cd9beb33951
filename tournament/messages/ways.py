"""The ways out that several refusals share."""

from tournament.messages.message import Way, command, option

SEE_TOURNAMENT = Way("See {how}.", command("tournaments.show"))
SEE_MATCHES = Way("See {how}.", command("matches.all"))
SEE_OPEN_MATCHES = Way("See {how}.", command("matches.all", "open_only"))
SEE_MATCH = Way("See {how}.", command("matches.show"))
ENTER = Way("To enter players, use {how}.", command("tournaments.enter"))
START = Way("To start it, use {how}.", command("rounds.start"))
FINISH = Way("To end the tournament, use {how}.", command("tournaments.finish"))
UNDO_PAIRING = Way("To take the pairing back, use {how}.", command("rounds.undo"))
AS_GIVEN = Way("If that is how it stood on the board, use {how}.", option("as_given"))
CASCADE = Way("To go ahead, use {how}.", option("cascade"))
SEE_STANDINGS = Way("See {how}.", command("reports.standings"))
RESET_MATCH = Way("To clear the match, use {how}.", command("matches.reset"))
TAKE_BACK = Way("If you have just entered it yourself, use {how}.", command("matches.take_back"))
RESUME_HALL = Way("Use {how}.", command("clocks.resume_hall"))
REINSTATE = Way("If that was a mistake, use {how}.", command("tournaments.reinstate"))
REOPEN = Way("If that was a mistake, use {how}.", command("tournaments.reopen"))
