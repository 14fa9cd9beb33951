"""A game for a player who is waiting."""

import random
from collections.abc import Sequence

from tournament.domain.errors import Conflict, Forbidden
from tournament.projections import lists
from tournament.service.core.access.permissions import recognise
from tournament.service.core.unit_of_work import UseCases
from tournament.service.live.position import position_of
from tournament.service.play.typed_rows import Pegs
from tournament.service.play.warm_up import WarmUp, WarmUpView


class WarmUps(UseCases):
    def on_a_phone(self, secret: str, seed: str, rows: Sequence[Pegs]) -> WarmUpView:
        """It can tell nothing of a real game: its code is not the player's to choose, and it is
        refused while they have one to play.
        """
        with self._session.reading() as work:
            card = recognise(work, secret)
            if not (card.slug and card.entrant):
                raise Forbidden("wrong-link", "That is for players.")
            stream = work.stream(card.slug)
            person = stream.names.entrant(card.entrant).player_id
            for slug, entrant in lists.entries_under_way(work.transaction, person):
                theirs = work.stream(slug)
                is_playing = any(each.status == "playing" for each in theirs.summaries(entrant))
                is_due = theirs is stream and position_of(stream, entrant).state is None
                if (is_playing or is_due) and not theirs.cancelled:
                    raise Conflict("match-to-play", "You have a match to play.")
            rules, player = stream.state.rules, stream.names(card.entrant)
        # The time at which a card was made is known to no phone.
        rng = random.Random(f"{card.id} {card.created} {seed}")
        warm_up = WarmUp(rules, player, self._session.reader, rng)
        for row in rows:
            warm_up.guess(row)
        return warm_up.view()
