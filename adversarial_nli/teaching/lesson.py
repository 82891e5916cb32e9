"""The rows that `teach` trains on, and those that it holds out to score."""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, groupby
from typing import NamedTuple

from adversarial_nli.dataset.table import config_named
from adversarial_nli.errors import InputError, SourceError
from adversarial_nli.evaluation.selection import config_rows
from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.language.overlap import Passages
from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import SET_SIZE, SPLITS, Pair
from adversarial_nli.sources.fever.claims import claims_file
from adversarial_nli.sources.fever.evidence import evidence_pairs
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import locate
from adversarial_nli.sources.upstream import download
from adversarial_nli.teaching.draw import Rows, drawn, take
from adversarial_nli.teaching.edits import (
    contradicting,
    sort_by_training_value,
    sort_crowded_first,
    sort_reworded_first,
    with_twin,
)
from adversarial_nli.teaching.holding_out import HOLD_OUT_ONE_IN, hold_out, leaking, without
from adversarial_nli.teaching.keeping import crossed, genres, reordered_first
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.teaching.wikipedia import uncited_pages, with_subject_named
from adversarial_nli.transforms.choice import for_documents, own_kinds
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.protocol import rows_of
from adversarial_nli.transforms.registry import KINDS, LESSON_ONLY, TRANSFORMS
from adversarial_nli.userdata.documents import Document
from adversarial_nli.userdata.values import Row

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
_TRANSFORMS = TRANSFORMS | LESSON_ONLY


@dataclass
class Lesson:
    """Rows by the name of their part; none is empty. `notes` say what it could not have.

    On the rows of `distil` the model is to keep its own answers, so their labels go unused.
    `left_out` holds the premises of the user's added rows that must not be trained on.
    `own_kinds` are the user's, among those that made the sets of their documents.
    `origins` names, by id, the document and the page of each row that was held out of those.
    """

    train: dict[str, list[Pair]] = field(default_factory=dict)
    distil: dict[str, list[Pair]] = field(default_factory=dict)
    held_out: dict[str, list[Pair]] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    own_kinds: dict[str, dict[str, str]] = field(default_factory=dict)
    origins: dict[str, Row] = field(default_factory=dict)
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
        self._train: dict[str, list[Rows]] = {}
        self._distil: dict[str, list[Rows]] = {}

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
        if own := list(without(own, self._held_out)):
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

    def _from_documents(self, documents: Iterable[Document]) -> list[Rows]:
        """Hold out some of their sets, and return the others."""
        most, seed = self._most("documents"), self._sample_seed
        limit = max(SET_SIZE, most * HOLD_OUT_ONE_IN // (HOLD_OUT_ONE_IN - 1))
        kinds = for_documents(self._options.transforms)
        self._lesson.own_kinds = own_kinds(kinds)
        sets = DocumentSets(documents, kinds, seed=seed, workers=self._workers, limit=limit)
        train, held = hold_out(list(sets.private_sets(self._options.output)), seed)
        self._lesson.held_out["documents"] = list(chain(*held))
        self._lesson.origins = {row.id: sets.origin(row) for row in chain(*held)}
        return train

    def _hold_out_swaps(self) -> None:
        if (split := self._options.split or "test") in self._splits("snli"):
            swap, seed = _TRANSFORMS["conjunct_swap"], self._sample_seed
            units = drawn(self._pairs("snli", split), swap, seed=seed, workers=self._workers)
            if held := take(units, HELD_OUT_SWAPS):
                self._lesson.held_out["conjunct_swap"] = list(chain(*held))

    def _held_out_captions(self) -> Iterator[str]:
        """Captions repeat between SNLI's splits, and a set made of one would be a test set."""
        splits = (split for split in self._splits("snli") if split != "train")
        pairs = (pair for split in splits for pair in self._pairs("snli", split))
        return (text for pair in pairs for text in (pair.premise, pair.hypothesis))

    def _keep_apart(self, scored: Collection[str], added: Collection[str]) -> None:
        """Drawing passed over what repeats a scored passage. Only now is the converse known."""
        units = chain(*self._train.values(), *self._distil.values())
        made = (row.premise for unit in units for row in unit)
        leaks = leaking(dict.fromkeys(chain(made, added)), scored)
        self._lesson.left_out = leaks.intersection(added)
        for drafts, parts in (self._train, self._lesson.train), (self._distil, self._lesson.distil):
            for name, draft in drafts.items():
                if rows := list(chain(*without(draft, leaks))):
                    parts[name] = rows

    def _from_snli(self) -> None:
        draw = partial(drawn, seed=self._seed, workers=self._workers, usable=self._is_unseen)
        for name in _FROM_SNLI:
            self._add(name, draw(self._snli, _TRANSFORMS[name].as_configured))

    @cached_property
    def _snli(self) -> list[Pair]:
        return list(self._pairs("snli", "train"))

    def _to_distil(self) -> None:
        pairs = sorted(self._snli, key=lambda pair: stable_hash(self._seed, "distil", pair.id))
        prose = [row for name in _OF_PROSE for row in chain(*self._train.get(name, ()))]
        for name, rows in (
            ("snli", filter(self._is_unseen, reordered_first(pairs))),
            ("crossed", crossed(prose, self._seed)),
            ("genres", genres(self._seed)),
        ):
            if taken := take(without(map(rows_of, rows), self._held_out), self._most(name)):
                self._distil[name] = taken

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
            [_TRANSFORMS[name] for name in (*KINDS, *_FROM_PAGES[1:])],
            seed=self._seed,
            workers=self._workers,
            limit=max(SET_SIZE, 2 * sum(map(self._most, _FROM_PAGES))),
            titled=True,
        )
        whole, short, facts = [], [], []
        with suppress(InputError):  # they give no row
            for _, name, made in sets.outcomes(cache_root()):
                if isinstance(made, Pair):
                    facts.append(made)
                elif isinstance(made, ContrastSet) and name in KINDS:
                    whole.append(with_subject_named(made.trimmed()))
                elif isinstance(made, ContrastSet):
                    short.append(made)
        self._add("wikipedia", map(rows_of, sort_reworded_first(whole)))
        self._add("page_claims", map(rows_of, sort_by_training_value(short)))
        self._add("page_facts", map(rows_of, sort_crowded_first(facts)))

    def _claims(self, name: str) -> Iterator[Rows]:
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

    def _shuffled(self, name: str) -> list[Rows]:
        """An export has the rows, and not the files that they are made from."""
        units = groupby(self._pairs(name, "train"), lambda row: row.set_id or row.id)
        ranked = {stable_hash(self._seed, "draw", key): list(rows) for key, rows in units}
        return [ranked[rank] for rank in sorted(ranked)]

    def _add(self, name: str, units: Iterable[Rows]) -> None:
        logger.info("Drawing up to %s rows of %s", f"{self._most(name):,}", name)
        offered = without(units, self._held_out)
        if name in _TRANSFORMS and _TRANSFORMS[name].is_reversal:
            offered = map(with_twin, offered)
        if taken := take(offered, self._most(name)):
            self._train[name] = [list(map(contradicting, unit)) for unit in taken]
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
