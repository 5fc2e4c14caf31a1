import pandas as pd
import pytest

import core
from core import boards, coverage, moments, store
from core.errors import DataError, StoreError
from tests.support import SIMULATED

pytestmark = pytest.mark.usefixtures("trained")


@pytest.fixture
def saved_board(trained):
    collection = moments.collections()[SIMULATED]
    match = moments.open_match(collection, int(collection.matches().index[0]))
    boards.save_board("mine", match.board(match.opener()))
    return core.value(boards.open_board("mine")).actions


def test_a_renamed_dataset_is_the_same_dataset():
    before = core.table(SIMULATED, "decisions")
    core.rename_dataset(SIMULATED, "ours")
    pd.testing.assert_frame_equal(core.table("ours", "decisions"), before)
    assert SIMULATED not in store.datasets.names()


def test_datasets_and_boards_follow_a_renamed_model(saved_board):
    core.rename_model("small", "autumn")
    assert store.models.names() == ["autumn", "open-360"]
    assert store.datasets.open(SIMULATED).manifest.model == "autumn"
    assert core.value(boards.open_board("mine")).actions == saved_board
    assert not coverage.of_datasets()[0].warning


def test_a_model_in_use_is_kept_and_boards_outlive_it(saved_board, home):
    with pytest.raises(StoreError, match=f"small values {SIMULATED}"):
        core.delete_model("small")
    core.delete_dataset(SIMULATED)
    core.delete_model("small")
    assert not list(home.glob("models/*")) + list(home.glob("datasets/*"))
    assert core.value(boards.open_board("mine")).model == "open-360"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: core.rename_dataset(SIMULATED, "euro-2024"), "is taken"),
        (lambda: core.rename_model("small", "open-360"), "is taken"),
        (lambda: core.delete_dataset("euro-2024"), "comes with Touchline"),
        (lambda: core.rename_model("open-360", "mine"), "comes with Touchline"),
        (lambda: core.delete_model("open-360"), "comes with Touchline"),
    ],
    ids=range(5),
)
def test_what_cannot_be_changed(change, cause):
    before = core.catalogue()
    with pytest.raises(StoreError, match=cause):
        change()
    assert core.catalogue() == before


def test_what_a_job_is_writing_cannot_be_deleted():
    with store.datasets.writing(SIMULATED), pytest.raises(StoreError, match="in use by a job"):
        core.delete_dataset(SIMULATED)


def test_values_of_different_models_never_share_a_ranking():
    with pytest.raises(DataError, match="different models"):
        core.results(SIMULATED, "euro-2024")


def test_read_only_changes_nothing(monkeypatch, league_folder):
    monkeypatch.setenv(store.READ_ONLY, "1")
    for change in (
        lambda: core.delete_dataset(SIMULATED),
        lambda: core.score(league_folder),
        lambda: boards.save_board("x", boards.EMPTY),
    ):
        with pytest.raises(StoreError, match="read-only"):
            change()
