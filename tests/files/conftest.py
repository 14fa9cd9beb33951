import itertools
import shutil
from contextlib import ExitStack

import pytest

from tournament import Desk


@pytest.fixture
def saved(tmp_path):
    """Put text or bytes in a file, and give its path."""

    def save(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def another_desk(empty_file, tmp_path):
    """Open a desk on a further empty database."""
    numbers = itertools.count()
    with ExitStack() as stack:
        yield lambda: stack.enter_context(
            Desk(shutil.copy(empty_file, tmp_path / f"other-{next(numbers)}.db"), actor="kim")
        )
