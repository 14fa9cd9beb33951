from types import SimpleNamespace

import pytest


@pytest.fixture
def terminal(monkeypatch):
    screen = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr("tournament_cli.asking.sys", SimpleNamespace(stdin=screen, stderr=screen))
