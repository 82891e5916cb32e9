import gzip
import json
import unicodedata
from collections import Counter

import pytest

from adversarial_nli import load
from adversarial_nli.dataset import derive
from adversarial_nli.dataset.build import build
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.language.en.people.names import split_title
from adversarial_nli.schema import Label, Pair
from adversarial_nli.sources.fever.claims import Claim, Pointer, read_claims
from adversarial_nli.sources.fever.evidence import evidence_pairs
from adversarial_nli.sources.fever.pairing import is_pairable, make_pair
from adversarial_nli.sources.locate import locate

A, B = Pointer("Low_Tide_-LRB-film-RRB-", 0), Pointer("Other", 3)


def claim(*evidence, label=Label.CONTRADICTION):
    return Claim("c", "A claim.", label, evidence)


def write_claims(folder, *claims):
    """Each claim is its text and its groups of (page, line), and is supported."""
    with (folder / "paper_test.jsonl").open("w") as stream:
        for id_, (text, *groups) in enumerate(claims):
            evidence = [[[0, 0, *pointer] for pointer in group] for group in groups]
            record = {"id": id_, "label": "SUPPORTS", "claim": text, "evidence": evidence}
            print(json.dumps(record), file=stream)


def test_a_claim_is_dropped_if_any_group_is_not_one_entry():
    assert is_pairable(claim((A,), (B,)))
    assert is_pairable(claim((None,)))
    assert not is_pairable(claim((A,), (A, B)))
    assert not is_pairable(claim((None, None)))


def test_only_a_cited_sentence_takes_the_claims_label():
    cited = make_pair(claim((A,)), A, "It is n't long -LRB- 80 minutes -RRB- .")
    assert cited.premise == "[Low Tide (film)] It isn't long (80 minutes)."
    assert (cited.hypothesis, cited.label, cited.group_id) == ("A claim.", "contradiction", "c")
    assert make_pair(claim((A,)), B, "Text .").label is Label.NEUTRAL


def test_a_premise_is_cut_to_200_tokens_with_its_title():
    assert make_pair(claim((B,)), B, "word " * 300).premise.split() == ["[Other]", *["word"] * 197]


@pytest.mark.real_data
def test_the_baselines_sentences_give_the_papers_counts(real_data):
    with gzip.open(real_data / "checks" / "paper_dev.baseline_top5.jsonl.gz") as stream:
        top = {
            f"fever-validation-{r['id']}": r["predicted_evidence"] for r in map(json.loads, stream)
        }
    labels = Counter(
        make_pair(each, Pointer(unicodedata.normalize("NFC", page), line), "").label
        for each in filter(is_pairable, read_claims(real_data / "upstream", "validation"))
        for page, line in top[each.id]
    )
    assert labels == {"neutral": 39_668, "entailment": 1_595, "contradiction": 1_278}
    assert labels.total() == 42_541


def test_either_unicode_form_names_a_page_and_misses_are_counted(sample_copy):
    text = "Zo\xeb Marrowgate is a film director."
    cited = [("Zoe\u0308_Marrowgate", 0), ("Zo\xeb_Marrowgate", 0), ("Zoe_Marrowgate", 0)]
    write_claims(sample_copy, *((text, [pointer]) for pointer in cited))
    rows = load("fever", source=sample_copy, split="test")
    assert [row["group_id"] for row in rows if row["label"] == 0] == [
        "fever-test-0",
        "fever-test-1",
    ]
    assert build("fever", source=sample_copy).splits["test"].missing_evidence == 1


def test_each_claim_without_rows_has_its_reason(sample_copy):
    page = ("Brindlemouth", 0)
    write_claims(sample_copy, (" ", [page]), ("A port.", [page, page]), ("Xylophones.", [page]))
    skipped = build("fever", source=sample_copy, splits=["test"]).skipped()
    reasons = ["empty_text", "evidence_not_single", "nothing_retrieved"]
    assert [row["reason"] for row in skipped] == reasons


def test_person_rev_draws_on_every_sentence_that_alone_supports_a_claim(sample_copy):
    taught, hired = ("Clara_Dunderwell", 1), ("Martin_Thistlewick", 1)
    write_claims(
        sample_copy,
        ("Clara Dunderwell was taught by Edith Quillfeather.", [taught]),
        # `fever` has no row for this claim, so nothing was retrieved for it.
        ("Martin Thistlewick hired Clara Dunderwell.", [hired], [hired, taught], [("Gone", 0)]),
    )
    assert set(load("fever", source=sample_copy, split="test")["group_id"]) == {"fever-test-0"}
    rows = load("person_rev", source=sample_copy, split="test")
    assert dict(zip(rows["source_id"], rows["hypothesis"], strict=True)) == {
        "fever-test-0-Clara_Dunderwell-1": "Edith Quillfeather was taught by Clara Dunderwell.",
        "fever-test-1": "Clara Dunderwell hired Martin Thistlewick.",
    }
    summary = build("person_rev", source=sample_copy, splits=["test"])
    assert summary.splits["test"].skips == {"evidence_missing": 1}


def test_a_limit_on_claims_draws_whole_pages_by_the_seed():
    def made(**options):
        return list(evidence_pairs(locate("sample"), "train", 1, **options))

    def pages(rows):
        return {split_title(row.premise)[0] for row in rows if isinstance(row, Pair)}

    whole, drawn = made(), made(most=5)
    kept = [row for row in drawn if isinstance(row, Pair)]
    assert kept == [row for row in whole if pages([row]) & pages(drawn)]
    assert 5 <= sum("+" not in row.id for row in kept) < len(whole) / 2
    assert {row.id for row in drawn if getattr(row, "reason", "") == "page_not_drawn"} == {
        row.id for row in whole if "+" not in row.id and row not in kept
    }
    assert pages(made(most=5, seed=1)) != pages(drawn)


@pytest.mark.slow
def test_only_entity_swaps_train_split_is_a_sample(monkeypatch):
    monkeypatch.setattr(derive, "TRAIN_CLAIMS", 1)

    def reasons(split):
        config, source = TABLE["entity_swap"], locate("sample")
        rows = derive.derive(config, source, split, [], (), seed=0, workers=1)
        return {getattr(row, "reason", None) for row in rows}

    assert "page_not_drawn" in reasons("train") - reasons("test")
