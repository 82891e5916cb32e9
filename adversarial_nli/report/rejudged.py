"""A saved run as it would have been at another threshold. Its folder is only read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from adversarial_nli.evaluation.results import Results, ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.threshold import rescore, rows_at


@dataclass(frozen=True)
class Rejudged(RunFolder):
    """Reads like the folder that `run --threshold` would have written."""

    threshold: float

    def read_results(self) -> Results:
        return self._results

    def iter_rows(self, results: Results, name: str) -> Iterator[ScoredRow]:
        return rows_at(results.configs[name], super().iter_rows(results, name), self.threshold)

    @property
    def lost_twins(self) -> list[str]:
        """The sets whose twins were saved without probabilities, as in a run of format 1."""
        return [
            name
            for name, result in super().read_results().configs.items()
            if result.n_pairs and not self._results.configs[name].n_pairs
        ]

    @cached_property
    def _results(self) -> Results:
        folder = RunFolder(self.path)
        saved = folder.read_results()
        configs, warnings = {}, list(saved.warnings)
        for name, result in saved.configs.items():
            configs[name] = rescore(result, folder.iter_rows(saved, name), self.threshold)
            if result.n_pairs and not configs[name].n_pairs:
                warnings.append(
                    f"{name} has no pair accuracy at this threshold, since this run saved no "
                    "probabilities for twins: score it again."
                )
        return replace(saved, configs=configs, warnings=warnings, threshold=self.threshold)
