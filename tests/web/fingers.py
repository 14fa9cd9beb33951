"""Working a page in the browser."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def settle(page):
    """A page takes no further change until its last one is answered."""
    page.wait_for_selector("body:not(.sending)")


def tap(phone, letters):
    settle(phone)
    for letter in letters:
        phone.tap(f"[data-key={letter}]")


def expect_rows(page, *letters):
    expect(page.locator(".turns .pegs:visible:not(:has(.hole))")).to_have_text(list(letters))


def enter(page, line):
    settle(page)
    page.keyboard.type(line)
    page.keyboard.press("Enter")
