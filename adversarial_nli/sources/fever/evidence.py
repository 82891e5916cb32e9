"""Supported claims with their gold sentences, read in one pass over the pages and with no index."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.workers import map_shards
from adversarial_nli.schema import DEFAULT_SEED, Pair, Skipped
from adversarial_nli.sources.fever.claims import Pointer, held_out_pages, read_claims
from adversarial_nli.sources.fever.pairing import HELD_OUT, make_pair, supporting, unpaired
from adversarial_nli.sources.fever.wiki import find_pages, wiki_files
from adversarial_nli.sources.jsonl import JsonlFile
from adversarial_nli.sources.locate import Source

_NEIGHBOURS = 8
_MAX_TOKENS = 150  # of two sentences together


def evidence_pairs(
    source: Source,
    split: str,
    workers: int | None,
    *,
    most: int | None = None,
    seed: int = DEFAULT_SEED,
) -> Iterator[Pair | Skipped]:
    """Every sentence that alone supports its claim: alone, then beside each of its neighbours.

    A neighbour is a sentence of the same page that a claim of the split cites. It may hold the
    second name or date that an exchange needs. One page's pairs come together.
    With `most`, whole pages are drawn by `seed` until they support that many claims.
    """
    claims, held_out = read_claims(source.folder, split), held_out_pages(source.folder, split)
    yield from (unpaired(c, p, HELD_OUT) for c, p in supporting(claims) if c.cites(held_out))
    claims = [claim for claim in claims if not claim.cites(held_out)]
    supported = sorted(supporting(claims), key=lambda each: each[1].page)
    pages = _drawn((pointer.page for _, pointer in supported), most or len(supported), seed)
    cited = {pointer for claim in claims for pointer in claim.gold if pointer.page in pages}
    find = partial(_sentences, cited)
    found: dict[Pointer, str] = {}
    files = wiki_files(source.folder).files()
    for sentences in map_shards(find, files, workers=workers, title="Finding evidence"):
        found |= sentences
    lines = defaultdict(list)
    for page, line in sorted(found):
        lines[page].append(line)
    for claim, pointer in supported:
        if pointer not in found:
            reason = "evidence_missing" if pointer.page in pages else "page_not_drawn"
            yield unpaired(claim, pointer, reason)
            continue
        pair = replace(make_pair(claim, pointer, found[pointer]), source_id=claim.id)
        yield pair
        nearest = sorted(lines[pointer.page], key=lambda line: abs(line - pointer.line))
        for line in nearest[1 : 1 + _NEIGHBOURS]:
            text = " ".join(found[Pointer(pointer.page, n)] for n in sorted((line, pointer.line)))
            if text.count(" ") < _MAX_TOKENS:
                premise = make_pair(claim, pointer, text).premise
                yield replace(pair, id=f"{pair.id}+{line}", premise=premise)


def _drawn(citations: Iterable[str], most: int, seed: int) -> set[str]:
    counts, pages = Counter(citations), set()
    for page in sorted(counts, key=lambda page: stable_hash(seed, "evidence", page)):
        if most > 0:
            pages.add(page)
            most -= counts[page]
    return pages


def _sentences(wanted: set[Pointer], file: JsonlFile) -> dict[Pointer, str]:
    pages = {pointer.page for pointer in wanted}
    return {
        pointer: sentence
        for page in find_pages(file, pages)
        for line, sentence in enumerate(page.sentences)
        if sentence and (pointer := Pointer(page.id, line)) in wanted
    }
