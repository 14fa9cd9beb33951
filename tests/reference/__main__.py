from tests.reference import DOCS, PAGES

for name, text in PAGES.items():
    (DOCS / name).write_text(text(), encoding="utf-8")
