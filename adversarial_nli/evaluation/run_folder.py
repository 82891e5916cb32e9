"""Write and read a run's folder, so that no other run's results are lost or mixed in."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from adversarial_nli.errors import InputError, UsageError, check_format
from adversarial_nli.evaluation.results import FORMAT_VERSION, Columns, Results, ScoredRow
from adversarial_nli.runtime.files import staged

_RESULTS = TypeAdapter(Results)
_ROW = TypeAdapter(ScoredRow)
_REMEDY = "delete it, and the run's own command will make it again"


@dataclass(frozen=True)
class RunFolder:
    """The scoring side of a run's folder. It leaves `model/` and all other files alone."""

    path: Path

    @property
    def results_file(self) -> Path:
        return self.path / "results.json"

    @property
    def page_file(self) -> Path:
        return self.path / "report.html"

    @property
    def predictions(self) -> Path:
        return self.path / "predictions"

    @property
    def answers_file(self) -> Path:
        return self.path / ".unfinished.sqlite"

    def rows_file(self, name: str) -> Path:
        return self.predictions / f"{name}.jsonl"

    def check_inputs_are_safe(self, inputs: Sequence[str]) -> None:
        """Raise if a run here could replace one of the files that it reads."""
        for name in inputs:
            path = Path(name).expanduser().resolve()
            if self.predictions.resolve() in path.parents or path == self.results_file.resolve():
                raise UsageError(
                    f"{name} is among the files that this run would write: choose another --output"
                )

    def claim(self, request: str, revision: str | None, *, overwrite: bool) -> Results | None:
        """The results to go on from, if any. Raises if the folder is not this run's to write.

        `request` may be just the start of one, if the rest is not yet known.
        """
        nearest = next(path for path in (self.path, *self.path.absolute().parents) if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise UsageError(f"cannot write to {self.path}: {nearest} is not a writable folder")
        ours = (self.results_file, self.page_file, self.predictions)
        if overwrite or not any(path.exists() for path in ours):
            return None
        with suppress(InputError):
            earlier = self.read_results()
            if earlier.request.startswith(request) and earlier.revision == revision:
                return earlier
            if not earlier.configs:  # a run that failed before its first result
                return None
        raise self.taken("another run's results")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep a second run out while this one writes. The lock ends with its process."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            raise UsageError(f"another run is writing to {self.path} now") from None
        with held:
            yield

    def taken(self, by: str) -> UsageError:
        return UsageError(f"{self.path} holds {by}: choose another --output, or pass --overwrite")

    def begin(self, results: Results) -> None:
        """Start a new run, removing the earlier run's page and predictions."""
        self.page_file.unlink(missing_ok=True)
        earlier: list[str] = []
        with suppress(InputError):
            earlier = list(self.read_results().configs)
        self.write_results(results)
        for file in list(self.predictions.rglob("*.jsonl")):
            if file in map(self.rows_file, earlier):
                file.unlink()

    def write_results(self, results: Results) -> None:
        with staged(self.results_file) as draft:
            draft.write_bytes(_RESULTS.dump_json(results, indent=2) + b"\n")

    def saving(self, name: str, blocks: Iterable[Columns]) -> Iterator[Columns]:
        """Pass the rows on, writing each. Their file appears after the last."""
        with staged(self.rows_file(name)) as draft, draft.open("wb") as file:
            for block in blocks:
                fields = tuple(block)
                rows = (
                    dict(zip(fields, row, strict=False))
                    for row in zip(*block.values(), strict=True)
                )
                file.writelines(to_json(row, ensure_ascii=True) + b"\n" for row in rows)
                yield block

    def has_rows(self, name: str, count: int) -> bool:
        """Whether a set's predictions are all there, and not cut off as by a copy that failed."""
        if not (file := self.rows_file(name)).is_file():
            return False
        with file.open("rb") as lines:
            return sum(line.endswith((b"}\n", b"}\r\n")) for line in lines) == count

    def read_results(self) -> Results:
        file = self.results_file
        if not file.is_file():
            raise InputError(f"{self.path} is not a run's folder: it has no results.json")
        try:
            saved = json.loads(file.read_bytes())
            version = int(saved["format_version"])
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{file} is damaged, or is not a run's results") from None
        check_format(file, version, FORMAT_VERSION, InputError)
        try:
            return _RESULTS.validate_python({"sample_seed": saved.get("seed"), **saved})
        except ValidationError as error:
            raise _damaged(file, error) from None

    def read_rows(self, results: Results) -> dict[str, list[ScoredRow]]:
        """The rows of every set in `results`, by its name."""
        return {name: list(self.iter_rows(results, name)) for name in results.configs}

    def iter_rows(self, results: Results, name: str) -> Iterator[ScoredRow]:
        """The rows of one set. Raises at the end if any are missing."""
        file, count, expected = self.rows_file(name), 0, results.configs[name].n_saved
        try:
            with file.open("rb") as lines:
                for line in lines:
                    count += 1
                    yield _ROW.validate_json(line)
        except FileNotFoundError:
            raise InputError(
                f"{file} is missing: the run's own command will make it again"
            ) from None
        except ValidationError as error:
            raise InputError(f"{_damaged(file, error)} (row {count}); {_REMEDY}") from None
        if count != expected:
            raise InputError(f"{file} has {count} rows; the run scored {expected}; {_REMEDY}")


def _damaged(file: Path, error: ValidationError) -> InputError:
    first = error.errors()[0]
    return InputError(f"{file} is damaged: {' '.join(map(str, (*first['loc'], first['msg'])))}")
