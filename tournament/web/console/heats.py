"""A final's heats: bringing them in, and who has qualified from them."""

from tournament.service.console.calendar import Calendar
from tournament.web.console.visit import Director, pages
from tournament.web.pages.frame import Page

router = pages()


@router.get("/console/t/{slug}/heats")
def heats(visit: Director) -> Page:
    final = visit.desk.finals.qualifiers(visit.where.slug)
    used = {heat.slug for section in final.sections for heat in section.heats}
    others = (
        [] if visit.holder.confined_to else visit.desk.group(Calendar).heats_for(final.slug, used)
    )
    return visit.show("heats.html", final=final, others=others)
