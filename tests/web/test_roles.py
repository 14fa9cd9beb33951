"""Every route against every role. Who may is written out here, and not read from the service."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from itertools import product

import httpx
import pytest
from freezegun import freeze_time

from tests import festival
from tests.web.hall import Hall
from tournament import Desk

EVERYONE = (
    *("stranger", "old card", "invitation", "applicant"),
    *("spectator", "player", "player elsewhere", "scorekeeper"),
    *("director elsewhere", "director here", "director"),
)
ANY_TOKEN = EVERYONE[2:]
DIRECTORS = "director here", "director"
DESK = "scorekeeper", *DIRECTORS

# As in docs/api.md, T is a tournament, M its match, F its festival and S a season. `a|b` is both.
ACCESS = {
    EVERYONE: """
        GET /healthz|openapi.json|shared.css|static|player|ladder|
        GET /t/{slug} /t/{slug}/projector|matches|invitation /t/{slug}/players|matches/{number}
        GET /api/tournaments|festivals|seasons|presets|players|ladder
        GET /api/presets/{preset} /api/players/{player}
        GET T T/matches|standings|bracket|log|live|check-in|clubs|prizes
        GET T/standings/{player} T/clubs/{club}
        GET M M/clock M/games/{g} M/games/{g}/review
        GET F F/standings|log|check-in|prizes F/standings/{club}
        GET S S/standings|log S/standings/{player}
        GET /console/paper
    """,
    ("stranger", *ANY_TOKEN): "GET /api/events /api/events/live",
    ANY_TOKEN: "GET /api/me",
    (): "GET /embed/{secret}.{format}",  # It has a token of its own in its address.
    ("invitation",): "POST T|F/joining/ask",
    ("applicant",): "POST T|F/joining/leave",
    ("player",): """
        GET /t/{slug}/play
        POST M/ready
    """,
    # These are of the card's holder alone, whatever the address says.
    ("player", "player elsewhere"): "GET /t/{slug}/play/warm-up|progress",
    ("invitation", "applicant", "player", "player elsewhere"): "GET /join",
    ("player", *DESK): "POST M/code|guesses|timeout-claim T/break",
    DESK: """
        GET M/own-code /console/t/{slug}/people
        POST M/lines|cells|scores|result|undo|take-back|timeout T|F/check-in
    """,
    (*DESK, "director elsewhere"): "GET /desk",
    DIRECTORS: """
        POST M/forfeit|correct|reset|table M/games/{g}/correct M/clock/pause|resume|time
        POST T/amend|enter|withdraw|edit-entry|reinstate|disqualify|adjust|decide
        POST T/start|finish|cancel|reopen T/rounds/next|repair|undo T/clocks/pause|resume
        POST T/imports/sheet T|F/cards F/clocks/pause|resume M/late-move/accept|refuse
        POST F/amend|remove|cancel|reopen|enter|move|start /api/practice/{slug}/play
        GET T/stats M/exports/replay.html M/games/{g}/exports/replay.html
        GET T|F/exports/standings.{format}|archive.jsonl|site.zip
        GET T|F/exports/check-in.html|round.html|prizes.html|certificates.html|report.html
        GET T/exports/bracket.{format}|sheet.{format}|clubs.{format}
        GET T|F/public-names|joining
        POST T|F/joining/open|close|admit|refuse T/keep-apart
        GET /console/t/{slug}/join|lesson|heats T|F/qualifiers
        GET T|F/exports/qualifiers.html|template.jsonl
        GET /console/t/{slug} /console/t/{slug}/settings|rounds|results|log|site
        GET /console/t/{slug}/people/{number}
    """,
    # Each is shown, or acts on, only what is public or within their reach.
    (*DIRECTORS, "director elsewhere"): """
        GET /api/tokens /console /console/helpers|players /console/players/ladder|{uid}
        GET /console/new/{kind}
        POST /api/tokens/{token_id}/revoke
    """,
    ("director",): """
        POST /api/tournaments|festivals|seasons|players|practice|tokens|address
        POST /api/players/{player}/edit|merge|split|remove|erase
        POST /api/imports/roster|archive /api/imports/roster/review
        POST T|F/enter-new T|F/imports/roster F/add|add-sections /api/practice/{slug}/discard
        POST S/amend|add|remove|cancel|reopen
        GET S/exports/standings.{format}|archive.jsonl|site.zip
        POST /api/tokens/website /api/tokens/spectator /api/tokens/spectator/replace|poster
        POST /api/database/rebuild|scrub|restore /api/database/backups/copy-to
        GET S/public-names
        POST T|F|S/public-names/surnames-first
        GET /api/address|database /api/database/verify|backup|backups /api/database/backups/file
        GET /console/connect|data /console/players/{uid}/progress
        GET /api/progress/{player} /api/exports/ladder.{format}
        POST /api/tournaments/{tournament}/repeat T|F/promote|substitute|let-stand
    """,
}
# What a card cannot read on a private service. Ada's is for cup, which is in no season.
NAMING_OTHERS = re.compile(
    r"/|/player|/ladder|/api/(tournaments|festivals|players|ladder|seasons.*)"
)
FOR_JOINERS = re.compile(
    r"/(healthz|openapi.json|shared.css|static|api/me|api/presets.*|console/paper|join|.*/joining.*)"
)
OF_ADA = re.compile(r".*{slug}.*|/api/players/{player}")
SHORT = {
    "T": "/api/tournaments/{slug}",
    "M": "/api/tournaments/{slug}/matches/{n}",
    "F": "/api/festivals/{slug}",
    "S": "/api/seasons/{slug}",
}


def written_out():
    for who, lines in ACCESS.items():
        for method, *patterns in map(str.split, lines.strip().splitlines()):
            for pattern in patterns:
                for first, *rest in product(*(part.split("|") for part in pattern.split("/"))):
                    yield (method, "/".join([SHORT.get(first, first), *rest])), set(who)


def offered(routes):
    for route in routes:
        if hasattr(route, "original_router"):
            yield from offered(route.original_router.routes)
        else:
            for method in getattr(route, "methods", {"GET"}) - {"HEAD"}:
                yield method, route.path.replace(":path}", "}")


def address(path):
    """Of something that is there, so that a route gets as far as asking who calls."""
    slugs = {"festivals": "spring", "practice": "spring", "seasons": "year"}
    slug = next((slugs[part] for part in path.split("/") if part in slugs), "cup")
    known = {"slug": slug, "format": "html", "kind": "festival", "player": "Ada"}
    known["tournament"] = slug
    path = re.sub("{(.*?)}", lambda name: known.get(name[1], "1"), path)
    return {"/static": "/static/site.css"}.get(path, path.replace("warm-up", "warm-up?seed=1"))


def is_a_shell(response):
    """A page that has nothing in it until its script asks again with a token."""
    return "This page needs JavaScript" in response.text and "Ada" not in response.text


@pytest.fixture(scope="module")
def tokens_and_desk(tmp_path_factory):
    """Whoever is confined here is confined to the festival of which cup is a section."""
    with Desk(tmp_path_factory.mktemp("roles") / "club.db") as desk:
        festival.set_up(desk, cup="swiss")
        desk.players.add("Ada", "Ben")
        desk.tournaments.enter("cup", "Ada", "Ben")
        desk.rounds.start("cup")
        desk.players.add("Yan", "Zed")
        desk.tournaments.create("vase")
        desk.tournaments.enter("vase", "Yan", "Zed")
        with freeze_time(datetime.now(UTC) - timedelta(31)):
            desk.tournaments.create("last-year")
            desk.tournaments.enter("last-year", "Ada", "Ben")
            old_card = desk.tokens.create(player="Ada", tournament="last-year")
            desk.rounds.start("last-year")
            desk.matches.forfeit("last-year/1", "Ben")
        desk.seasons.create("year")
        link = desk.joining.open("spring", url="http://hall").link
        tokens = {
            "applicant": desk.joining.ask("spring", "Kim"),
            "spectator": desk.tokens.spectator_link(),
            "player": desk.tokens.create(player="Ada", tournament="cup"),
            "player elsewhere": desk.tokens.create(player="Zed", tournament="vase"),
            "old card": old_card,
            "scorekeeper": desk.tokens.create("scorekeeper"),
            "director elsewhere": desk.tokens.create("director", tournament="vase"),
            "director here": desk.tokens.create("director", tournament="spring"),
            "director": desk.tokens.create("director"),
        }
        secrets = {who: made.token for who, made in tokens.items()}
        yield secrets | {"invitation": link.partition("#")[2]}, desk


@pytest.mark.parametrize("service", ["public", "private"])
def test_each_route_lets_in_only_those_who_may(tokens_and_desk, service):
    tokens, desk = tokens_and_desk
    app = Hall(desk, private=service == "private").app
    app.state.broadcast.closed = True  # So that a stream ends at once.
    app.openapi = dict  # The real schema takes seconds to make.
    expected = dict(written_out())
    assert expected.keys() == set(offered(app.routes))
    for (_, path), who in expected.items() if service == "private" else ():
        who -= set() if path == "/healthz" else {"stranger", "old card"}
        who -= set() if FOR_JOINERS.fullmatch(path) else {"invitation", "applicant"}
        who -= {"player", "player elsewhere"} if NAMING_OTHERS.fullmatch(path) else set()
        who -= {"player elsewhere"} if OF_ADA.fullmatch(path) else set()

    async def is_let_in(client, method, path, who):
        headers = {"Authorization": f"Bearer {tokens[who]}"} if who in tokens else {}
        # No write takes this, so whoever may make one is let in, and yet changes nothing.
        spoilt = method == "POST" and who in expected[method, path]
        body = {"dry_run": None, "expected_seq": "x"} if spoilt else None
        response = await client.request(method, address(path), headers=headers, json=body)
        client.cookies.clear()  # A private service leaves a pass, which a stranger would not have.
        assert response.status_code < 500, (path, who)
        if service == "private" and who in ("stranger", "old card", "player elsewhere"):
            assert not re.search(r"\b(Ada|Ben)\b", response.text), (path, who)
        refused = response.status_code in (401, 403, 429) and "not-your-move" not in response.text
        return not (refused or is_a_shell(response))

    async def found():
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://hall") as client:
            return {
                route: {who for who in EVERYONE if await is_let_in(client, *route, who)}
                for route in expected
            }

    let_in = asyncio.run(found())
    wrong = {route: who ^ expected[route] for route, who in let_in.items()}
    assert {route: who for route, who in wrong.items() if who} == {}
