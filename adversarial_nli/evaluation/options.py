"""The options of `run` and `check`, and of their functions. Light enough for `--help` to import."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from adversarial_nli.dataset.options import BuildOptions
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.results import ConfigResult
from adversarial_nli.generation.options import documents_option, transforms_option
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.runtime.options import option
from adversarial_nli.transforms.choice import Transforms
from adversarial_nli.transforms.registry import ALL_CONFIGS, KINDS
from adversarial_nli.userdata.documents import Documents
from adversarial_nli.userdata.options import ReadOptions

if TYPE_CHECKING:
    from adversarial_nli.models.checker import Traits
    from adversarial_nli.userdata.rows import Data

LONG_PREMISE = ("evidence", "sentences", "chunks", "cut")
CHUNK_WORDS = 60  # docs/long-premises.md says how it was chosen
WHOLE_WORDS = 40  # the most in a premise that `sentences` reads whole
DOCUMENT_ROWS = 400  # the limit on the sets of --documents, unless one is given


def number_or_all(text: str) -> int | str:
    return text if text == "all" else int(text)


@dataclass(frozen=True)
class JudgeOptions(ModelOptions):
    """A model, and how its answers become verdicts: the options of `load_checker`."""

    _: KW_ONLY
    threshold: float | None = option(
        None,
        "accept a pair if entailment has a probability of at least X (default: the threshold "
        "saved with the model, else if it is likeliest)",
        type=float,
        metavar="X",
    )
    long_premise: str | None = option(
        None,
        "take the best support among a few windows chosen for the claim (with sentences, in any "
        f"premise of over {WHOLE_WORDS} words), or among all of its chunks; or cut it to fit "
        "(default: as saved with the model, else evidence; sentences in teach; chunks for "
        "MiniCheck)",
        choices=LONG_PREMISE,
    )
    chunk_words: int | None = option(
        None,
        f"words in a chunk (default: the model's own, else {CHUNK_WORDS})",
        type=int,
        metavar="N",
    )

    def check_reading(self) -> None:
        from adversarial_nli.models.checker import check_threshold

        check_threshold(self.threshold)
        if self.long_premise not in (None, *LONG_PREMISE):
            raise UsageError(
                f"--long-premise is evidence, sentences, chunks or cut, not {self.long_premise!r}"
            )
        if self.chunk_words is not None and self.long_premise not in (None, "chunks"):
            raise UsageError(f"--chunk-words does not apply to --long-premise {self.long_premise}")
        if self.chunk_words is not None and self.chunk_words < 1:
            raise UsageError(f"--chunk-words must be 1 or more, not {self.chunk_words}")

    def threshold_for(self, traits: Traits) -> float | None:
        return traits.threshold if self.threshold is None else self.threshold


@dataclass(frozen=True, kw_only=True)
class CheckOptions(JudgeOptions):
    dataset: str | Path
    output: str | Path
    split: str | None = option(None, "of a Hub dataset or a dataset folder", metavar="NAME")
    overwrite: bool = option(False, "score afresh, replacing what --output holds", incidental=True)
    options: ReadOptions = ReadOptions()


@dataclass(frozen=True)
class ScoreOptions(JudgeOptions, BuildOptions):
    _: KW_ONLY
    configs: str | Sequence[str] | None = option(
        None,
        f"any of {', '.join(ALL_CONFIGS)}, or all; NAME/TAG takes the rows with a tag (default: "
        "all, or none with --dataset or --documents)",
        nargs="+",
        metavar="NAME",
    )
    dataset: Data | Sequence[Data] | None = option(
        None,
        "your own pairs: JSONL, JSON, CSV, TSV, Excel or Parquet files, dataset folders or Hub ids",
        nargs="+",
        metavar="FILE",
    )
    documents: Documents | None = documents_option()
    transforms: Transforms | None = transforms_option(
        f"the kinds of set to make from --documents (default: {', '.join(KINDS)})"
    )
    split: str | None = option(
        None, "train, validation or test (default: test), or a split of --dataset"
    )
    limit: int | Literal["all"] | None = option(
        None,
        "score a seeded sample of N rows of each set, rounded down to whole contrast sets "
        f"(default: {DOCUMENT_ROWS} of --documents, and all of any other set)",
        type=number_or_all,
        metavar="N|all",
    )
    sample_seed: int | None = option(
        None,
        "holds the scored rows fixed while --seed varies (default: --seed)",
        type=int,
        metavar="N",
    )
    output: str | Path | None = option(
        None,
        "the run's folder (default: one in runs/, named by the model and the settings)",
        metavar="DIR",
    )
    slice_by: str | Sequence[str] = option(
        (),
        "also give figures for each value of these columns of --dataset",
        nargs="+",
        metavar="COLUMN",
    )
    shuffle_premises: bool = option(
        False, "also score each row under another row's premise, to expose guessing"
    )
    overwrite: bool = option(False, "score afresh, replacing what --output holds", incidental=True)
    options: ReadOptions = ReadOptions()
    on_result: Callable[[str, ConfigResult], object] | None = None

    def row_limit(self, default: int | None = None) -> int | None:
        """The most rows of one set, or None for all of them."""
        if self.limit == "all":
            return None
        if self.limit is None:
            return default
        if isinstance(self.limit, str) or self.limit < 1:
            raise UsageError(f"--limit must be 1 or more, or all, not {self.limit!r}")
        return self.limit

    def check_transforms(self) -> None:
        if self.transforms is not None and self.documents is None:
            raise UsageError("--transforms names the sets to make from your text: add --documents")
