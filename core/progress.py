"""Progress and warnings, on standard error."""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
# How many lines a log file gets for each bar.
log_lines = 10


def say(message: str) -> None:
    console.print(message)


def track[T](items: Iterable[T], description: str, total: int, done: int = 0) -> Iterator[T]:
    """Yield the items under a bar. A log file gets a line now and then instead."""
    if not console.is_terminal:
        for count, item in enumerate(items, done + 1):
            if count * log_lines // total > (count - 1) * log_lines // total:
                say(f"{description}: {count}/{total}")
            yield item
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console) as bar:
        yield from bar.track(items, total, completed=done, description=description)
