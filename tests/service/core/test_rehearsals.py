"""Slow work is done outside the lock, and is done again if it is overtaken."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from rapidfuzz import process

from tests.club import play, play_out, refused, start, win
from tests.web.hall import CUP, Hall
from tournament import Desk
from tournament.domain.draw.formats import swiss
from tournament.files.sheets import read_sheet
from tournament.service.core.rehearsal import Rehearsal
from tournament.service.play.sheets import sheets
from tournament.store.database import Database

HEADER = "player,guesses,opponent,opponent_guesses\n"


def sheet(*rows):
    return read_sheet((HEADER + "\n".join(rows)).encode())


@pytest.fixture
def locked_in(monkeypatch):
    """Watches a function. Gives a list that says, for each call, whether the lock was held."""
    held, writing = [], Database.writing

    class Lock:
        def __init__(self, *arguments, **options):
            self._writing = writing(*arguments, **options)

        def __enter__(self):
            transaction = self._writing.__enter__()
            held.append(self)
            return transaction

        def __exit__(self, *error):
            held.pop()
            return self._writing.__exit__(*error)

    monkeypatch.setattr(Database, "writing", lambda *a, **k: Lock(*a, **k))

    def watch(module, name, meanwhile=()):
        calls, function, interruptions = [], getattr(module, name), list(meanwhile)

        def watched(*arguments, **options):
            calls.append(bool(held))
            if interruptions:
                interruptions.pop(0)()
            return function(*arguments, **options)

        monkeypatch.setattr(module, name, watched)
        return calls

    return watch


def test_pairing_checking_and_suggesting_take_no_lock_on_any_path(file_desk, locked_in):
    paired, checked = locked_in(swiss, "pair"), locked_in(sheets, "store_results")
    suggested = locked_in(process, "extractOne")
    start(file_desk, 4, format="swiss")
    hall = Hall(file_desk)
    hall.post("director", f"{CUP}/rounds/repair", key="k")
    hall.upload("director", f"{CUP}/imports/sheet?dry_run=true", HEADER + "Ada,4,Cy,5")
    bad = hall.upload("director", f"{CUP}/imports/sheet", HEADER + "Adda,4,Cy,5", status=422)
    assert "Did you mean Ada?" in bad["detail"]
    hall.post("director", f"{CUP}/enter", players=["Benn"], status=404)
    file_desk.sheets.import_("cup", sheet("Ada,4,Cy,5", "Ben,4,Dara,5"))
    hall.post("director", f"{CUP}/rounds/next")
    assert (paired, checked) == ([False] * 3, [False] * 3)
    assert set(suggested) == {False}


def test_play_at_another_table_does_not_make_an_import_start_again(desk, database, locked_in):
    start(desk, 4, format="swiss")
    with Desk(database) as other:
        tries = locked_in(sheets, "store_results", [lambda: win(other, "cup/2", "Ben")])
        report = desk.sheets.import_("cup", sheet("Ada,4,Cy,5"))
    assert (tries, report.next_step) == ([False], "next-round")
    assert desk.history.log("cup")[-1].via == "import"
    desk.database.verify()


def test_an_import_that_is_overtaken_sees_what_overtook_it(desk, database, locked_in):
    start(desk, 4)
    with Desk(database) as other:
        locked_in(sheets, "store_results", [lambda: win(other, "cup/1", "Dara")])
        with refused("bad-rows"):
            desk.sheets.import_("cup", sheet("Ada,4,Dara,5"))
    assert desk.matches.show("cup/1").winner == "Dara"


def test_both_winners_reach_the_final_when_one_comes_during_an_import(desk, database, locked_in):
    start(desk, 4)
    with Desk(database) as other:
        locked_in(sheets, "store_results", [lambda: win(other, "cup/2", "Cy")])
        desk.sheets.import_("cup", sheet("Ada,4,Dara,5"))
    assert desk.matches.show("cup/3").players == ["Ada", "Cy"]
    desk.database.verify()


def test_a_repair_lets_rows_go_by_and_its_receipt_counts_them(desk, database, locked_in):
    start(desk, 4, format="swiss")
    play(desk, "cup/1", "BRBG")
    with Desk(database) as other:
        tries = locked_in(swiss, "pair", [lambda: play(other, "cup/1", "RRRR")])
        receipt = desk.rounds.repair("cup")
    stored = desk.history.log("cup", after=receipt.first_seq - 1)
    assert (tries, stored[0].type, stored[-1].seq) == ([False], "MatchCancelled", receipt.last_seq)


def test_a_pairing_that_is_overtaken_every_time_is_at_last_made_under_the_lock(
    file_desk, db_file, locked_in
):
    start(file_desk, 4, format="swiss")
    play_out(file_desk)
    with Desk(db_file) as other:
        other.players.add("X", "Y", "Z")
        late = [lambda name=name: other.tournaments.enter("cup", name) for name in "XYZ"]
        tries = locked_in(swiss, "pair", late)
        file_desk.rounds.next("cup")
    assert tries == [False, False, False, True]
    assert len(file_desk.matches.all("cup", round=2)) == 3


def test_a_withdrawal_lets_play_go_on_at_other_tables(file_desk, db_file, locked_in):
    start(file_desk, 6, format="swiss")
    with Desk(db_file) as other:

        def meanwhile():
            play(other, "cup/2", "BRBG")
            win(other, "cup/3", "Cy")
            other.players.edit("Ben", name="Benjamin")

        tries = locked_in(Rehearsal, "_store", [meanwhile])
        file_desk.tournaments.withdraw("cup", "Ada")
    assert tries == [False]
    file_desk.database.verify()


def test_a_batch_that_edits_a_player_does_not_deadlock_with_slow_work(desk):
    start(desk, 4, format="swiss")
    with ThreadPoolExecutor(1) as other:
        with desk.batch() as batch:
            win(batch, "cup/1", "Ada")
            leaving = other.submit(desk.tournaments.withdraw, "cup", "Ben")
            wait([leaving], timeout=0.3)
            batch.players.edit("Ada", club="North")
        assert leaving.result().next_step == "next-round"
