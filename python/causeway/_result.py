"""An answer: the findings, and the model behind them."""

import datetime
import json
from collections.abc import Hashable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import numpy.typing as npt
import pandas as pd

from . import _findings, _graphs, _native, _stored
from ._answer import Answer
from ._columns import name_of
from ._errors import CausewayWarning, DataError, ModelError, SettingError, as_warnings, warn
from ._reading import KEYS, Data, Moment, Names, Reading, dumps, moment, names_of, open_tables
from ._series import frame_of, times
from ._stored import Origin, PathLike

if TYPE_CHECKING:
    import networkx as nx

Duration = float | datetime.timedelta
Values = Mapping[Any, float]

_EXPORTS = (".html", ".svg", ".dot", ".graphml")


class Result:
    """What a job found. It draws itself in a notebook, and pickles.

    Times are in the recording's own unit, which for dates is seconds. Intervals and bands are of 90%.
    """

    def __init__(self, project: _native.Project, origin: Origin) -> None:
        self._project, self._origin = project, origin

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def method(self) -> str:
        """The name of the method."""
        return str(self._fields["method"])

    @property
    def variables(self) -> list[str]:
        """The nodes of the graph."""
        return list(self._fields["variables"])

    @property
    def summary(self) -> str:
        """The answer in a few sentences, if the method words one."""
        return " ".join(self._fields.get("summary", []))

    @property
    def findings(self) -> pd.DataFrame:
        """A row for each ordered pair that has an edge.

        `probability` is that the cause drives the effect, and NaN unless the method is `auto`. Build on those that are
        `firm`; `doubt` says why another is not. `gain` is the settled change of the effect when
        the cause is held one unit higher, `delay` the time until it starts to move, and `time_constant` the time that it
        then takes to go 63% of the way. Each has a `_low` and a `_high`, and is NaN where it has no meaning.
        """
        return _findings.table(self._fields["findings"])

    @property
    def notes(self) -> list[str]:
        """What the method dealt with. None of it needs you to act."""
        return list(self._fields.get("notes", []))

    @property
    def warnings(self) -> list[CausewayWarning]:
        """What to know before trusting the graph."""
        return as_warnings(self._fields["warnings"])

    @property
    def factors(self) -> pd.DataFrame:
        """The hidden factors `z1`, `z2`, … in each row, which are NaN where a cell was missing.

        They have the index of the DataFrame that they were found in. After any other data, or once rows have been cut or
        prepared, they are indexed by time. Regimes that were inferred are the column `label`.
        """
        series, index = _native.factors(self._project), self._origin.index
        frame = frame_of(series, with_labels="regimes" in self._fields["model"].get("factors", {}))
        return frame.set_axis(index) if index is not None and len(index) == len(frame) else frame

    @property
    def changes(self) -> pd.DataFrame:
        """A row for each variable whose law broke, the likeliest origin first."""
        found = self._part("changes", "changes=True")
        frame = pd.DataFrame(
            found["changes"], columns=["variable", "time", "earliest", "latest", "size", "score", "sentence"]
        )
        return frame.assign(**{key: times(frame[key], found["clock"]) for key in ("time", "earliest", "latest")})

    @property
    def groups(self) -> dict[str, pd.DataFrame]:
        """The findings of each group of rows, by its name."""
        groups = self._part("groups", "split_by=")["groups"]
        return {group["name"]: _findings.table(group.get("findings", [])) for group in groups}

    def _part(self, key: str, option: str) -> Any:
        if key not in self._fields:
            raise ModelError(f"this result has no {key}; ask for them with {option}")
        return self._fields[key]

    def predict(
        self,
        data: "Data | None" = None,
        *,
        until: Duration | None = None,
        initial: Values | None = None,
        hold: Values | None = None,
        nudge: Values | None = None,
        at: float | str | None = None,
        bands: bool = False,
        **reading: Any,
    ) -> pd.DataFrame:
        """What if? Runs the model forward, and gives each variable's course by the time since the start.

        Args:
            data: A recording whose columns the variables follow. If it has them all, only the inputs do.
            until: How long to run. By default, as long as `data` lasts.
            initial: Where variables start. The others start as the recording does.
            hold: Variables to keep at a value.
            nudge: What to add to variables at the start.
            at: The time at the start, for laws that read the clock: a number, or a date in UTC such as "2016-12-31".
            bands: Whether to add the columns `x low`, `x high` and `x undisturbed` for each variable `x`.
            **reading: The options of `causeway.Reading`, for `data`.

        Raises:
            ModelError: The result has no model to run, or the scenario does not suit it.
        """
        if data is None and (until is None or reading):
            raise SettingError("predict takes data to follow, or else until= with initial=, hold= and nudge=")
        values = {"from": initial, "hold": hold, "nudge": nudge}
        if not all(given is None or hasattr(given, "items") for given in values.values()):
            raise SettingError("initial, hold and nudge each take a dict, such as {'x': 1.5}")
        named = {key: {name_of(name): value for name, value in (given or {}).items()} for key, given in values.items()}
        what_if = dumps(named | {"at": at, "until": until})
        answer = _answer(
            _native.predict(self._project, what_if, None if data is None else _other(data, reading), bands)
        )
        time, *columns = answer["columns"]
        courses = {column["name"]: np.array(column["values"], float) for column in columns}
        return pd.DataFrame(courses, index=pd.Index(time["values"], name="time"))

    def validate(self, data: Data, *, inputs: Names = (), **reading: Any) -> pd.DataFrame:
        """Does the model hold on another recording? Runs it free on that one's inputs.

        Args:
            data: The recording. It is prepared as the result's own was.
            inputs: More variables that follow it, beside those that have no cause.
            **reading: The options of `causeway.Reading`.

        Returns:
            For each variable that ran free: its `fit` in per cent, where 0 is no better than the mean; the `coverage` of
            its band; whether its errors are `white`; and the `verdict`, "holds", "narrow", "rough" or "fails".
        """
        traces = _answer(_native.validate(self._project, _other(data, reading), names_of(inputs)))["traces"]
        frame = pd.DataFrame(traces, columns=["name", "fit", "coverage", "white", "verdict"])
        return frame.set_index("name").rename_axis("variable")

    def responses(self, cause: Hashable | None = None, *, until: Duration | None = None) -> pd.DataFrame:
        """What holding a cause one unit higher does: a row for each cause, effect and time.

        The `direct` response keeps the other variables fixed, and the `total` one runs through every path.

        Args:
            cause: By default, each variable in turn.
            until: By default, until all have settled.
        """
        length = until.total_seconds() if isinstance(until, datetime.timedelta) else until
        ends = {"": "values", "_low": "low", "_high": "high"}
        bands = {path + end: (path, part) for path in ("direct", "total") for end, part in ends.items()}
        rows = [
            [
                pair["cause"],
                pair["effect"],
                time,
                *(pair[path][part][i] if pair.get(path) else None for path, part in bands.values()),
            ]
            for pair in json.loads(_native.responses(self._project, None if cause is None else name_of(cause), length))
            for i, time in enumerate(pair["time"])
        ]
        return pd.DataFrame(rows, columns=["cause", "effect", "time", *bands]).astype(dict.fromkeys(bands, float))

    def explain(self, variable: Hashable, *, at: Moment) -> Answer:
        """Why does `variable` differ from the time `at` on? Shares the change out among its origins, through every path.

        Raises:
            ModelError: The variable or the time does not fit the recording.
        """
        return self._ask({"ask": "explain", "variable": name_of(variable), "at": moment(at)})

    def impact(self, variable: Hashable, *, at: Moment, also: Names = (), untouched: Names = ()) -> Answer:
        """What did an action at the time `at` do to `variable`?

        `also` names the other variables that it touched, and `untouched` those that it left alone even if they jump then.

        Raises:
            ModelError: A variable or the time does not fit the recording.
        """
        others = {"also": names_of(also), "untouched": names_of(untouched)}
        return self._ask({"ask": "impact", "variable": name_of(variable), "at": moment(at)} | others)

    def target(self, variable: Hashable, value: float, *, by: Names = ()) -> Answer:
        """What must be set for `variable` to settle at `value`? Moves the levers `by` together, or with none ranks them.

        Raises:
            ModelError: No path leads from a lever to the variable, or no setting brings it there.
        """
        return self._ask({"ask": "target", "variable": name_of(variable), "value": value, "by": names_of(by)})

    def forecast(self, plan: Data, *, targets: Names = ()) -> Answer:
        """What will happen after the recording?

        Args:
            plan: The time ahead, with a column for each variable that is known. Rows with no time go on as the
                recording's did.
            targets: The variables to forecast. By default, all that are not planned.

        Raises:
            ModelError: The plan does not fit the recording.
        """
        return self._ask({"ask": "plan", "variables": names_of(targets)}, _other(plan, {}))

    def _ask(self, question: dict[str, Any], plan: tuple[_native.Tables, str] | None = None) -> Answer:
        project, fields, html = _native.ask(self._project, dumps(question), plan)
        return Answer(_answer(fields), html, type(self)(project, self._origin).save)

    def to_networkx(self) -> "nx.DiGraph[str]":
        """A `DiGraph` with an edge for each finding, whose columns are its attributes.

        A link with no direction is an edge each way, with `oriented` false. The variables of each unrecorded driver are
        listed in `graph.graph["drivers"]`.
        """
        return _graphs.to_networkx(self._fields)

    def to_tigramite(self) -> npt.NDArray[np.str_]:
        """The graph as tigramite has it: `graph[i, j, lag]` is "-->" if `variables[i]` drives `variables[j]`.

        At lag 0 the mirrored cell is "<--", a link with no direction is "o-o", and the variables of an unrecorded driver
        are joined by "<->". An edge of a differential equation has no lag, and is put at lag 1.
        """
        return _graphs.to_tigramite(self._fields)

    def to_dict(self) -> dict[str, Any]:
        """Everything, as `causeway discover --format json` prints it."""
        fields: dict[str, Any] = json.loads(_native.export(self._project, "json"))
        return fields

    def without_data(self) -> Self:
        """The same result without its recording, to share or to keep many."""
        return type(self)(self._project.without_job(), Origin(self._origin.paths))

    def save(self, path: PathLike) -> None:
        """Writes a file of the kind that its name ends in.

        `.json` is the project, with its data, which the page, the command and `causeway.load` open. `.html` is the report,
        `.svg` the figure, and `.dot` and `.graphml` are the graph.
        """
        suffix = Path(path).suffix.lower()
        if suffix != ".json" and suffix not in _EXPORTS:
            raise SettingError(f"{path} does not say what to write; end its name in .json, {', '.join(_EXPORTS)}")
        self._origin.write(
            path, self._project.to_json() if suffix == ".json" else _native.export(self._project, suffix[1:])
        )

    def __repr__(self) -> str:
        lines = _native.export(self._project, "text").splitlines()
        heading = f"<causeway.Result of {self.method}, findings: {len(self._fields['findings'])}>"
        # A column's name must not command the terminal.
        return "\n".join([heading, *("".join(c if c.isprintable() else " " for c in line) for line in lines)])

    def _repr_html_(self) -> str:
        return _native.export(self._project, "brief")

    def _repr_svg_(self) -> str | None:
        return _native.export(self._project, "svg") if self.variables else None

    def __reduce__(self) -> tuple[type[Self], tuple[_native.Project, Origin]]:
        return type(self), (self._project, self._origin)


def load(path: PathLike) -> Result:
    """Opens a project that the page or `Result.save` wrote, or the JSON that the command printed."""
    project = _stored.read(path)
    if not project.has_result:
        raise DataError(f"{path} is a job that has not been run; open it with causeway.Job.load")
    return Result(project, Origin())


def _other(data: Data, reading: Mapping[str, Any]) -> tuple[_native.Tables, str]:
    if unknown := sorted(reading.keys() - KEYS):
        raise SettingError(f"“{unknown[0]}” is no option here; help(causeway.Reading) lists those of reading")
    opened = open_tables(data, Reading(**reading))
    return opened.tables, dumps(opened.reading)


def _answer(text: str) -> Any:
    answer = json.loads(text)
    warn(as_warnings(answer["warnings"]))
    return answer
