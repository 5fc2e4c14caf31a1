"""Plain pip on Python 3.15, outside the checkout."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.dashboard.driver import BoardPage, serving
from tests.support import BOARD, write

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_values_boards_and_prints_the_way_to_train(
    source, tmp_path, home, league_folder, page
):
    tools = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}

    def run(*command, status=0):
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | tools,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done

    requirement = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        run(find_uv_bin(), "build", "--wheel", "--out-dir", tmp_path / "my wheels", CHECKOUT)
        (requirement,) = tmp_path.glob("my wheels/*.whl")
    environment = tmp_path / "my club"
    run("python3.15", "-m", "venv", environment)
    run(environment / "bin/python", "-m", "pip", "install", "--no-compile", requirement)
    touchline, board = environment / "bin/touchline", write(tmp_path / "board.json", BOARD)
    shipped = json.loads(run(touchline, "value", board, "--json").stdout)
    with serving(home, [touchline], cwd=tmp_path) as url:
        assert list(BoardPage(page, url).shown()) == ["Played"]

    refusal = run(touchline, "train", league_folder, status=2).stderr
    run("sh", "-c", next(line for line in refusal.splitlines() if "uv tool install" in line))
    run(tmp_path / "bin/touchline", "train", league_folder, "--name", "ours", "--epochs", "2")
    ours = json.loads(run(touchline, "value", board, "--json", "--model", "ours").stdout)
    assert ours["actions"][0]["dv"] != shipped["actions"][0]["dv"]
