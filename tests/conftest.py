import pytest
from hypothesis import settings

from tests.tables import PRESSURE, Classroom, fix_seeds

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="rewrite tests/golden/")


@pytest.fixture(autouse=True, scope="session")
def _never_the_users_own_classes(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FISHLAB_DATA", str(tmp_path_factory.mktemp("classes")))
        yield


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    fix_seeds(monkeypatch)
    return Classroom(tmp_path, PRESSURE)
