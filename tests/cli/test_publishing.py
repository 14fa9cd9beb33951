"""No surname is published for want of asking."""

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
    cli(f"publish cup -o '{tmp_path / 'site'}'", input="5\n", exits=1)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("names", "flags"),
    [(("Karimi, Sara", "OKRI Ben", "Ada"), ""), (("Sara Karimi", "Ben Okri"), "--full-names")],
)
def test_nothing_is_asked_where_the_order_decides_nothing(cli, file_desk, tmp_path, names, flags):
    enter(file_desk, *names)
    assert not cli(f"publish cup -o '{tmp_path / 'site'}' {flags}").stderr
    assert (tmp_path / "site" / "index.html").exists()


def public(desk):
    return {each.name: each.public_name for each in desk.players.public_names("cup")}


def test_each_school_has_its_own_answer_and_nobody_is_asked_about_twice(cli, file_desk, tmp_path):
    file_desk.players.add("Ada King Lovelace", club="Oakwood")
    file_desk.players.add("احمدی محمد رضا", club="Hafez")
    file_desk.tournaments.create("cup")
    file_desk.tournaments.enter("cup", "Ada King Lovelace", "احمدی محمد رضا")
    asked = cli("token website cup https://school.example", input="4\n1\n2\n")
    assert "Oakwood: Ada King Lovelace" in asked.stderr
    assert set(public(file_desk).values()) == {"Ada L.", "محمد رضا ا."}
    assert not cli(f"publish cup -o '{tmp_path / 'site'}'").stderr


@pytest.mark.parametrize(("late", "answer"), [("Tom Fairbanks", 1), ("Fairbanks Tom", 2)])
def test_a_latecomer_among_surnames_first_has_initials_until_it_is_said(
    cli, file_desk, tmp_path, late, answer
):
    enter(file_desk, "Karimi Sara", "Okri Ben")
    file_desk.players.surnames_first("cup")
    file_desk.tournaments.enter_new("cup", late)
    assert public(file_desk)[late] == ("T. F.", "F. T.")[answer - 1]
    cli(f"publish cup -o '{tmp_path / 'site'}' --json")
    assert not any("Fairbanks" in p.read_text("utf-8") for p in tmp_path.glob("site/**/*.html"))
    cli(f"publish cup -o '{tmp_path / 'site'}'", input=f"{answer}\n")
    assert set(public(file_desk).values()) == {"Sara K.", "Ben O.", "Tom F."}


@pytest.mark.parametrize("command", ["publish cup -o '{site}'", "token website cup a.example"])
def test_a_script_is_not_asked_and_gets_initials(cli, file_desk, tmp_path, command):
    enter(file_desk, "Karimi Sara", "Ben Okri", "ROTH Ida")
    told = cli(command.format(site=tmp_path / "site") + " --json").stdout
    assert "2 players are shown by initials" in told
    assert set(public(file_desk).values()) == {"K. S.", "B. O.", "Ida R."}
    site = "".join(page.read_text("utf-8") for page in tmp_path.glob("site/**/*.html"))
    assert "Karimi" not in site
    assert "--no-surnames-first" in cli("player public-names cup").stdout


def test_a_name_that_is_respelt_is_in_doubt_again(file_desk):
    enter(file_desk, "Karimi Sara", "Okri Ben")
    file_desk.players.surnames_first("cup")
    file_desk.players.edit("Karimi Sara", name="Karimi Sarah")
    assert public(file_desk)["Karimi Sarah"] == "K. S."
    file_desk.players.surnames_first("cup")
    assert public(file_desk)["Karimi Sarah"] == "Sarah K."


def test_a_name_that_is_corrected_may_be_the_other_way_round(file_desk):
    enter(file_desk, "Tom Hardwick", "Ben Okri")
    file_desk.players.surnames_first("cup", undo=True)
    file_desk.players.edit("Tom Hardwick", name="Hardwick Thomas")
    assert public(file_desk) == {"Hardwick Thomas": "H. T.", "Ben Okri": "Ben O."}


def test_each_of_a_mixed_list_can_have_an_answer_or_none(cli, file_desk, tmp_path):
    enter(file_desk, "Ben Okri", "Karimi Sara", "Li Wei")
    cli(f"publish cup -o '{tmp_path / 'site'}'", input="4\n1\n2\n3\n")
    assert set(public(file_desk).values()) == {"Ben O.", "Sara K.", "L. W."}


def test_an_answer_for_a_latecomer_turns_nobody_else_round_unasked(cli, file_desk):
    enter(file_desk, "Karimi Sara", "Okri Ben")
    file_desk.players.surnames_first("cup")
    file_desk.tournaments.enter_new("cup", "Emma Tanaka")
    cli("player public-names cup --no-surnames-first")
    assert set(public(file_desk).values()) == {"Sara K.", "Ben O.", "Emma T."}
    asked = cli("player public-names cup --no-surnames-first", input="2\n", exits=1)
    assert "“Sara K.” becomes “Karimi S.”" in asked.stderr
    assert public(file_desk)["Karimi Sara"] == "Sara K."
    cli("player public-names cup --no-surnames-first", input="1\n")
    assert public(file_desk)["Karimi Sara"] == "Karimi S."
