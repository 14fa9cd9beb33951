"""On a terminal, no surname is published for want of asking."""

import pytest

pytestmark = pytest.mark.usefixtures("terminal")


def enter(desk, *names):
    desk.players.add(*names)
    desk.tournaments.create("cup")
    desk.tournaments.enter("cup", *names)


@pytest.mark.parametrize(
    ("names", "answer"), [(("Sara Karimi", "Ben Okri"), 1), (("Karimi Sara", "Okri Ben"), 2)]
)
def test_the_order_of_names_is_asked(cli, file_desk, tmp_path, names, answer):
    enter(file_desk, *names)
    asked = cli(f"publish cup -o '{tmp_path / 'site'}'", input=f"{answer}\n")
    assert "Which comes first" in asked.stderr
    site = "".join(page.read_text("utf-8") for page in (tmp_path / "site").rglob("*.html"))
    assert "Sara K." in site
    assert "Karimi" not in site
    assert "Okri" not in site


def test_stopping_publishes_nothing(cli, file_desk, tmp_path):
    enter(file_desk, "Karimi Sara", "Okri Ben")
    cli(f"publish cup -o '{tmp_path / 'site'}'", input="3\n", exits=1)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("names", "flags"),
    [(("Karimi, Sara", "OKRI Ben", "Ada"), ""), (("Sara Karimi", "Ben Okri"), "--full-names")],
)
def test_nothing_is_asked_where_the_order_decides_nothing(cli, file_desk, tmp_path, names, flags):
    enter(file_desk, *names)
    assert not cli(f"publish cup -o '{tmp_path / 'site'}' {flags}").stderr
    assert (tmp_path / "site" / "index.html").exists()
