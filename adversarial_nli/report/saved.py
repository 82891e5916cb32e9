"""A saved run as the reports read it, whichever release saved it."""

from dataclasses import dataclass, replace
from functools import cached_property

from adversarial_nli.evaluation.results import ConfigResult, Results
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.summary import summarise


@dataclass(frozen=True)
class SavedRun(RunFolder):
    """If its results lack the word rules, they are scored on its rows. The folder is only read."""

    def read_results(self) -> Results:
        return self._results

    @cached_property
    def _results(self) -> Results:
        saved = super().read_results()
        return replace(saved, configs={n: self._with_rules(saved, n) for n in saved.configs})

    def _with_rules(self, saved: Results, name: str) -> ConfigResult:
        result = saved.configs[name]
        if result.shortcuts or not result.n_sets or not self.has_rows(name, result.n_saved):
            return result
        new = summarise(
            self.iter_rows(saved, name), result.labels, file=None, digest="", n_dropped=0
        )
        scored = {key: getattr(new, key) for key in ("shortcuts", "lead_ci95", "slices", "seen")}
        return replace(result, **scored)
