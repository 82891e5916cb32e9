"""Apply transforms to one shard of pairs, in whichever process, and keep the result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from adversarial_nli.language.pipeline import PROSE, pipeline_name
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.cache import cached_json
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Pair
from adversarial_nli.sources.fever.pairs import PageOpenings
from adversarial_nli.transforms.protocol import Outcomes, Transform, apply_transform

_SAVED = TypeAdapter(list[Outcomes])


@dataclass
class ShardJob:
    """Holds all that a worker needs. `index` is that of the Wikipedia pages at hand, if any.

    Results, which hold the pairs' text, are kept in `cache` if there is one.
    """

    transforms: Sequence[Transform]
    seed: int
    index: Path | None
    cache: Path | None
    _pipeline: str = field(default_factory=pipeline_name)
    _prose: str = field(default_factory=lambda: pipeline_name(default=PROSE))

    def __post_init__(self) -> None:
        shared = code_digest(__name__), self.seed, self.index and self.index.name
        self._keys = {
            transform.name: stable_hash(transform.name, version, shared)
            for transform in self.transforms
            if (version := getattr(transform, "version", None))
        }

    def __call__(self, pairs: Sequence[Pair]) -> dict[str, list[Outcomes]]:
        """By transform, what it made of each pair."""
        content = stable_hash([pair.to_row() for pair in pairs])
        return {each.name: self._apply(each, pairs, content) for each in self.transforms}

    def _apply(self, transform: Transform, pairs: Sequence[Pair], content: str) -> list[Outcomes]:
        def apply() -> list[Outcomes]:
            tools = _tools(self._pipeline, self._prose, self.cache, self.index)
            return apply_transform(transform, pairs, tools, seed=self.seed)

        if not self.cache or not (key := self._keys.get(transform.name)):
            return apply()
        file = self.cache / "generated" / key / f"{content}.json"
        saved = cached_json(file, lambda: _SAVED.dump_python(apply(), mode="json"))
        return _SAVED.validate_python(saved)


@lru_cache(maxsize=1)
def _tools(pipeline: str, prose: str, cache: Path | None, index: Path | None) -> Tools:
    """One set a process, so that models load once."""
    return Tools(pipeline, cache, PageOpenings(index) if index else None, prose)
