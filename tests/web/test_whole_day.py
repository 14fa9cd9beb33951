"""A director with a token, and no command line."""

import csv
import io
import re

import pytest

from tests.files.workbooks import tables
from tests.web.hall import Hall

NAMES = {
    "en": ["Ada", "Ben", "Cy", "Dara", "Elif", "Femi", "Gil"],
    "fa": ["آوا", "بهار", "پارسا", "دارا", "سارا", "کاوه", "مینا"],
}
SENTENCES = ("changes", "next", "detail", "title", "notes", "note", "text", "summary", "reason")


def sentences_in(answer, key=None):
    if isinstance(answer, dict):
        return [s for key, value in answer.items() for s in sentences_in(value, key)]
    if isinstance(answer, list):
        return [s for value in answer for s in sentences_in(value, key)]
    return [answer] if key in SENTENCES and answer else []


@pytest.mark.parametrize("lang", NAMES)
def test_a_script_runs_a_swiss_with_a_playoff_and_downloads_the_results(desk, lang):
    hall, heard = Hall(desk), []
    slug = {"en": "cup", "fa": "جام"}[lang]
    cup = f"/api/tournaments/{slug}"

    def ask(method, path, status=200, **options):
        headers = hall.bearer("director") | {"Accept-Language": f"{lang}-XX, de;q=0.9"}
        response = hall.request(method, path, headers=headers, **options)
        assert response.status_code == status, response.text
        if "content-disposition" in response.headers:
            return response.content
        heard.extend(sentences_in(response.json()))
        return response.json()

    def post(path, status=200, **body):
        return ask("POST", path, status, json=body)

    first, second, *rest = names = NAMES[lang]
    assert post("/api/players", name=first, club="North")["club"] == "North"
    post("/api/players", 409, name=first)
    post("/api/players", 422, club="North")
    post("/api/players", name=second)
    post("/api/tournaments", 422, slug=slug, pegs=9)
    post("/api/tournaments", 404, slug=slug, rules="?")
    created = post("/api/tournaments", slug=slug, rules="extended", format="swiss", rounds=3)
    assert created["next_step"] == "enter"
    post(f"{cup}/start", 409)
    post(f"{cup}/amend", rounds=2, top_cut=2)
    assert post(f"{cup}/enter", players=[first, second])["next_step"] == "start"
    ask("POST", f"{cup}/imports/roster", 422, content="\n".join(rest * 2))
    assert ask("POST", f"{cup}/imports/roster", content="\n".join(rest))["entered"] == rest

    steps = [post(f"{cup}/start")["next_step"]]
    post(f"{cup}/rounds/next", 409)
    for line in ("BRBG", "RRRR", "undo", "BRBG", "WWOP", "RRRR", "WWOP"):
        post(f"{cup}/matches/1/lines", line=line)
    post(f"{cup}/matches/1/lines", 409, line="RRRR")
    while steps[-1] != "finished":
        if steps[-1] != "play":
            steps.append(post(f"{cup}/rounds/next")["next_step"])
        for match in ask("GET", f"{cup}/matches?open=true"):
            better, worse = sorted(match["players"], key=names.index)
            receipt = post(f"{cup}/matches/{match['number']}/result", scores={better: 4, worse: 6})
        steps.append(receipt["next_step"])
    assert steps == ["play", "next-round", "play", "playoff", "play", "finished"]

    winner = ask("GET", cup)["winners"][0]
    for path in ("log", "stats", f"standings/{second}", "matches/1/games/1", "bracket"):
        ask("GET", f"{cup}/{path}")
    ask("GET", "/api/nowhere", 404)
    table = csv.DictReader(
        io.StringIO(ask("GET", f"{cup}/exports/standings.csv").decode("utf-8-sig"))
    )
    assert next(table)["player"] == winner
    sheets = tables(ask("GET", f"{cup}/exports/standings.xlsx"))
    header, top, *_ = next(iter(sheets.values()))
    assert top[:2] == [1, winner]

    # A route or a field to send is in backticks, and is the same in every language.
    prose = [re.sub("`.*?`", "", text) for text in (*heard, *header, *sheets)]
    assert len(prose) > 100
    english = [text for text in prose if re.search("[a-z]{2,} [a-z]{2,}", text, re.IGNORECASE)]
    if lang == "fa":
        assert english == []
        assert [text for text in prose if not re.search("[آ-ی۰-۹]", text)] == []
    else:
        assert [text for text in prose if re.search("[آ-ی۰-۹]|--[a-z]", text)] == []
