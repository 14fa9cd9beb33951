"""axe-core, run on whatever a page of Chromium is showing."""

from collections import defaultdict
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "compatibility/node_modules/axe-core/axe.min.js"
GRAVE = ("serious", "critical")

# Every rule that axe runs by default. What is folded away is opened, as axe would pass over it.
# The one frame holds a printout, and those are audited by themselves. Preloading would fetch the
# styles against the pages' policy, for rules about sound and orientation.
RUN = """async () => {
    const folded = [...document.querySelectorAll("details:not([open])")];
    folded.forEach((each) => (each.open = true));
    const options = { resultTypes: ["violations"], preload: false, iframes: false };
    const { violations } = await axe.run(options);
    folded.forEach((each) => (each.open = false));
    return violations;
}"""
# What each element is, and what it is within. Only its words and its links are left out.
SHAPES = """() => [...document.body.querySelectorAll("*")].map((element) => {
    const shape = (each) => [each.tagName, each.classList, each.getAttributeNames()];
    const blank = !element.textContent.trim();
    const slides = element.scrollWidth > element.clientWidth;
    const shown = element.checkVisibility();
    return [shape(element.parentElement), shape(element), blank, slides, shown].join();
})"""


class Audit:
    def __init__(self, lang):
        if not AXE.exists():
            pytest.fail("axe-core is not installed. `make test-browsers` installs it, with npm.")
        self.lang = lang
        self._source = AXE.read_text("utf-8")
        self._faults = defaultdict(dict)
        self._shapes = set()

    def if_new(self, page, where):
        """A crawl meets the same page over and over with other names in it, and axe is slow."""
        shapes = set(page.evaluate(SHAPES))
        if not shapes <= self._shapes:
            self._shapes |= shapes
            self(page, where)

    def __call__(self, page, where):
        assert page.get_attribute("html", "lang") == self.lang, where
        if not page.evaluate("'axe' in window"):
            page.evaluate(self._source)
        for rule in page.evaluate(RUN):
            for node in rule["nodes"]:
                if node["impact"] in GRAVE:
                    found = self._faults[f"{rule['id']}: {rule['help']}"]
                    found.setdefault(node["html"][:200], f"{where}: {node['failureSummary']}")

    def report(self):
        """Empty if all is well."""
        return "\n".join(
            f"{rule}\n  {html}\n    {' '.join(why.split())}"
            for rule, found in self._faults.items()
            for html, why in found.items()
        )
