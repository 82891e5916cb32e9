"""The built-in transforms, for the configurations, verdict, cache keys and audits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.metadata import version
from random import Random
from typing import Any, NamedTuple

from adversarial_nli.language.pipeline import PROSE, pipeline_key
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import CONFIGS, PROSE_CONFIG, Pair
from adversarial_nli.transforms.contrast_set import TAGS as SET_TAGS
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.paper.tags import TAGS as PAPER_TAGS
from adversarial_nli.transforms.protocol import KindTransform

_LIBRARIES = ("spacy", "lemminflect", "sentencex", "pystemmer", "inflect")


class Derivation(NamedTuple):
    """How a transform makes the configuration of its name, from the pairs of `original`.

    `from_gold` feeds it every sentence that alone supports a claim, in place of those pairs.
    `siblings` are the other transforms that can write the same pair. Unless it `needs_original`,
    that configuration's files are read but it is not built. `parsers` replace a kind's own.
    """

    original: str
    from_gold: bool = False
    siblings: tuple[str, ...] = ()
    needs_original: bool = True
    parsers: tuple[str, ...] | None = None


@dataclass
class BuiltIn:
    """A transform in `module`: a `kind` of set, or else its `analyse` and `rewrite`.

    The second sort is imported when it first runs, as spaCy loads slowly. `audit` is the section
    of the audits' instructions that judges it. In a reversal, a row and its twin differ in word
    order alone.
    """

    name: str
    module: str
    audit: str | None = None
    config: Derivation | None = None
    is_reversal: bool = False
    kind: Kind | None = None
    tags: Mapping[str, str] = field(default_factory=dict)
    reads_prose: bool = False

    @property
    def version(self) -> str:
        engine = [KindTransform.__module__] if self.kind else []
        pipelines = pipeline_key() + (pipeline_key(PROSE) if self.reads_prose else [])
        code = (
            code_digest(self.module, *engine),
            self.kind and (self.kind.parsers, self.kind.sources),
        )
        return stable_hash(code, [version(library) for library in _LIBRARIES], pipelines)

    @property
    def as_configured(self) -> "BuiltIn":
        """As its configuration applies it."""
        if not (self.kind and self.config and self.config.parsers):
            return self
        return self.with_kind(parsers=self.config.parsers, sources=("sides",))

    def with_kind(self, **changes: Any) -> "BuiltIn":
        assert self.kind
        return replace(self, kind=replace(self.kind, **changes))

    def analyse(self, pairs: Sequence[Pair], tools: Tools) -> Sequence[Any]:
        return self._methods.analyse(pairs, tools)

    def rewrite(self, pair: Pair, analysis: Any, rng: Random) -> Any:
        return self._methods.rewrite(pair, analysis, rng)

    @property
    def _methods(self) -> Any:
        return KindTransform(self.kind) if self.kind else import_module(self.module)


def _paper(name: str, audit: str, config: Derivation | None = None) -> BuiltIn:
    module, is_reversal = f"{__package__}.paper.{name}", audit == "inference"
    return BuiltIn(name, module, audit, config, is_reversal, tags=PAPER_TAGS[name])


def _kind(name: str, config: Derivation | None = None) -> BuiltIn:
    module = f"{__package__}.kinds.{name}"
    kind: Kind = import_module(module).KIND
    tags = {**SET_TAGS, **kind.tags}
    return BuiltIn(name, module, "sets", config, kind=kind, tags=tags, reads_prose=True)


def _by_name(*transforms: BuiltIn) -> dict[str, BuiltIn]:
    return {each.name: each for each in transforms}


TRANSFORMS = _by_name(
    _paper("passive", "rewrite", Derivation("snli", siblings=("passive_rev",))),
    _paper("passive_rev", "inference", Derivation("snli", siblings=("passive",))),
    # No siblings: birthday writes invented dates into every premise, and person_rev into none.
    _paper("person_rev", "inference", Derivation("fever", from_gold=True)),
    _paper("birthday", "dates", Derivation("fever")),
    _paper("active_rev", "inference"),
    _paper("premise_passive", "rewrite"),
    _kind("role_swap", Derivation("snli", parsers=("small",))),
    _kind("entity_swap", Derivation("fever", from_gold=True, needs_original=False)),
    _kind("negation"),
    _kind("modality"),
    _kind("condition"),
    _kind("quantity"),
    _kind("comparison"),
    _kind("event_order"),
    _kind("attribution"),
    _kind("addition"),
)

KINDS = tuple(name for name, each in TRANSFORMS.items() if each.kind)  # the default for documents
FOR_PAIRS = tuple(name for name in TRANSFORMS if name not in KINDS)  # and that for labelled pairs
REVERSALS = tuple(name for name, each in TRANSFORMS.items() if each.is_reversal)
SET_CONFIGS = (PROSE_CONFIG, *(name for name in KINDS if TRANSFORMS[name].config))
ALL_CONFIGS = (PROSE_CONFIG, *CONFIGS, *SET_CONFIGS[1:])
