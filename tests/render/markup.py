"""Reading a page as its reader would."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

_VOID = {"br", "col", "img", "input", "link", "meta"}
_UNSEEN = dict.fromkeys(map(ord, "\u200e\u2067\u2068\u2069"))


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, {name: value or "" for name, value in attributes})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag, f"</{tag}> closes something else."

    def handle_data(self, data):
        self.tree.data(data)


def parsed(html):
    """Of a page of the console, which is a title and a <main>, the <main>."""
    parser = _Parser()
    parser.feed(html.partition("</title>")[2] if html.lstrip().startswith("<title>") else html)
    return parser.tree.close()


def text(element):
    return " ".join("".join(element.itertext()).translate(_UNSEEN).split())


def with_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def rows(table):
    return [[text(cell) for cell in row] for row in table.iterfind("tbody/tr")]


def pegs(element):
    """Each row of pegs, as its letters."""
    return [text(row) for row in with_class(element, "pegs")]
