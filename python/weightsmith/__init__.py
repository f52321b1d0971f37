"""Tune the weights of any Python function that plays a seeded game.

result = weightsmith.tune(play, {"greed": (-5.0, 5.0), "depth": (1, 8)}, episodes=2000)
"""

from ._command import Error
from ._result import Estimate, Result, load
from ._tuner import Trial, Tuner, tune

__all__ = ["Error", "Estimate", "Result", "Trial", "Tuner", "load", "tune"]
