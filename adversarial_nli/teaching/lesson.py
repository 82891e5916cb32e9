"""The rows that `teach` trains on, and those that it holds out to score."""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from adversarial_nli.dataset.table import config_named
from adversarial_nli.errors import InputError, SourceError
from adversarial_nli.evaluation.selection import config_rows
from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.language.overlap import Passages
from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import SET_CONFIGS, SET_SIZE, SPLITS, Pair
from adversarial_nli.sources.fever.claims import claims_file
from adversarial_nli.sources.fever.evidence import evidence_pairs
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import locate
from adversarial_nli.sources.upstream import download
from adversarial_nli.teaching.draw import drawn, take, units
from adversarial_nli.teaching.edits import (
    contradicting,
    crowded_first,
    reworded_first,
    telling_first,
    trimmed,
    with_twin,
)
from adversarial_nli.teaching.holding_out import HOLD_OUT_ONE_IN, hold_out, leaking, without
from adversarial_nli.teaching.keeping import crossed, genres, reordered_first
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.teaching.wikipedia import titled, uncited_pages
from adversarial_nli.transforms.table import CONFIG_TRANSFORMS, BuiltIn, chosen_transforms
from adversarial_nli.userdata.documents import Document

logger = logging.getLogger(__name__)


class Part(NamedTuple):
    rows: int  # at most
    about: str


PARTS = {
    "role_swap": Part(1400, "contrast sets on who does what to whom, from captions"),
    "passive": Part(400, "captions in the passive, which keep their labels"),
    "passive_rev": Part(1200, "reversed passives of captions, each beside its true twin"),
    "conjunct_swap": Part(200, 'captions with "A and B" as "B and A", which stay true'),
    "entity_swap": Part(3200, "contrast sets on names, dates and amounts, from supported claims"),
    "person_rev": Part(400, "claims with two people exchanged, each beside its true twin"),
    "wikipedia": Part(2000, "contrast sets from pages that no held-out claim cites"),
    "page_claims": Part(2400, "contrast sets of short claims, cut from the same pages' sentences"),
    "page_facts": Part(1400, "true claims from their sentences with most names, and reversals"),
    "documents": Part(2400, "contrast sets from the user's own documents"),
    "snli": Part(1000, "pairs of captions whose hypothesis reorders the words of its premise"),
    "crossed": Part(600, "the sets' true claims, each paired with a sentence in another way"),
    "genres": Part(1740, "model-written pairs from talk, fiction, reports and other genres"),
}
FROM_DOCUMENTS = ("wikipedia", "page_claims", "documents")
LIKE_THE_SETS = ("snli", "crossed")  # to keep their hidden states would hinder learning
HELD_OUT_SWAPS = 200

_FROM_SNLI = ("role_swap", "passive", "passive_rev", "conjunct_swap")
_FROM_PAGES = ("wikipedia", "page_claims", "page_facts")
_OF_PROSE = ("entity_swap", *FROM_DOCUMENTS)
_REVERSALS = ("passive_rev", "person_rev", "page_facts")
_TRANSFORMS = CONFIG_TRANSFORMS | {
    "conjunct_swap": BuiltIn("conjunct_swap", "adversarial_nli.transforms.conjunct_swap"),
    "page_claims": BuiltIn("page_claims", "adversarial_nli.transforms.sets.page_claims"),
    "page_facts": BuiltIn("page_facts", "adversarial_nli.transforms.sets.page_facts"),
}


@dataclass
class Lesson:
    """Rows by the name of their part; none is empty. `notes` say what it could not have.

    On the rows of `distil` the model is to keep its own answers, so their labels go unused.
    `left_out` holds the premises of the user's added rows that must not be trained on.
    """

    train: dict[str, list[Pair]] = field(default_factory=dict)
    distil: dict[str, list[Pair]] = field(default_factory=dict)
    held_out: dict[str, list[Pair]] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        logger.warning(text)
        self.notes.append(text)


def make_lesson(
    options: TeachOptions,
    documents: Iterable[Document] | None,
    scored: Iterable[str],
    added: Collection[str],
) -> Lesson:
    """A lesson with none of the `scored` premises. `added` are those that the user adds to it.

    The same arguments give the same rows, and a second time nothing is parsed.
    """
    return _Maker(options).lesson(documents, scored, added)


class _Maker:
    def __init__(self, options: TeachOptions) -> None:
        self._options, self._source = options, locate(options.source)
        self._seed, self._workers = options.seed, options.workers
        self._sample_seed = options.seed if options.sample_seed is None else options.sample_seed
        self._lesson, self._held_out = Lesson(), Passages()

    def lesson(
        self, documents: Iterable[Document] | None, scored: Iterable[str], added: Collection[str]
    ) -> Lesson:
        lesson = self._lesson
        # The documents come first, since only they can prove unfit.
        own = [] if documents is None else self._from_documents(documents)
        self._hold_out_swaps()
        held = (row.premise for rows in lesson.held_out.values() for row in rows)
        premises = list(dict.fromkeys(chain(scored, held)))
        self._held_out.update(chain(premises, self._held_out_captions()))
        if own := list(chain.from_iterable(without(own, self._held_out))):
            self._add("documents", own)
        self._from_snli()
        self._from_fever()
        self._to_distil()
        self._keep_apart(premises, added)
        if documents is not None and "documents" not in lesson.train:
            lesson.note(
                "The documents give nothing to teach: each of their passages that has a contrast "
                "set is scored, or repeats one that is. Give more documents, or score fewer."
            )
        return lesson

    def _from_documents(self, documents: Iterable[Document]) -> list[Pair]:
        """Hold out some of their sets, and return the others."""
        most, seed = self._most("documents"), self._sample_seed
        limit = max(SET_SIZE, most * HOLD_OUT_ONE_IN // (HOLD_OUT_ONE_IN - 1))
        sets = DocumentSets(documents, seed=seed, workers=self._workers, limit=limit)
        rows = list(sets.private_rows(self._options.output))
        train, self._lesson.held_out["documents"] = hold_out(rows, seed)
        return train

    def _hold_out_swaps(self) -> None:
        if (split := self._options.split or "test") in self._splits("snli"):
            swap, seed = _TRANSFORMS["conjunct_swap"], self._sample_seed
            rows = drawn(self._pairs("snli", split), swap, seed=seed, workers=self._workers)
            if held := take(units(rows), HELD_OUT_SWAPS):
                self._lesson.held_out["conjunct_swap"] = held

    def _held_out_captions(self) -> Iterator[str]:
        """Captions repeat between SNLI's splits, and a set made of one would be a test set."""
        splits = (split for split in self._splits("snli") if split != "train")
        pairs = (pair for split in splits for pair in self._pairs("snli", split))
        return (text for pair in pairs for text in (pair.premise, pair.hypothesis))

    def _keep_apart(self, scored: Collection[str], added: Collection[str]) -> None:
        """Drawing passed over what repeats a scored passage. Only now is the converse known."""
        parts = self._lesson.train, self._lesson.distil
        made = (row.premise for each in parts for rows in each.values() for row in rows)
        leaks = leaking(dict.fromkeys(chain(made, added)), scored)
        self._lesson.left_out = leaks.intersection(added)
        for each in parts:
            for name, rows in list(each.items()):
                each[name] = list(chain.from_iterable(without(rows, leaks)))
                if not each[name]:
                    del each[name]

    def _from_snli(self) -> None:
        draw = partial(drawn, seed=self._seed, workers=self._workers, usable=self._is_unseen)
        for name in _FROM_SNLI:
            self._add(name, draw(self._snli, _TRANSFORMS[name]))

    @cached_property
    def _snli(self) -> list[Pair]:
        return list(self._pairs("snli", "train"))

    def _to_distil(self) -> None:
        pairs = sorted(self._snli, key=lambda pair: stable_hash(self._seed, "distil", pair.id))
        prose = [row for name in _OF_PROSE for row in self._lesson.train.get(name, ())]
        for name, rows in (
            ("snli", filter(self._is_unseen, reordered_first(pairs))),
            ("crossed", crossed(prose, self._seed)),
            ("genres", genres(self._seed)),
        ):
            if taken := take(without(rows, self._held_out), self._most(name)):
                self._lesson.distil[name] = taken

    def _from_fever(self) -> None:
        source, pages = self._source, wiki_files(self._source.folder)
        if ready := [n for n in ("entity_swap", "person_rev") if "train" in self._splits(n)]:
            for name in ready:
                self._add(name, self._shuffled(name) if source.manifest else self._claims(name))
        elif pages.exists():
            self._lesson.note(
                "The source has no FEVER training claims, so the sets on names, dates and amounts "
                "come from Wikipedia pages that no validation or test claim cites."
            )
            self._from_wikipedia()
        else:
            self._lesson.note(
                "The source has neither FEVER's training claims nor Wikipedia's pages, so it gives "
                "no sets on names, dates and amounts. Documents of your own can."
            )

    def _from_wikipedia(self) -> None:
        sets = DocumentSets(
            uncited_pages(self._source),
            [*chosen_transforms(SET_CONFIGS), *(_TRANSFORMS[name] for name in _FROM_PAGES[1:])],
            seed=self._seed,
            workers=self._workers,
            limit=max(SET_SIZE, 2 * sum(map(self._most, _FROM_PAGES))),
        )
        made: dict[str, list[list[Pair]]] = {name: [] for name in _FROM_PAGES}
        with suppress(InputError):  # they give no row
            for unit in units(sets.rows(cache_root())):
                made[next((tag for tag in unit[0].tags if tag in made), "wikipedia")].append(unit)
        whole = (titled(trimmed(each)) for each in made["wikipedia"])
        self._add("wikipedia", chain.from_iterable(reworded_first(whole)))
        self._add("page_claims", chain.from_iterable(telling_first(made["page_claims"])))
        self._add("page_facts", crowded_first(chain.from_iterable(made["page_facts"])))

    def _claims(self, name: str) -> Iterator[Pair]:
        pairs, pages = self._evidence, wiki_files(self._source.folder)
        index = index_folder(pages, workers=self._workers) if name == "person_rev" else None
        return drawn(pairs, _TRANSFORMS[name], seed=self._seed, workers=self._workers, index=index)

    @cached_property
    def _evidence(self) -> list[Pair]:
        """Supported training claims, but for those that share a page with a held-out claim."""
        folder = self._source.folder
        download(wiki_files(folder), *(claims_file(folder, split) for split in SPLITS))
        found = evidence_pairs(self._source, "train", self._workers)
        return [pair for pair in found if isinstance(pair, Pair)]

    def _shuffled(self, name: str) -> list[Pair]:
        """An export has the rows, and not the files that they are made from."""
        rows = self._pairs(name, "train")
        return sorted(rows, key=lambda row: stable_hash(self._seed, "draw", row.set_id or row.id))

    def _add(self, name: str, rows: Iterable[Pair]) -> None:
        logger.info("Drawing up to %s rows of %s", f"{self._most(name):,}", name)
        offered = without(rows, self._held_out)
        if taken := take(
            map(with_twin, offered) if name in _REVERSALS else offered, self._most(name)
        ):
            self._lesson.train[name] = list(map(contradicting, taken))
        else:
            self._lesson.note(f"There are no rows of {name} to train on.")

    def _most(self, name: str) -> int:
        usual = PARTS[name].rows
        return (self._options.mix or {}).get(name, min(usual, self._options.train_limit or usual))

    def _is_unseen(self, pair: Pair) -> bool:
        return pair.premise not in self._held_out and pair.hypothesis not in self._held_out

    def _splits(self, name: str) -> tuple[str, ...]:
        try:
            return config_named(name).splits(self._source)
        except SourceError:
            return ()

    def _pairs(self, name: str, split: str) -> Iterator[Pair]:
        dataset, labels = config_rows(name, split, self._options).dataset, config_named(name).labels
        batches = dataset.with_format("arrow").iter(10_000)
        return (Pair.from_row(row, labels) for batch in batches for row in batch.to_pylist())
