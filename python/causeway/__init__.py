"""Finds what drives what in a multi-channel recording.

>>> import causeway
>>> result = causeway.discover(causeway.simulate("plant"))
>>> result.findings[["cause", "effect", "probability", "gain", "delay"]]

The `causeway` command and the web page run the same engine, and give the same findings.
"""

from ._answer import Answer
from ._discover import discover, discover_many
from ._errors import (
    CausewayError,
    CausewayWarning,
    DataError,
    FitError,
    InternalError,
    ModelError,
    SettingError,
)
from ._job import Job
from ._methods import methods, settings
from ._native import VERSION as __version__
from ._reading import Reading
from ._result import Result, load
from ._simulate import simulate

__all__ = [
    "Answer",
    "CausewayError",
    "CausewayWarning",
    "DataError",
    "FitError",
    "InternalError",
    "Job",
    "ModelError",
    "Reading",
    "Result",
    "SettingError",
    "__version__",
    "discover",
    "discover_many",
    "load",
    "methods",
    "settings",
    "simulate",
]
