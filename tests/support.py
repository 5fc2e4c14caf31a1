"""What several test modules share."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

from core.dv.settings import Settings

FINAL = 3869685
SIMULATED = "simulated-league-0"
QUICK = Settings(folds=2, epochs=2, critic_epochs=1)
BOARD = {
    "ball": [52.5, 34],
    "players": [
        {"at": [70, 12], "side": "own"},
        {"at": [103, 34], "side": "opponent", "keeper": True},
    ],
    "actions": [{"type": "pass", "to": [70, 12]}, {"type": "shot"}],
}


@contextmanager
def editing(path):
    """A JSON file's content, saved again afterwards."""
    content = json.loads(path.read_text())
    yield content
    path.write_text(json.dumps(content))


def examples(page, language):
    """The manual's code blocks."""
    text = (Path(__file__).parents[1] / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def write(path, content):
    path.write_text(json.dumps(content))
    return path
