"""Use case: importing a score sheet of either kind."""

from collections.abc import Sequence

from tournament.domain.errors import Conflict
from tournament.messages import hints
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.unit_of_work import UseCases
from tournament.service.play.sheets.moves import store_moves
from tournament.service.play.sheets.results import store_results
from tournament.service.play.sheets.rows import Sheet, SheetImport, SheetReport
from tournament.service.tournaments.tournaments import Tournaments


class Sheets(UseCases):
    @writes(DIRECTOR, within="slug", slow=True)
    def import_(
        self,
        slug: str,
        sheet: Sheet,
        *,
        as_given: bool = False,
        decide: Sequence[str] = (),
        progress: Progress = quietly,
    ) -> SheetReport:
        """Store all that the sheet adds to the record, or refuse it with every bad row.

        `decide` answers its questions: `7=keep`, `7=skip`, `7=rematch` or `7=correction`.
        """
        if Tournaments(self._session).show(slug).status == "open":
            raise Conflict("not-started", "{slug} has no matches yet.", hints.START, slug=slug)
        with self._session.importing().together() as session, session.viewing(slug):
            job = SheetImport(session, slug, progress, decide)
            if sheet.moves:
                store_moves(job, job.taken_up(sheet.moves), as_given)
            if sheet.results:
                store_results(job, job.taken_up(sheet.results))
            job.faults.refuse_if_any()
            matches = job.matches.all(slug)
            tournament = Tournaments(session).show(slug)
            unchanged = job.seen - job.changed
            return SheetReport(
                self._session.dry_run,
                matches=[match for match in matches if match.number in job.changed],
                already_recorded=[
                    m.match for m in matches if m.number in unchanged and m.status != "ready"
                ],
                notes=[*map(session.reader.say, job.reading.notes()), *job.notes],
                reading=job.reading.view(session.reader),
                next=tournament.next,
                next_step=tournament.next_step,
            )
