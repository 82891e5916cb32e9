"""The Hub's README.md: the dataset card with this build's counts, under the YAML the Hub reads."""

import re
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from datasets import DatasetInfo, SplitDict, SplitInfo
from datasets.info import DatasetInfosDict
from huggingface_hub import DatasetCardData

from adversarial_nli.dataset.table import TABLE
from adversarial_nli.schema import SPLITS, features
from adversarial_nli.sources.exported import Manifest, split_path

CARD = "README.md"
_COUNTS = re.compile(r"(?<=<!-- counts -->).*?(?=<!-- /counts -->)", re.DOTALL)
_LOCAL_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?![a-z]+:|#)([^)\s#]+)[^)]*\)")
_SECTION = re.compile(r"^## ", re.MULTILINE)
_HERE = "import os\n\npath = os.getcwd()  # this folder"
_USAGE = """\
## Load and score

```python
from datasets import load_dataset
{here}
rows = load_dataset(path, "{name}", split="{split}")
```

`{name}` is the default configuration. In a copy of these files, `metric/` gives the figures:

```python
import evaluate

gold = rows.features["label"].int2str(rows["label"][:])
answers = ["entailment"] * len(rows)  # your model's, two-way or three-way
figures = evaluate.load("./metric").compute(
    predictions=answers, references=gold, set_ids=rows["set_id"], groups=rows["group_id"]
)
print(figures["accuracy"], figures["set_accuracy"], figures["set_ci95"])
```

"""
_METADATA: dict[str, Any] = {
    "pretty_name": "Adversarial NLI: contrast sets, passive voice, reversals and birthdays",
    "license": ["cc-by-sa-4.0", "cc-by-sa-3.0", "apache-2.0"],  # SNLI's, FEVER's and prose's
    "language": ["en"],
    "task_categories": ["text-classification"],
    "task_ids": ["natural-language-inference", "fact-checking"],
}


def card_text(
    files: dict[str, dict[str, Path]], manifest: Manifest, digests: dict[str, dict[str, str]]
) -> str:
    """`files` and `digests` are by configuration and split. The first of them is the default."""
    infos = {name: _info(name, splits) for name, splits in files.items()}
    text = _COUNTS.sub(lambda _: _counts(infos, manifest, digests), _template())
    default = next(iter(files))
    usage = _USAGE.format(here=_HERE, name=default, split=[*files[default]][-1])
    text = _SECTION.sub(lambda heading: usage + heading[0], text, count=1)
    data = DatasetCardData(**_METADATA)
    data["configs"] = [
        {
            "config_name": name,
            "data_files": [
                {"split": split, "path": split_path(Path(), name, split).as_posix()}
                for split in splits
            ],
        }
        for name, splits in files.items()
    ]
    data["configs"][0]["default"] = True
    DatasetInfosDict(infos).to_dataset_card_data(data)
    return f"---\n{data.to_yaml()}\n---\n\n{_LOCAL_LINK.sub(_unlinked, text)}"


def on_hub(card: str, repository: str) -> str:
    """The card with a snippet that loads from the repository."""
    return card.replace(_HERE, f'\npath = "{repository}"')


def _template() -> str:
    """The card inside an installed package, or at the root of a clone."""
    package = Path(__file__).parents[2]
    installed = package / "dataset_card.md"
    path = installed if installed.exists() else package.parent / installed.name
    return path.read_text(encoding="utf-8")


def _unlinked(link: re.Match[str]) -> str:
    """A file of the project is not in the export, so name it in place of linking to it."""
    image, text, path = link.groups()
    place = f"`{path}` in the project's repository"
    return place if image or text.strip("`") in path else f"{text} ({place})"


def _info(name: str, files: dict[str, Path]) -> DatasetInfo:
    splits = SplitDict()
    for split, path in files.items():
        table = pq.read_table(path)
        splits.add(SplitInfo(split, num_bytes=table.nbytes, num_examples=table.num_rows))
    return DatasetInfo(
        config_name=name,
        features=features(TABLE[name].labels),
        splits=splits,
        download_size=sum(path.stat().st_size for path in files.values()),
        dataset_size=sum(split.num_bytes for split in splits.values()),
    )


def _counts(
    infos: dict[str, DatasetInfo], manifest: Manifest, digests: dict[str, dict[str, str]]
) -> str:
    caution = " The sample is small and model-written: it is not the real build."
    lines = [
        f"Rows in this copy: dataset version {manifest.dataset_version}, "
        f"source `{manifest.source}`, seed {manifest.seed}."
        + (caution if manifest.source == "sample" else ""),
        "",
        f"| Configuration | {' | '.join(SPLITS)} | `rows_digest` of test |",
        "|---|" + "---:|" * len(SPLITS) + "---|",
    ]
    for name, info in infos.items():
        cells = [f"{info.splits[s].num_examples:,}" if s in info.splits else "–" for s in SPLITS]
        lines.append(f"| `{name}` | {' | '.join(cells)} | {digests[name].get('test', '–')} |")
    return "\n" + "\n".join(lines) + "\n"
