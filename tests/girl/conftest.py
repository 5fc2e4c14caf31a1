import shutil

import pytest

import core
from core import converting
from core.data.sources import find_sources
from tests.girl.support import BUNDESLIGA, small_season


@pytest.fixture(scope="session")
def small_folder(tmp_path_factory):
    return small_season().write(tmp_path_factory.mktemp("small"))


@pytest.fixture
def wyscout_folder(small_folder, tmp_path):
    """A copy of the small season that a test may damage."""
    return shutil.copytree(small_folder, tmp_path / "Données" / "wyscout à moi")


@pytest.fixture(scope="session")
def small(small_folder):
    return converting.convert(find_sources(small_folder)[0])


@pytest.fixture(scope="session")
def _recovered(small_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("recovered")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(path))
        core.strategy(small_folder)
    return path


@pytest.fixture
def recovered(_recovered, home):
    """A workspace with the small season's strategy."""
    return shutil.copytree(_recovered, home)


@pytest.fixture(scope="session")
def real_sources(real_folder):
    return {source.name: source for source in find_sources(real_folder.with_name("wyscout"))}


@pytest.fixture(scope="session")
def bundesliga_matches(real_sources):
    return real_sources[BUNDESLIGA].matches()


@pytest.fixture(scope="session")
def bundesliga(real_sources):
    return converting.convert(real_sources[BUNDESLIGA])
