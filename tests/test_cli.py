import json
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import core
from core import extra, store
from tests.support import BOARD, SIMULATED, editing, write

QUICKLY = ["--folds", 2, "--epochs", 2, "--critic-epochs", 1]


def test_value_prints_a_line_for_each_board(touchline, tmp_path):
    file = tmp_path / "boards.jsonl"
    file.write_text(
        f"{json.dumps(BOARD)}\n{json.dumps(BOARD | {'actions': [{'type': 'take_on'}]})}\n"
    )
    status, out, err = touchline("value", file, "--json")
    first, second = (json.loads(line)["actions"] for line in out.splitlines())
    assert (status, err) == (0, "")
    assert [action["type"] for action in first + second] == ["pass", "shot", "take_on"]
    assert first[0].keys() >= {"type", "dv", "keep", "goal_value", "familiar"}
    assert first[0]["dv"] == pytest.approx(core.value(BOARD).actions[0].dv, abs=1e-6)


def test_value_explains_and_draws(touchline, tmp_path):
    file = write(tmp_path / "b.json", BOARD | {"title": r"[red]$\nope$ <b>"})
    status, out, _ = touchline("value", file, "--figure", tmp_path / "b.svg")
    assert status == 0
    assert r"[red]$\nope$ <b>" in out
    assert "Pass A is the only option" in out
    assert "non-commercial" in out
    assert "non-commercial" in (tmp_path / "b.svg").read_text()


def test_score_list_and_export(touchline, league_folder, tmp_path):
    assert touchline("score", league_folder, "--name", "ours")[0] == 0
    listed = touchline("list")[1]
    assert all(name in listed for name in ("ours", "simulated", "world-cup-2022", "open-360"))
    for name in ("d.csv", "d.parquet"):
        assert touchline("export", "ours", "decisions", "--out", tmp_path / name)[0] == 0
    table, exact = pd.read_csv(tmp_path / "d.csv"), pd.read_parquet(tmp_path / "d.parquet")
    required = "match_id event_id team player_id player type x y dv keep goal_value"
    assert " ".join(table.columns).startswith(required)
    pd.testing.assert_series_equal(table["dv"], exact["dv"])
    assert (table["dv"].notna() == table["has_frame"]).all()
    assert table["terms"].str.contains("simulated.*non-commercial").all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score nowhere", "nowhere: no such folder"),
        ("train nowhere", "nowhere: no such folder"),
        ("score LEAGUE --model open360", "Did you mean open-360"),
        ("score LEAGUE --name ../up", "cannot be a name"),
        ("score LEAGUE --only euro-2024", f"has no euro-2024, only {SIMULATED}"),
        ("train LEAGUE --name open-360", "the shipped model"),
        ("train LEAGUE --folds 1", "folds must be at least 2"),
        ("validate LEAGUE", "has no world-cup-2022"),
        ("value absent.json", "absent.json: No such file"),
        ("value bad.json", "bad.json, line 1: Object missing required field `players`"),
        ("value good.json --model ../x", "no model named"),
        ("value good.json --figure good.gif", "must end in .png or .svg"),
        ("export nothing decisions --out d.csv", "no dataset named 'nothing'"),
        ("export euro-2024 rumours --out d.csv", "no table named 'rumours'"),
        ("export euro-2024 decisions --out d.csv", "needs the matches on disk"),
        ("export euro-2024 decisions --out d.xls", "must end in .csv or .parquet"),
    ],
)
def test_a_mistake_gets_one_message(
    touchline, league_folder, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "good.json", BOARD)
    write(tmp_path / "bad.json", {"ball": [1, 1]})
    status, out, err = touchline(
        *(league_folder if word == "LEAGUE" else word for word in arguments.split())
    )
    assert (status, out) == (2, "")
    assert message in err
    assert len(err.splitlines()) == 1


def test_the_shipped_models_validation_is_shown_without_its_matches(touchline):
    status, out, error = touchline("validate")
    assert (status, "AUC on passes" in out, "These figures are saved" in error) == (0, True, True)


def test_a_damaged_match_is_skipped_until_it_is_mended(touchline, folder, league_folder):
    touchline("score", folder)
    clean = core.table(SIMULATED, "decisions")
    damaged = sorted(folder.glob("three-sixty/*"))[1]
    damaged.write_text("<html>")
    status, out, err = touchline("score", folder)
    assert status == 0
    assert f"{damaged}: damaged" in err
    assert "2 matches (1 skipped)" in out
    others = clean[clean["match_id"] != int(damaged.stem)]
    assert core.table(SIMULATED, "decisions")["dv"].equals(others["dv"].reset_index(drop=True))

    shutil.copy(league_folder / "three-sixty" / damaged.name, damaged)
    assert "1/1" in touchline("score", folder)[2]
    pd.testing.assert_frame_equal(core.table(SIMULATED, "decisions"), clean)


def test_a_failed_run_loses_nothing(touchline, folder):
    touchline("score", folder)
    before = core.table(SIMULATED, "decisions")
    shutil.rmtree(folder / "three-sixty")
    status, _, err = touchline("score", folder)
    assert status == 2
    assert "360 frames" in err
    pd.testing.assert_frame_equal(core.table(SIMULATED, "decisions"), before)


def test_training_is_skipped_until_something_changes(trained, touchline, folder):
    def weights():
        return store.models.open("small").path("weights").name

    before = weights()
    assert "up to date" in touchline("train", folder, "--name", "small", *QUICKLY)[2]
    assert weights() == before
    with editing(next(folder.glob("events/*"))) as events:
        del events[5:25]
    assert "Training: " in touchline("train", folder, "--name", "small", *QUICKLY)[2]
    assert weights() != before


def test_the_papers_method_changes_only_dv(trained, touchline, league_folder):
    default = core.table(SIMULATED, "decisions")
    paper = ["--name", "paper", "--method", "paper", *QUICKLY[:-1], 0.3]
    assert touchline("train", league_folder, *paper)[0] == 0
    table, same = core.table(SIMULATED, "decisions"), ["keep", "goal_value", "familiar"]
    pd.testing.assert_frame_equal(table[same], default[same])
    assert (table["dv"] - default["dv"]).abs().mean() > 0.1
    assert core.value(BOARD, "paper").actions[0].keep == core.value(BOARD, "small").actions[0].keep


@pytest.mark.parametrize("command", ["train", "validate"])
def test_without_the_extra_the_install_command_is_printed(touchline, monkeypatch, command):
    monkeypatch.setattr(extra, "MODULES", ("not_installed",))
    status, _, err = touchline(command, "anywhere")
    assert status == 2
    words = shlex.split(next(line for line in err.splitlines() if "uv tool install" in line))
    assert words[-1].startswith("touchline[train] @ file://")


def test_the_overrides_file_repeats_the_projects():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    assert extra.OVERRIDES.read_text().split() == project["tool"]["uv"]["override-dependencies"]


def test_listing_loads_no_heavy_library():
    script = "import core.cli, sys; core.catalogue(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "core.store" in loaded
    assert not {"torch", "pandas", "streamlit"} & set(loaded)
