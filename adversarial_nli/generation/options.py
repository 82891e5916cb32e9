"""The options of `augment`, and those that every command which generates rows shares."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from adversarial_nli.runtime.options import option
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.transforms.choice import Transforms
from adversarial_nli.transforms.registry import FOR_PAIRS, TRANSFORMS
from adversarial_nli.userdata.documents import Documents
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.rows import Data


def documents_option() -> Any:
    return option(
        None,
        "text to make contrast sets from: text, Markdown, MDX, reStructuredText, HTML, PDF or "
        "Word files, folders of them, tables or logs",
        nargs="+",
        metavar="PATH",
    )


def transforms_option(built_in: str) -> Any:
    return option(None, f"{built_in}; or FILE.py:NAME for your own", nargs="+", metavar="NAME")


@dataclass(frozen=True, kw_only=True)
class GenerateOptions:
    seed: int = option(DEFAULT_SEED, "for every random choice", type=int)
    workers: int | None = option(
        None,
        "processes that generate rows (default: up to 4 for a long step)",
        type=int,
        metavar="N",
        incidental=True,
    )


@dataclass(frozen=True)
class AugmentOptions(GenerateOptions):
    data: Data | None = None
    _: KW_ONLY
    documents: Documents | None = documents_option()
    transforms: Transforms | None = transforms_option(
        f"any of {', '.join(TRANSFORMS)} (default: the first {len(FOR_PAIRS)}, or for --documents "
        "the others)"
    )
    limit: int | None = option(
        None, "stop at N rows, from random passages of --documents", type=int, metavar="N"
    )
    keep_originals: bool = option(False, "write the input rows too")
    split: str | None = option(None, "the split of a Hub dataset or a dataset folder")
    options: ReadOptions = ReadOptions()
