"""A cache key for what some of our modules do, whatever their comments and wherever they lie."""

import ast
from functools import cache
from pathlib import Path

from adversarial_nli.runtime.hashing import stable_hash

_ROOT = Path(__file__).parents[2]
_PACKAGE = "adversarial_nli"
# These decide how work is run and how it fails, and never what it gives.
_PLUMBING = (f"{_PACKAGE}.runtime.", f"{_PACKAGE}.errors")


@cache
def code_digest(*modules: str) -> str:
    """A hash of the modules named, all of ours that they import, and the tables beside them."""
    digests: dict[Path, str] = {}
    pending = [*modules, stable_hash.__module__]
    while pending:
        if (path := _path(pending.pop())) not in digests:
            digests[path], imported = _read(path)  # raises if there is no such module
            pending += (name for name in imported if not name.startswith(_PLUMBING))
    folders = {path.parent for path in digests}
    tables = [_entries(t) for f in folders for t in f.iterdir() if t.suffix in (".tsv", ".txt")]
    return stable_hash(sorted(digests.values()), sorted(tables))


def _path(module: str) -> Path:
    return _ROOT / f"{module.replace('.', '/')}.py"


def _entries(table: Path) -> list[str]:
    return [line for line in table.read_text("utf-8").splitlines() if not line.startswith("#")]


@cache
def _read(path: Path) -> tuple[str, list[str]]:
    """A hash of a module's code without its docstrings and imports, and our modules among those."""
    tree, modules, names = ast.parse(path.read_bytes()), [], []
    blocks: list[ast.AST] = [tree]
    for block in blocks:
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            kept = []
            for node in getattr(block, field, ()):
                if isinstance(node, ast.ImportFrom) and str(node.module).startswith(_PACKAGE):
                    for alias in node.names:
                        inner = f"{node.module}.{alias.name}"
                        modules.append(inner if _path(inner).exists() else str(node.module))
                        names.append(ast.dump(alias))
                elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                    kept.append(node)
            setattr(block, field, kept)
            blocks += kept
    return stable_hash(ast.dump(tree), sorted(names)), modules
