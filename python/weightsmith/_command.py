"""The `weightsmith` command that was installed with this module."""

import functools
import importlib.metadata
import os


class Error(ValueError):
    """The tuner refused its input, or could not go on."""


@functools.cache
def executable() -> str:
    """Its path. The PATH may lack it, as in many notebooks, or hold another version."""
    for file in importlib.metadata.files("weightsmith") or []:
        if file.name in ("weightsmith", "weightsmith.exe") and os.path.isfile(str(file.locate())):
            return str(file.locate())
    raise Error("the weightsmith command is missing; install the package again")


def failure(errors: str) -> Error:
    """The exception for what the command wrote to standard error."""
    return Error(errors.strip().removeprefix("error: ") or "the tuner ended without a word")
