"""The console holds no SQL, so one kind of database will do."""

import pytest


@pytest.fixture
def desk(file_desk):
    return file_desk
