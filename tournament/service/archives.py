"""Use cases: a tournament's whole log, out of one database and into another."""

from tournament.service.work import UseCases


class Archives(UseCases):
    pass
