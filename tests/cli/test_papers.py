from tests.club import play_out, start


def test_the_prize_giving_from_the_terminal(cli, file_desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start(file_desk, 4)
    assert "Provisional: " in cli("prizes cup").stdout
    cli("tournament check-in cup -o list.html --lang fa")
    assert "فهرست ثبت حضور" in (tmp_path / "list.html").read_text("utf-8")
    assert "without it" in cli("tournament check-in cup Ada -o list.html", exits=1).stderr

    play_out(file_desk)
    way = "`tournament decide cup NAME NAME...`"
    assert way in " ".join(cli("prizes cup").stdout.split())
    (overall,) = cli.json("prizes cup --top 1")["prizes"]
    assert [winner["player"] for winner in overall["winners"]] == ["Ada"]
    assert "--top-clubs is how many" in cli("prizes cup --top-clubs many", exits=1).stderr
    assert way in cli("certificates cup -o all.html").stderr
    cli("certificates cup -o ben.html --player Ben --top 1")
    assert "Participation" in (tmp_path / "ben.html").read_text("utf-8")
    assert "now the event's settings" in cli("prizes cup -o prizes.html --top 3").stdout
    assert "share place 3.</p>" in (tmp_path / "prizes.html").read_text("utf-8")
    assert "must end in .html" in cli("report cup -o report.pdf", exits=1).stderr
    cli("report cup -o report.html")
    assert file_desk.tournaments.show("cup").head in (tmp_path / "report.html").read_text("utf-8")
