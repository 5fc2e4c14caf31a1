"""Training under torchrun, with two processes on this machine."""

import os
import subprocess
import sys

import pytest

import core
from core import store
from tests.support import QUICK, SIMULATED, examples

# The second process has a workspace of its own, which shows whether it writes anything.
COMMAND = """
import os, runpy
if __name__ == "__main__":
    os.environ["TOUCHLINE_HOME"] += "-second" * int(os.environ["RANK"])
    runpy.run_module("core", run_name="__main__")
"""


@pytest.fixture
def torchrun(tmp_path):
    def run(*arguments):
        (script := tmp_path / "command.py").write_text(COMMAND)
        documented, _ = examples("performance.md", "sh")[0].split(" -m core train ")
        launcher = [sys.executable, "-m", "torch.distributed.run", *documented.split()[1:]]
        return subprocess.run(
            [*launcher, "--local-addr=127.0.0.1", script, *map(str, arguments)],
            env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


def test_two_processes_learn_what_one_does_and_only_the_first_writes(
    trained, league_folder, torchrun
):
    alone = core.table(SIMULATED, "decisions").dropna(subset="dv")
    settings = f"--folds={QUICK.folds}", f"--epochs={QUICK.epochs}", "--critic-epochs=1"
    done = torchrun("train", league_folder, "--name=pair", *settings)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("pair: trained on") == 1
    assert not trained.with_name(f"{trained.name}-second").exists()

    assert store.datasets.open(SIMULATED).manifest.model == "pair"
    together = core.table(SIMULATED, "decisions").dropna(subset="dv")
    for number in ("dv", "keep", "goal_value"):
        assert (together[number] - alone[number]).abs().max() < 0.01 * alone[number].std()
