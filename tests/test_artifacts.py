from core import store


def test_artifacts_are_small_and_hold_no_match_data(home):
    files = [path for path in store.ARTIFACTS.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 25_000_000
    for dataset in store.datasets.readable():
        for part in dataset.manifest.files:
            columns = set(dataset.table(part).columns)
            assert not columns & {"x", "y", "target_x", "own", "opponents", "area", "possession"}


def test_everything_shipped_comes_from_the_shipped_model_and_is_non_commercial(home):
    model = store.models.open(store.SHIPPED_MODEL)
    others = [*store.datasets.readable(), store.validations.open(model.name)]
    assert len(others) == 3
    for entry in others:
        assert entry.manifest.model_fingerprint == model.manifest.fingerprint
    for entry in (model, *others):
        assert "non-commercial" in entry.manifest.notice
        assert entry.manifest.sources[0].startswith("StatsBomb open data")
