from tests.club import play_out, start
from tests.web.hall import Hall
from tournament.service.live import lists


def test_old_tournaments_are_a_page_away_and_a_knockout_says_still_in(file_desk, monkeypatch):
    monkeypatch.setattr(lists, "PAGE", 1)
    for slug in "autumn", "winter":
        start(file_desk, 2, slug)
        play_out(file_desk, slug)
    hall = Hall(file_desk)

    def page(path, status=200):
        response = hall.request("GET", path, headers=hall.bearer("director"))
        assert response.status_code == status
        return response.text

    ada = f"/player?name=%40{file_desk.players.find('Ada').id}"
    for path, onward in (
        ("/?lang=en", "/?page=2&amp;lang=en"),
        ("/desk?lang=en", "/desk?page=2&amp;lang=en"),
        (ada, f"/player?page=2&amp;{ada.partition('?')[2]}&amp;lang=en"),
    ):
        first, second = page(path), page(f"{path}&page=2")
        assert f'rel="next" href="{onward}"' in first
        assert ("winter" in first, "autumn" in first) == (True, False)
        assert ("winter" in second, "autumn" in second) == (False, True)
        for beyond in 0, 3, 10**30:
            page(f"{path}&page={beyond}", 404)
    assert "won by" in page("/")

    start(file_desk, 4)
    assert "still in" in page(ada)
    assert "1 of 4" not in page(ada)
    assert page("/t/cup").count("still in") == 4
    assert 'id="results-sheet"' in page("/desk")
