"""The routes that belong to no one tournament: players, presets, tokens and the database."""

from fastapi import Request

from tournament.files.archives import read_archive
from tournament.files.documents import Document
from tournament.files.exports import Exports
from tournament.files.papers import poster
from tournament.files.previews import preview_roster
from tournament.service.admin.address import Address
from tournament.service.admin.backups import BackupFile, Backups
from tournament.service.admin.database import Maintenance
from tournament.service.admin.tokens import Tokens
from tournament.service.archives.archives import Archives
from tournament.service.core.access.token_views import NewTokenView
from tournament.service.core.receipts.views import PlayerView
from tournament.service.live.feed import Feed
from tournament.service.people.players import Players
from tournament.service.people.rosters.rosters import Rosters
from tournament.service.tournaments.presets import Presets
from tournament.service.tournaments.tournaments import Tournaments
from tournament.web.api.documents import ROSTER, Upload
from tournament.web.api.routing import Routes
from tournament.web.negotiation import language_of

_SQLITE = "application/vnd.sqlite3"


def _backup(copy: bytes, _: Request) -> Document:
    return Document(copy, _SQLITE, "mastermind-backup.db")


def _earlier_backup(backup: BackupFile, _: Request) -> Document:
    return Document(backup.content, _SQLITE, backup.name)


def _the_player(added: list[PlayerView], _: Request) -> PlayerView:
    """Register a player. With `namesake`, a second person of a name that is in use."""
    return added[0]


def _as_it_is(file: bytes) -> bytes:
    return file


def _poster(spectators: NewTokenView, request: Request) -> Document:
    return poster(spectators, language_of(request))


router = Routes("/api", "club")

router.offer("/tournaments", Tournaments.all)
router.offer("/tournaments", Tournaments.create)
router.offer("/events", Feed.events)
router.offer("/presets", Presets.all)
router.offer("/presets/{preset}", Presets.named)

router.offer("/players", Players.all)
router.offer("/players", Players.add, _the_player, one="name")
router.offer("/players/{player:path}", Players.career)
router.offer("/players/{player:path}/edit", Players.edit)
router.offer("/players/{player:path}/merge", Players.merge)
router.offer("/players/{player:path}/split", Players.split)
router.offer("/players/{player:path}/remove", Players.remove)
router.offer("/players/{player:path}/erase", Players.erase)
router.offer("/progress/{player:path}", Players.progress)
router.offer("/ladder", Players.ladder)
router.offer("/exports/ladder.{format}", Exports.ladder)

router.offer("/imports/roster", Rosters.register, upload=ROSTER)
router.offer(
    "/imports/roster/review",
    Rosters.review,
    upload=Upload("preview", preview_roster, ROSTER.megabytes, options_of=ROSTER.read),
)
router.offer(
    "/imports/archive",
    Archives.import_,
    upload=Upload("archive", read_archive, 50, check=lambda archive, _: archive.verified()),
)

router.offer("/tokens", Tokens.all)
router.offer("/tokens", Tokens.create)
router.offer("/tokens/website", Tokens.website)
router.offer("/tokens/spectator", Tokens.spectator_link)
router.offer("/tokens/spectator/replace", Tokens.replace_spectator_link)
router.offer("/tokens/spectator/poster", Tokens.poster, _poster)
router.offer("/tokens/{token_id}/revoke", Tokens.revoke)

router.offer("/address", Address.show)
router.offer("/address", Address.choose)

router.offer("/database", Maintenance.info)
router.offer("/database/verify", Maintenance.verify)
router.offer("/database/rebuild", Maintenance.rebuild)
router.offer("/database/scrub", Maintenance.scrub)
router.offer("/database/backup", Maintenance.snapshot, _backup)
router.offer("/database/backups", Backups.all)
router.offer("/database/backups/file", Backups.download, _earlier_backup)
router.offer("/database/backups/copy-to", Backups.copy_to)
router.offer("/database/restore", Maintenance.go_back, upload=Upload("backup", _as_it_is, 500))
