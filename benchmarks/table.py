"""One comparison, as a row of the printed table."""

from dataclasses import dataclass
from typing import Self

from benchmarks.processes import Cost

HEADER = "| Job | Seconds | Beside | Seconds | Ratio | Target | Peak GB |\n" + "| --- " * 7 + "|"


@dataclass(frozen=True)
class Row:
    """`ours` and `theirs` are seconds, from the same run."""

    job: str
    ours: float
    beside: str
    theirs: float
    target: str
    memory: str = ""

    @classmethod
    def of(cls, job: str, ours: Cost, beside: str, theirs: Cost, target: str) -> Self:
        # A process that ends within a moment is never looked at.
        memory = f"{ours.gigabytes:.1f} and {theirs.gigabytes:.1f}" if ours.seconds > 2 else ""
        return cls(job, ours.seconds, beside, theirs.seconds, target, memory)

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        verdict = f"{ratio:.2f} times" if ratio >= 0.7 else f"1/{1 / ratio:.1f}"
        cells = self.job, _rounded(self.ours), self.beside, _rounded(self.theirs), verdict
        return f"| {' | '.join([*cells, self.target, self.memory])} |"


def _rounded(seconds: float) -> str:
    return f"{seconds:.3g}" if seconds < 100 else f"{seconds:,.0f}"
