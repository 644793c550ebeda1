"""One recording, or many, from data to result in one call."""

import dataclasses
import os
import uuid
import weakref
from collections.abc import Iterable, Mapping
from concurrent.futures import CancelledError, Executor
from typing import Any, Literal, overload

import pandas as pd

from ._errors import CausewayError, SettingError
from ._job import Job
from ._progress import Progress, showing
from ._reading import Data
from ._result import Result


def discover(
    data: Data, method: str = "auto", *, threads: int | None = None, progress: Progress = None, **options: Any
) -> Result:
    """Finds what drives what in a recording. This is `Job(data, method, **options).run()`.

    Args:
        data: A DataFrame, whose index is its time; an array with a row for each time; a path; or a list of runs.
        method: One of `causeway.methods()`. "auto" suits any recording, and "icren-t" finds hidden factors.
        threads: By default, one for each core. Their number never changes the result.
        progress: `True` or `False` for a bar, or a function that is given the share that is done.
        **options: What is known or asked (`causeway.Job`: `inputs`, `require`, `forbid`, `split_by`, `changes`), how to
            read the data (`causeway.Reading`: `time`, `columns`, `ignore`, `run`, `label`, …), and the method's own
            settings (`causeway.settings(method)`).

    Raises:
        DataError: The data cannot be read.
        SettingError: An option is unknown, or cannot take its value.
        FitError: The method cannot take the recording.
    """
    return Job(data, method, **options).run(threads=threads, progress=progress)


@overload
def discover_many(
    recordings: Iterable["Data | Job"],
    method: str = ...,
    *,
    executor: Executor | None = ...,
    errors: Literal["raise"] = ...,
    **options: Any,
) -> list[Result]: ...
@overload
def discover_many(
    recordings: Iterable["Data | Job"],
    method: str = ...,
    *,
    executor: Executor | None = ...,
    errors: Literal["return"],
    **options: Any,
) -> list[Result | CausewayError]: ...
def discover_many(
    recordings: Iterable["Data | Job"],
    method: str = "auto",
    *,
    executor: Executor | None = None,
    errors: Literal["raise", "return"] = "raise",
    keep_data: bool = True,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> list[Result] | list[Result | CausewayError]:
    """A result for each recording, in their order. Each keeps its `warnings`, and none is issued.

    Args:
        recordings: Each is what `discover` takes, or a `Job`, which has its own method. A path is read where its job
            runs, so other machines must see the same files.
        method: As for `discover`.
        executor: Any of `concurrent.futures`, or Dask's `client.get_executor()`. With none, the jobs run here in turn.
        errors: With "raise", the first recording that is refused ends the work. With "return", its exception takes the
            place of its result.
        keep_data: Without their data, results are far smaller, and still predict and validate.
        threads: For each job. By default that is one under an executor, and one for each core without.
        progress: As for `discover`, counted in recordings.
        **options: As for `discover`.
    """
    if isinstance(recordings, str | os.PathLike | pd.DataFrame | Mapping):
        raise SettingError(f"discover_many takes a list of recordings, and this is a {type(recordings).__name__}")
    if errors not in ("raise", "return"):
        raise SettingError(f"errors is {errors!r}; give 'raise' or 'return'")
    threads = 1 if executor is not None and threads is None else threads
    tasks = [_Task(recording, method, options, threads, keep_data) for recording in recordings]
    if (options or method != "auto") and any(isinstance(task.recording, Job) for task in tasks):
        raise SettingError("a Job has its own method and options; give them to it, and none to discover_many")

    futures, results = [], []
    try:
        if executor is not None:
            for task in tasks:
                futures.append(executor.submit(_attempt, task))
        with showing(progress) as report:
            for number, task in enumerate(tasks):
                result = futures[number].result() if futures else _attempt(task)
                if isinstance(result, CausewayError):
                    result.add_note(f"This is of recordings[{number}].")
                    if errors == "raise":
                        raise result
                results.append(result)
                report(len(results) / len(tasks))
    finally:
        for future, task in list(zip(futures, tasks, strict=False))[len(results) :]:
            _abandoned.add(task)
            future.cancel()
    return results


@dataclasses.dataclass(frozen=True, eq=False)
class _Task:
    recording: "Data | Job"
    method: str
    options: dict[str, Any]
    threads: int | None
    keep_data: bool
    # Dask keeps results by their arguments, and a file may have changed under the same path.
    token: uuid.UUID = dataclasses.field(default_factory=uuid.uuid4)


# Ctrl-C reaches only the main thread, so a job in another looks here for whether anyone still waits for it.
_abandoned: weakref.WeakSet[_Task] = weakref.WeakSet()


def _attempt(task: _Task) -> Result | CausewayError:
    def stop_if_abandoned(_share: float) -> None:
        if task in _abandoned:
            raise CancelledError

    try:
        job = task.recording if isinstance(task.recording, Job) else Job(task.recording, task.method, **task.options)
        result = job._finish(task.threads, stop_if_abandoned)
    except CausewayError as error:
        return error
    return result if task.keep_data else result.without_data()
