"""The export's tasks for lm-evaluation-harness: one for each configuration of contrast sets."""

import shutil
from collections.abc import Container, Mapping
from pathlib import Path

from adversarial_nli.transforms.registry import SET_CONFIGS

_FUNCTIONS = "tasks/contrast_sets.py"
TASK_FILES = (*(f"tasks/{name}.yaml" for name in SET_CONFIGS), _FUNCTIONS)
_TASK = """\
task: adversarial_nli_{name}
custom_dataset: !function contrast_sets.load
dataset_kwargs:
  config: {name}
test_split: test
output_type: multiple_choice
doc_to_text: "Text: {{{{premise}}}}\\nClaim: {{{{hypothesis}}}}\\n\\
  Question: Does the text support the claim, yes or no?\\nAnswer:"
doc_to_choice: ["yes", "no"]
doc_to_target: label
process_results: !function contrast_sets.marks
metric_list:
  - metric: acc
    aggregation: mean
    higher_is_better: true
  - metric: set_accuracy
    aggregation: !function contrast_sets.set_accuracy
    higher_is_better: true
metadata:
  version: 1
"""


def write_tasks(folder: Path, splits: Mapping[str, Container[str]]) -> None:
    """`splits` are those that the export holds of each configuration."""
    for name in SET_CONFIGS:
        if "test" in splits.get(name, ()):
            (folder / "tasks").mkdir(exist_ok=True)
            (folder / "tasks" / f"{name}.yaml").write_text(_TASK.format(name=name))
            shutil.copyfile(Path(__file__).with_name("task_functions.py"), folder / _FUNCTIONS)
