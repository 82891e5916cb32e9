"""The built-in transforms by name. Each is imported when it first runs, as spaCy loads slowly."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from random import Random
from typing import Any

from adversarial_nli.errors import UsageError
from adversarial_nli.language.pipeline import PROSE, pipeline_key
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import SET_CONFIGS, Pair
from adversarial_nli.transforms.protocol import Transform


@dataclass
class BuiltIn:
    """A transform whose two methods are the functions of a module."""

    name: str
    module: str

    @property
    def version(self) -> str:
        libraries = [version(library) for library in ("spacy", "lemminflect")]
        reads_prose = self.module.startswith(f"{__package__}.sets.")
        pipelines = pipeline_key() + (pipeline_key(PROSE) if reads_prose else [])
        return stable_hash(code_digest(self.module), libraries, pipelines)

    def analyse(self, pairs: Sequence[Pair], tools: Tools) -> Sequence[Any]:
        return import_module(self.module).analyse(pairs, tools)

    def rewrite(self, pair: Pair, analysis: Any, rng: Random) -> Any:
        return import_module(self.module).rewrite(pair, analysis, rng)


TRANSFORMS = {
    name: BuiltIn(name, f"{__package__}.{folder}.{name}")
    for folder, name in (
        ("clauses", "passive"),
        ("clauses", "passive_rev"),
        ("people", "person_rev"),
        ("people", "birthday"),
        ("clauses", "active_rev"),
        ("clauses", "premise_passive"),
        ("sets", "role_swap"),
        ("sets", "entity_swap"),
    )
}
DEFAULT_TRANSFORMS = tuple(name for name in TRANSFORMS if name not in SET_CONFIGS)
CONFIG_TRANSFORMS = TRANSFORMS | {
    "role_swap": BuiltIn("role_swap", f"{__package__}.sets.caption_swap")
}


def chosen_transforms(given: str | Transform | Sequence[str | Transform]) -> list[Transform]:
    """Each transform once, whether it is given by name or as an object."""
    chosen: dict[str, Transform] = {}
    for each in (given if isinstance(given, list | tuple) else [given]) or [""]:
        if isinstance(each, str) and each not in TRANSFORMS:
            raise UsageError(f"unknown transform {each!r}; choose from {', '.join(TRANSFORMS)}")
        found: Any = TRANSFORMS[each] if isinstance(each, str) else each
        if isinstance(found, type) or not (hasattr(found, "name") and hasattr(found, "rewrite")):
            raise UsageError(f"{each!r} is no transform: pass an object with `name` and `rewrite`")
        if chosen.setdefault(found.name, found) is not found:
            raise UsageError(f"two transforms are called {found.name!r}")
    return list(chosen.values())
