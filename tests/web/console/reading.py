"""The console as a browser would use it, without the browser."""

import json
from html.parser import HTMLParser
from urllib.parse import urlencode

from tests.web.hall import Hall


class Shown(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.text, self.elements = html, "", []
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.elements.append(dict(attributes))

    def handle_data(self, data):
        self.text += data

    def having(self, name, value=None):
        return [each for each in self.elements if name in each and value in (None, each[name])]

    def __getitem__(self, id):
        (found,) = self.having("id", id)
        return found


def page(hall, address, who="director", status=200):
    """`who` is as for a `Hall`, or else a token."""
    token = hall.token(who) if isinstance(who, str) else who
    response = hall.request("GET", address, headers={"Authorization": f"Bearer {token.token}"})
    assert response.status_code == status, response.text
    return Shown(response.text)


class Director:
    def __init__(self, desk, who="director", **service):
        self.hall = Hall(desk, **service)
        self._who, self._bearer = who, self.hall.bearer(who)

    def open(self, address, status=200):
        return page(self.hall, address, self._who, status)

    def send(self, form, **fields):
        fields = json.loads(form.get("data-sends", "{}")) | fields
        url, method = form["data-url"], form["data-method"]
        if method == "GET":
            url, fields = f"{url}&{urlencode(fields, doseq=True)}", None
        response = self.hall.request(method, url, headers=self._bearer, json=fields)
        assert response.status_code == 200, response.text
        return response
