"""Pairs from FEVER: each claim with the sentences retrieved for it, or with those it cites."""

from collections.abc import Container, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from adversarial_nli.schema import Pair, Skipped
from adversarial_nli.sources.fever.claims import Claim, held_out_pages, read_claims
from adversarial_nli.sources.fever.detokenise import detokenise, plain_title
from adversarial_nli.sources.fever.pairing import (
    HELD_OUT,
    is_pairable,
    make_pair,
    supporting,
    unpaired,
)
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.retrieval.pages import PageStore
from adversarial_nli.sources.fever.retrieval.retriever import retrieve
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import Source


def fever_pairs(
    source: Source, split: str, workers: int | None
) -> tuple[Iterator[Pair | Skipped], int]:
    """One split of `fever`, and how many cited sentences the pages lack."""
    claims = read_claims(source.folder, split)
    index = index_folder(wiki_files(source.folder), workers=workers)
    with closing(PageStore(index)) as pages:
        missing = sum(pages.sentence(p) is None for claim in claims for p in claim.gold)
    return _retrieved_pairs(claims, held_out_pages(source.folder, split), index, workers), missing


def gold_pairs(
    source: Source, split: str, index: Path, fever_ids: Container[str]
) -> Iterator[Pair | Skipped]:
    """Every sentence that alone supports its claim, whether retrieval found it or not."""
    held_out = held_out_pages(source.folder, split)
    with closing(PageStore(index)) as pages:
        for claim, pointer in supporting(read_claims(source.folder, split)):
            if claim.cites(held_out):
                yield unpaired(claim, pointer, HELD_OUT)
            elif (sentence := pages.sentence(pointer)) is None:
                yield unpaired(claim, pointer, "evidence_missing")
            else:
                pair = make_pair(claim, pointer, sentence)
                yield pair if pair.id in fever_ids else replace(pair, source_id=claim.id)


class PageOpenings:
    """The titles and first sentences of an index's pages, in plain text."""

    def __init__(self, index: Path) -> None:
        self._pages = PageStore(index)

    def named(self, name: str) -> Iterator[tuple[str, str]]:
        return _plain(self._pages.openings_named(name))

    def spread(self, most: int) -> Iterator[tuple[str, str]]:
        return _plain(self._pages.spread_openings(most))


def _plain(openings: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    return ((plain_title(id_), detokenise(opening)) for id_, opening in openings)


def _retrieved_pairs(
    claims: list[Claim], held_out: Container[str], index: Path, workers: int | None
) -> Iterator[Pair | Skipped]:
    kept = []
    for claim in claims:
        if not claim.text.strip():
            yield Skipped(claim.id, None, claim.text, claim.label, "empty_text")
        elif not is_pairable(claim):
            yield Skipped(claim.id, None, claim.text, claim.label, "evidence_not_single")
        elif claim.cites(held_out):
            yield Skipped(claim.id, None, claim.text, claim.label, HELD_OUT)
        else:
            kept.append(claim)
    found = retrieve(index, [claim.text for claim in kept], workers=workers)
    for claim, evidence in zip(kept, found, strict=True):
        if not evidence:
            yield Skipped(claim.id, None, claim.text, claim.label, "nothing_retrieved")
        for pointer, sentence in evidence.items():
            if pointer.page in held_out:
                yield unpaired(claim, pointer, HELD_OUT)
            else:
                yield make_pair(claim, pointer, sentence)
