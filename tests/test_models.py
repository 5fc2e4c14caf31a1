from concurrent.futures import ThreadPoolExecutor

from core import store
from core.models import load_model


def test_visitors_who_come_at_once_share_one_copy_of_a_model(trained):
    store.models.copy("small", "never-loaded")
    with ThreadPoolExecutor(10) as visitors:
        models = list(visitors.map(load_model, [store.models.open("never-loaded")] * 10))
    assert len(set(map(id, models))) == 1
