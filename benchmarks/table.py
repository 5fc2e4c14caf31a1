"""One comparison, as a row of the printed table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """`ours` and `theirs` are in `unit`, and come from the same run."""

    job: str
    ours: float
    beside: str
    theirs: float
    target: str
    unit: str = "s"

    def __str__(self) -> str:
        ours, theirs = (f"{amount:.3g} {self.unit}" for amount in (self.ours, self.theirs))
        ratio = self.ours / self.theirs
        verdict = f"{ratio:.2f} times" if ratio >= 1 else f"1/{1 / ratio:.1f}"
        return f"| {self.job} | {ours} | {self.beside} | {theirs} | {verdict} | {self.target} |"


HEADER = "| Job | Took | Beside | Took | Ratio | Target |\n" + "| --- " * 6 + "|"
