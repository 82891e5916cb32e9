"""The export's copy of our `evaluate` metric, which runs without this package."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
# The metric's module, and all of ours that it imports.
_MODULES = (
    "evaluation/evaluate_module.py",
    "evaluation/intervals.py",
    "evaluation/metrics.py",
    "evaluation/results.py",
    "schema.py",
    "sources/label_names.py",
)
_OUR_IMPORT = re.compile(r"^from adversarial_nli(?:\.\w+)*(\.\w+) import", re.MULTILINE)
_SCRIPT = "metric/metric.py"
METRIC_FILES = (*(f"metric/{Path(module).name}" for module in _MODULES), _SCRIPT)


def write_metric(folder: Path) -> None:
    """`evaluate.load` copies only the modules that the script itself imports, so it names all."""
    (folder / _SCRIPT).parent.mkdir()
    for module, name in zip(_MODULES, METRIC_FILES, strict=False):
        code = (_PACKAGE / module).read_text(encoding="utf-8")
        (folder / name).write_text(_OUR_IMPORT.sub(r"from \1 import", code), encoding="utf-8")
    imports = "".join(f"from .{Path(module).stem} import *\n" for module in _MODULES)
    (folder / _SCRIPT).write_text(f'"""For `evaluate.load`, given this folder."""\n\n{imports}')
