"""A name that is typed without quotation marks."""

import pytest


def registered(desk):
    return {each.name for each in desk.players.all()}


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize(
    ("typed", "answer", "names"),
    [
        ("Sara Karimi", "1", {"Sara Karimi"}),
        ("سارا کریمی", "۱", {"سارا کریمی"}),
        ("Ada Ben", "2", {"Ada", "Ben"}),
        ("سید علی حسینی", "1", {"سید علی حسینی"}),
        ("Sara Karimi Ali Rad", "2", {"Sara Karimi", "Ali Rad"}),
        ("Sara Karimi, Ada", "1", {"Sara Karimi", "Ada"}),
        ("Ada", "", {"Ada"}),
        ("Ada 'Ben Okri'", "", {"Ada", "Ben Okri"}),
        ("Ada Ben Cy Dara Elif", "", {"Ada", "Ben", "Cy", "Dara", "Elif"}),
        ("Sara Karimi --json", "", {"Sara", "Karimi"}),
    ],
)
def test_new_names_are_asked_about_where_in_doubt(cli, file_desk, typed, answer, names):
    result = cli(f"player add {typed}", input=f"{answer}\n")
    assert bool(result.stderr) == bool(answer)
    assert registered(file_desk) == names


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize("answer", ["3\n", "\n", ""])
def test_nothing_is_stored_without_an_answer(cli, file_desk, answer):
    cli("player add Sara Karimi", input=answer, exits=1)
    assert registered(file_desk) == set()


def test_a_script_is_not_asked(cli, file_desk):
    assert cli("player add Sara Karimi").stderr == ""
    assert registered(file_desk) == {"Sara", "Karimi"}


@pytest.mark.usefixtures("terminal")
def test_words_that_make_a_registered_name_are_asked_about(cli, file_desk):
    file_desk.players.add("Sara Karimi", "Ada", "Ben", "Cy")
    file_desk.tournaments.create("cup")
    assert cli("tournament enter cup Ada Ben").stderr == ""
    asked = cli("tournament enter cup sara karimi Cy", input="1\n").stderr
    assert "1) 2 players: “sara karimi” and “Cy”" in asked
    cli("tournament check-in cup Sara Karimi", input="1\n")
    entrants = file_desk.tournaments.show("cup").entrants
    assert len(entrants) == 4
    assert [each.name for each in entrants if each.checked_in] == ["Sara Karimi"]
