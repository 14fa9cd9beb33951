from tests.club import names, play, play_out, start, win
from tournament.messages import Reader
from tournament.service.core.event_stream import EventStream


class Onlooker(Reader):
    """A reader with no means of doing anything."""

    def name_for(self, pointer, fields):
        return None


def test_each_step_of_a_tournament_has_a_word_and_a_sentence_that_stands_alone(file_desk):
    desk = file_desk.speaking_to(Onlooker())

    def check(receipt, step, sentence):
        view = desk.tournaments.show("cup")
        assert (receipt.next_step, receipt.next) == (view.next_step, view.next) == (step, sentence)

    desk.players.add(*names(3))
    too_few = "A tournament needs at least two players."
    check(desk.tournaments.create("cup", format="swiss", rounds=2, top_cut=2), "enter", too_few)
    check(desk.tournaments.enter("cup", "Ada"), "enter", too_few)
    check(desk.tournaments.enter("cup", "Ben"), "start", "2 players are in.")
    desk.tournaments.enter("cup", "Cy")
    check(desk.rounds.start("cup"), "play", "There are open matches.")
    check(win(desk, "cup/1", "Ada"), "next-round", "No match is open.")
    desk.rounds.next("cup")
    check(win(desk, "cup/2", "Ada"), "playoff", "No match is open.")
    desk.rounds.next("cup", qualify=["Ben"])
    check(win(desk, "cup/3", "Ada"), "finished", "Ada wins cup.")


def test_the_terminal_is_told_the_command(file_desk, cli):
    start(file_desk, 4, format="swiss")
    play_out(file_desk)
    told = cli.json("tournament show cup")
    assert told["next_step"] == "next-round"
    assert told["next"] == "No match is open. `round next cup` pairs round 2."


def test_a_move_in_an_open_match_does_not_ask_about_the_others(file_desk, monkeypatch):
    start(file_desk)
    monkeypatch.delattr(EventStream, "has_open_matches")
    assert play(file_desk, "cup/1", "RRRR", "BBBB").next_step == "play"


def test_a_dry_run_tells_how_things_really_stand(file_desk):
    start(file_desk)
    assert file_desk.matches.result("cup/1", {"Ada": 4, "Ben": 5}, dry_run=True).next_step == "play"
    play_out(file_desk)
    assert file_desk.matches.reset("cup/1", reason="slip", dry_run=True).next_step == "finished"
