"""Getting the first page ready while the browser is still loading."""

import threading
from contextlib import suppress
from importlib import import_module

from core.errors import TouchlineError

_busy = threading.Lock()


def warm_up() -> None:
    with _busy, suppress(TouchlineError):
        import_module("dashboard.board.keeping")
        from core import moments

        first = next(iter(moments.collections().values()))
        moments.open_match(first, int(first.matches().index[0]))


def wait() -> None:
    """Two threads that import pandas at once can each see half of it."""
    with _busy:
        pass
