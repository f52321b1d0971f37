"""Tune the weights of any Python function that plays a seeded game.

result = weightsmith.tune(play, {"greed": (-5.0, 5.0), "depth": (1, 8)}, episodes=2000)
"""

from ._command import Error
from ._fit import fit
from ._result import Estimate, Fit, Result, load
from ._tuner import Trial, Tuner, tune

__all__ = ["Error", "Estimate", "Fit", "Result", "Trial", "Tuner", "fit", "load", "tune"]
