"""A private service, as a child and a parent come to it."""

from playwright.sync_api import expect

from tests import club
from tests.web.hall import CODE, Hall, served
from tournament.web import gate


def test_one_scan_lets_a_device_in_until_its_link_is_revoked(browser, file_desk, monkeypatch):
    monkeypatch.setattr(gate, "RECHECK", 0)
    desk, faults = file_desk, []
    club.start(desk)
    with served(Hall(desk, private=True).app) as client, browser.new_context() as device:
        url, page = str(client.base_url), device.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        card = desk.tokens.create(player="Ada", tournament="cup", url=url)

        # A scanner opens the link from elsewhere.
        page.set_content(f'<a href="{card.link}">Open</a>')
        page.click("a")
        expect(page.locator("[data-entrant]")).to_be_visible()
        seq = desk.moves.code("cup/1", CODE).last_seq
        expect(page.locator("main")).to_have_attribute("data-seq", str(seq))

        # With the cookie lost, the card that the device remembers does instead.
        device.clear_cookies()
        with page.expect_response(lambda response: "live=1" in response.url):
            page.goto(f"{url}/t/cup")

        desk.tokens.revoke(card.id)
        desk.moves.guess("cup/1", "RRRR")
        page.wait_for_selector("#offline")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # Retries at once.
        expect(page.get_by_text("To play, scan your card")).to_be_visible()

        page.goto(desk.tokens.spectator_link(url=url, page="/t/cup").link)
        expect(page.locator("main")).to_contain_text("Ada")
    assert not faults
