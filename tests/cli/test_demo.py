import pytest

from tournament.domain.draw.formats import FORMATS


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_played_to_its_end_and_every_paper_can_be_made(cli, format, tmp_path):
    said = cli(f"demo --format {format} --players 3 --rules original --seed 1").stdout
    shown = cli.json("tournament show demo")
    assert (shown["status"], shown["format"]) == ("finished", format)
    assert shown["winners"][0] in said
    for line in "standings", "bracket", "prizes", "certificates", "report":
        cli(f"{line} demo -o {(page := tmp_path / f'{line}.html')}")
        assert shown["winners"][0] in page.read_text("utf-8")
