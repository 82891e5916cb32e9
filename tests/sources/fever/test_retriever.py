import json
import math
import tracemalloc
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import groupby, pairwise
from random import Random
from types import SimpleNamespace

import pytest
from sklearn.utils import murmurhash3_32

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import CACHE_VARIABLE
from adversarial_nli.sources.fever.claims import Pointer, read_claims
from adversarial_nli.sources.fever.retrieval import indexing, retriever
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.retrieval.pages import PageStore
from adversarial_nli.sources.fever.retrieval.retriever import retrieve
from adversarial_nli.sources.fever.retrieval.stop_words import STOP_WORDS
from adversarial_nli.sources.fever.wiki import read_pages, wiki_files
from adversarial_nli.sources.locate import SAMPLE_FOLDER


def oracle_terms(text):
    """The baseline's hashed terms, worked out a character at a time."""
    tokens = []
    runs = groupby(
        unicodedata.normalize("NFD", text), lambda c: unicodedata.category(c)[0] in "LNM"
    )
    for is_word, run in runs:
        visible = [c for c in run if unicodedata.category(c)[0] not in "ZC"]
        tokens += ["".join(visible).lower()] if is_word else visible
    dropped = STOP_WORDS | {t for t in tokens if unicodedata.category(t[0])[0] == "P"}
    grams = [gram for gram in [*zip(tokens), *pairwise(tokens)] if dropped.isdisjoint(gram)]
    return Counter(murmurhash3_32(" ".join(gram), positive=True) % 2**24 for gram in grams)


def oracle_top_five(claim, documents):
    """Score every document, in millionths a term. The earlier of two equals wins."""
    scores = Counter()
    for term, count in claim.items():
        holders = [number for number, document in enumerate(documents) if term in document]
        idf = max(0, math.log((len(documents) - len(holders) + 0.5) / (len(holders) + 0.5)))
        for number in holders:
            product = math.log1p(count) * idf * math.log1p(documents[number][term]) * idf
            scores[number] += round(product * 1e6)
    return sorted(+scores, key=lambda number: (-scores[number], number))[:5]


def oracle(folder, claims):
    pages = [page for file in wiki_files(folder).files() for page in read_pages(file)]
    documents = [oracle_terms(page.text) for page in pages]
    for claim in map(oracle_terms, claims):
        lines = [
            (Pointer(pages[number].id, line), sentence)
            for number in oracle_top_five(claim, documents)
            for line, sentence in enumerate(pages[number].sentences)
        ]
        yield [lines[n] for n in oracle_top_five(claim, [oracle_terms(s) for _, s in lines])]


def found(folder, claims):
    return [list(each.items()) for each in retrieve(index_folder(wiki_files(folder)), claims)]


def sentence(rng):
    """Words in Zipf's proportions, among stop words, accents, symbols and punctuation."""
    words = ["the", "film", ",", "of", "Zoë", "$", "it's", "x-ray", "東京", "a\u00a0b"]
    words += [f"w{number}" for number in range(150)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    return " ".join(rng.choices(words, weights, k=rng.randrange(12)))


def write_dump(folder, *, files, pages, seed=0):
    rng = Random(seed)
    folder.mkdir(exist_ok=True)
    for file in range(files):
        with (folder / f"wiki-{file:03}.jsonl").open("w") as stream:
            for page in range(pages):
                texts = [sentence(rng) for _ in range(rng.randrange(5))]
                lines = "\n".join(f"{number}\t{text}" for number, text in enumerate(texts))
                record = {"id": f"Page_{file}_{page}", "text": " ".join(texts), "lines": lines}
                print(json.dumps(record), file=stream)
    return folder


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))


@pytest.mark.parametrize(("files", "pages"), [(1, 1), (1, 7), (3, 100), (7, 30)])
def test_agrees_with_the_oracle_on_random_dumps(tmp_path, monkeypatch, files, pages):
    monkeypatch.setattr(indexing, "_BATCH", 40)
    monkeypatch.setattr(retriever, "_SHARD", 50)
    dump = write_dump(tmp_path / "dump", files=files, pages=pages)
    rng = Random(1)
    claims = ["", "the of ,", "unseen", *(sentence(rng) for _ in range(120))]
    assert found(dump, claims) == list(oracle(dump, claims))


def test_agrees_with_the_oracle_on_the_sample():
    claims = [claim.text for claim in read_claims(SAMPLE_FOLDER, "test")]
    expected = list(oracle(SAMPLE_FOLDER, claims))
    assert all(expected)
    assert found(SAMPLE_FOLDER, claims) == expected


@pytest.mark.real_data
def test_agrees_with_the_oracle_on_real_claims(real_data):
    folder = real_data / "upstream"
    claims = [claim.text for claim in Random(0).sample(read_claims(folder, "validation"), 150)]
    assert found(folder, claims) == list(oracle(folder, claims))


@pytest.mark.parametrize("text", ["", "the of"])
def test_a_dump_with_no_terms_finds_nothing(tmp_path, text):
    record = {"id": "A", "text": text, "lines": f"0\t{text}"}
    (tmp_path / "wiki-001.jsonl").write_text(json.dumps(record))
    assert found(tmp_path, ["A film."]) == [[]]


def test_the_index_and_each_search_are_made_once(tmp_path, monkeypatch):
    dump = write_dump(tmp_path / "dump", files=2, pages=30)
    first = found(dump, ["w3 w9"])
    assert first != [[]]
    monkeypatch.delattr(indexing, "read_pages")
    monkeypatch.delattr(retriever, "PageRanker")
    assert found(dump, ["w3 w9"]) == first
    assert len([path for path in (tmp_path / "cache" / "index").iterdir() if path.is_dir()]) == 1


def test_memory_follows_the_size_of_one_file_and_not_of_the_dump(tmp_path):
    peaks = []
    for files in (1, 2, 12):  # the first pays for imports
        dump = write_dump(tmp_path / str(files), files=files, pages=500)
        tracemalloc.start()
        index_folder(wiki_files(dump), workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 2 * peaks[1]


def test_a_sentence_is_found_by_page_and_line():
    with closing(PageStore(index_folder(wiki_files(SAMPLE_FOLDER)))) as pages:
        assert pages.sentence(Pointer("Brindlemouth", 0)).startswith("Brindlemouth is a port")
        for absent in [("Brindlemouth", 2), ("Brindlemouth", 9), ("Brindlemouth", -3), ("No", 0)]:
            assert pages.sentence(Pointer(*absent)) is None


def test_pages_are_found_by_name_and_sampled_evenly(tmp_path):
    ids = ["Ann_Lee", "Ann_Lee_-LRB-film-RRB-", "Ann_Leek", "Ann_Lee_House", "Ann", "Bo"]
    records = ({"id": id_, "text": "", "lines": "0\t\n1\tFirst .\n2\tNext ."} for id_ in ids)
    (tmp_path / "wiki-001.jsonl").write_text("\n".join(map(json.dumps, records)))
    with closing(PageStore(index_folder(wiki_files(tmp_path)))) as pages:
        assert dict(pages.openings_named("Ann Lee")) == dict.fromkeys(ids[:2], "First .")
        assert list(dict(pages.spread_openings(3))) == ids[::2]
        assert list(dict(pages.spread_openings(99))) == ids


def test_too_little_space_is_refused_before_any_page_is_read(tmp_path, monkeypatch):
    dump = write_dump(tmp_path / "dump", files=2, pages=30)
    free = sum(file.stat().st_size for file in dump.iterdir())
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    monkeypatch.delattr(indexing, "read_pages")
    with pytest.raises(SourceError, match=rf"needs .* MB free: make room, or set {CACHE_VARIABLE}"):
        index_folder(wiki_files(dump))
