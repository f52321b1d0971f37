"""The installed wheel. `.ci/run` runs this in a fresh environment, outside the checkout."""

import json
import math
import os
import pickle
import random
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import weightsmith

PARAMETERS = {"greed": (-5.0, 5.0), "depth": (1, 8), "style": ["rush", "turtle"]}


def play(weights, seed):
    np.random.seed(seed)
    assert type(weights["depth"]) is int
    cost = (weights["greed"] - 2) ** 2 + abs(weights["depth"] - 7)
    return np.random.normal() + 2 * (weights["style"] == "turtle") - cost


def test_a_function_is_tuned_and_reported_as_the_terminal_does(tmp_path, capsys):
    result = weightsmith.tune(play, PARAMETERS, episodes=2000, seed=1, out=tmp_path)
    assert result.weights == {"greed": pytest.approx(2, abs=0.2), "depth": 7, "style": "turtle"}
    assert result.gain.ci95[0] < result.gain and result.gain > 5 and result.episodes <= 2000
    assert pickle.loads(pickle.dumps(result)).gain.ci95 == result.gain.ci95
    log = pd.DataFrame(result.log)
    assert list(log["generation"]) == list(range(1, len(log) + 1))
    assert log["weight_style"].iloc[-1] == "turtle" and log["held_out"].dtype == float
    assert "generation 1" in capsys.readouterr().err
    assert weightsmith.load(tmp_path) == result
    assert result.verdict in subprocess.check_output(
        ["weightsmith", "inspect", tmp_path], text=True
    )


def test_ask_and_tell_and_a_process_pool_make_the_very_same_run():
    tuner = weightsmith.Tuner(PARAMETERS, episodes=400)
    assert tuner.ask() == tuner.ask()
    with pytest.raises(weightsmith.Error, match="got 1 scores"):
        tuner.tell([0])
    while trials := tuner.ask():
        tuner.tell(play(weights, seed) for weights, seed in trials)
    with ProcessPoolExecutor(2) as pool:
        assert weightsmith.tune(play, PARAMETERS, episodes=400, executor=pool) == tuner.result()


def test_choices_may_be_any_objects_and_a_score_may_be_a_cost():
    choices = {"f": [abs, lambda x: 1, lambda x: 0], "limit": [1, True, None], "name": "mine"}
    cost = lambda w, _: w["f"](-5) + (w["limit"] is not True) + len(w["name"])
    result = weightsmith.tune(cost, choices, episodes=np.int64(600), minimize=True)
    assert result.weights["f"] is choices["f"][2] and result.held_out == 4


def test_the_users_exception_passes_through_and_the_run_resumes(tmp_path):
    luck = random.Random(1)

    def fragile(weights, seed):
        return play(weights, seed) if luck.random() > 0.005 else 1 / 0

    with pytest.raises(ZeroDivisionError):
        weightsmith.tune(fragile, PARAMETERS, episodes=2000, out=tmp_path)
    assert not weightsmith.load(tmp_path).finished
    resumed = weightsmith.tune(play, PARAMETERS, out=tmp_path, resume=True)
    assert resumed.log == weightsmith.tune(play, PARAMETERS, episodes=2000).log


def test_a_choice_may_be_what_json_cannot_hold():
    choices = [math.inf, math.nan, 10**30, Path("a"), np.zeros(2), {"b", "c"}]
    for best in choices:
        parameters = {"x": {"choices": choices, "start": choices[4]}, "fixed": best}
        result = weightsmith.tune(lambda w, _: w["x"] is w["fixed"], parameters, episodes=300)
        assert result.weights["x"] is best and result.weights["fixed"] is best


def test_a_run_of_plain_objects_resumes_with_its_own_settings(tmp_path):
    class Style:
        pass

    def tune(styles, **settings):
        score = lambda weights, _: weights["style"] is styles[1]
        return weightsmith.tune(score, {"style": styles}, out=tmp_path, **settings)

    first, second = [Style(), Style()], [Style(), Style()]
    tune(first, episodes=200, seed=5)
    assert tune(second, episodes=300, resume=True).weights["style"] is second[1]
    assert tune(second, episodes=400, seed=5, resume=True).finished
    for changed in [{"seed": 1}, {"population": 77}]:
        with pytest.raises(weightsmith.Error, match="can change only its budget"):
            tune(second, resume=True, **changed)


@pytest.mark.parametrize(
    "parameters, settings, score, words",
    [
        ({"x": (5, 1)}, {}, 0, "above max"),
        ({"x": ("a", "b")}, {}, 0, "as a list"),
        ({"x": []}, {}, 0, "number of choices"),
        ({"x": (0, 9)}, {"episdoes": 5}, 0, "did you mean `episodes`"),
        ({"x": (0, math.inf)}, {}, 0, "x.max: a number must be finite"),
        ({"x": (0, 10**30)}, {}, 0, "x.max: .* below 2"),
        ({"x": range(0, 10**30, 2)}, {}, 0, "too many choices"),
        ({"x": (0, 9)}, {"time": math.inf}, 0, "time: a number must be finite"),
        ({"x": (0, 9)}, {"optimizer": object()}, 0, "optimizer: expected"),
        ({"x": (0, 9)}, {"from": Path("absent.json")}, 0, "absent.json"),
        ({"x": (0, 9)}, {}, float("nan"), "scored nan"),
        ({"x": (0, 9)}, {}, None, "scored None"),
    ],
)
def test_bad_input_is_named(parameters, settings, score, words):
    with pytest.raises(weightsmith.Error, match=words):
        weightsmith.tune(lambda *_: score, parameters, **settings)


def test_ctrl_c_stops_a_run_and_keeps_it(tmp_path):
    # A shell's background job, which these tests may be, starts with Ctrl-C ignored.
    script = """import signal, weightsmith
signal.signal(signal.SIGINT, signal.default_int_handler)
weightsmith.tune(lambda weights, _: weights["x"], {"x": (0.0, 1.0)}, episodes=10**9, out="r")"""
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stderr.read(10)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate()[1].strip().endswith(b"KeyboardInterrupt")
    stopped = weightsmith.load(tmp_path / "r")
    assert stopped.log and not stopped.finished


def test_the_command_tunes_a_built_in_game(tmp_path):
    command = "weightsmith tune --generations 2 --set pieces=20 --set held_out=10 --json"
    best = json.loads(subprocess.check_output(command.split(), cwd=tmp_path))
    assert best["gain"]["ci95"][0] > 0


def test_tables_conditions_and_requirements(tmp_path):
    def play_table(weights, seed):
        assert weights["low"] < weights["high"] and (weights["rule"] is max or weights["k"] == 1)
        cells = weights["pst"]
        cost = sum((cells.pop() - best) ** 2 for best in (3, 2, 1))
        return (weights["rule"] is max) * (weights["k"] - 5) + weights["low"] - cost

    parameters = {
        "rule": [max, min],
        "k": {"min": 0, "max": 2, "when": {"rule": [max]}},
        "pst": {"count": 3, "min": -5, "max": 5, "start": np.zeros(3)},
        "low": {"min": 0, "max": 1, "start": 0.2},
        "high": (0.0, 1.0),
    }
    settings = {"require": ["low < high"], "out": tmp_path, "progress": False, "games": 2}
    weightsmith.tune(play_table, parameters, episodes=1500, **settings)
    result = weightsmith.tune(play_table, parameters, episodes=3000, resume=True, **settings)
    assert result.weights["rule"] is min and "left at the start: k" in result.verdict
    assert result.weights["pst"] == pytest.approx([1, 2, 3], abs=0.2)
    assert "weight_pst[2]" in pd.DataFrame(result.log)


def test_any_object_can_be_a_frozen_choice_and_a_set_has_one_order(tmp_path):
    parameters = {
        "x": (0.0, 1.0),
        "key": {"choices": [None, len], "value": len},
        "word": {"choices": set("hgfedcba")},
    }
    result = weightsmith.tune(play_x, parameters, episodes=60, out=tmp_path)
    assert result.weights["key"] is len
    assert json.dumps(list("abcdefgh")) in (tmp_path / "config.toml").read_text()


def play_x(weights, seed):
    return weights["x"]


def test_a_run_that_did_not_store_a_frozen_integer_as_one_resumes(tmp_path):
    parameters = {"x": (0.0, 1.0), "depth": {"value": 3, "integer": True}}
    weightsmith.tune(play_x, parameters, episodes=60, out=tmp_path)
    config = tmp_path / "config.toml"
    assert "integer = true" in config.read_text()
    config.write_text(config.read_text().replace("integer = true", ""))
    (tmp_path / "checkpoint.json").unlink()
    resumed = weightsmith.tune(play_x, parameters, episodes=200, out=tmp_path, resume=True)
    assert resumed.episodes > 60
