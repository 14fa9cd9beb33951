"""Printed cards, read as a phone's camera would read them."""

import io

import zxingcpp
from PIL import Image

from tests import club
from tournament.files.papers import cards

HALL = "http://192.168.100.200:8000"
SLUG = "جام-بهار"  # Escaped in a link, it makes a dense code.
PLACES = """cards => cards.map((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return [card.querySelector("h2 bdi").textContent, [left, top, right, bottom]];
})"""
SHARPNESS = 1.5  # 144 dots to the inch, which is less than any printer has.


def test_each_cards_code_leads_to_the_child_whose_name_it_bears(browser, file_desk):
    desk = file_desk
    club.start(desk, 9, SLUG)
    dealt = desk.tokens.deal(SLUG, url=HALL)
    links = {new.player: new.link.replace("#", "?lang=fa#") for new in dealt}
    a4 = {"viewport": {"width": 703, "height": 1000}, "device_scale_factor": SHARPNESS}
    with browser.new_page(**a4) as page:
        page.emulate_media(media="print")
        page.set_content(cards(desk.tournaments.roll(SLUG), dealt, "fa").content.decode())
        sheets = Image.open(io.BytesIO(page.screenshot(full_page=True)))
        places = page.locator("article").evaluate_all(PLACES)

    assert sorted(name for name, _ in places) == sorted(club.names(9))
    for name, box in places:
        (code,) = zxingcpp.read_barcodes(sheets.crop([edge * SHARPNESS for edge in box]))
        assert code.text == links[name]
        assert code.text.startswith(f"{HALL}/t/")
        assert desk.play.seat(code.text.partition("#")[2]).player == name
