import json
from dataclasses import replace

from adversarial_nli import load
from adversarial_nli.dataset.build import build
from adversarial_nli.generation.conflicts import row_filter
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.contrast_set import ContrastSet

PREMISE = "A chef in a white hat is slicing a red onion."


def pair(hypothesis, label=Label.ENTAILMENT):
    return Pair(id="", source_id="", group_id="", premise="P.", hypothesis=hypothesis, label=label)


def write_snli(folder, *rows):
    with (folder / "snli_1.0_test.jsonl").open("w") as stream:
        for hypothesis, label in rows:
            record = {"gold_label": label, "sentence1": PREMISE, "sentence2": hypothesis}
            print(json.dumps(record), file=stream)


def test_case_spacing_and_final_punctuation_make_no_new_pair():
    source = pair("A dog runs.")
    with row_filter() as keep:
        keep.see([source, pair("a cat  sits", Label.NEUTRAL)])
        assert keep.admit([pair("a dog runs")], source) == [Skip("same_as_source")]
        assert keep.admit([pair("A cat sits .")], source) == [Skip("conflicting_label")]
        assert keep.admit([pair("A cow eats.")], source) == [pair("A cow eats.")]
        assert keep.admit([pair("A cow eats!")], source) == [Skip("duplicate")]


def test_snli_keeps_and_counts_upstreams_repeats_and_passive_drops_them(tmp_path):
    write_snli(
        tmp_path,
        *[("A chef is slicing an onion.", "entailment")] * 2,
        ("A man is slicing an onion.", "entailment"),
        ("A man is slicing an onion", "neutral"),
    )
    snli, passive = (build(name, source=tmp_path).splits["test"] for name in ("snli", "passive"))
    assert (snli.rows, snli.duplicates, snli.conflicts) == (4, 2, 1)
    assert (passive.rows, passive.duplicates, passive.conflicts) == (1, 0, 0)
    assert passive.skips == {"conflicting_label": 2, "duplicate": 1}


def test_a_passive_and_a_reversal_that_disagree_are_both_dropped(tmp_path):
    write_snli(
        tmp_path,
        ("A chef is slicing an onion.", "entailment"),
        ("An onion is slicing a chef.", "neutral"),
    )
    passives = load("passive", source=tmp_path, split="test")["hypothesis"][:]
    assert passives == ["An onion is being sliced by a chef."]
    assert build("passive_rev", source=tmp_path).splits["test"].skips["conflicting_label"] == 1


def test_no_verb_fills_the_sets_of_a_benchmark_but_one_may_fill_a_users():
    def kept(**keywords):
        with row_filter(**keywords) as keep:
            for n, verb in enumerate(["wear"] * 10 + ["chase"]):
                source = replace(pair(f"Claim {n}."), id=str(n))
                made = ContrastSet(
                    kind="role_swap",
                    source=source,
                    passages=((f"A{n} and B.",), (f"B and A{n}.",)),
                    hypotheses=(f"A{n}.", f"B{n}."),
                    edited=(),
                    tag="voice",
                    verb=verb,
                )
                yield from (verb for each in keep.admit([made], source) if each is made)

    assert list(kept(spread_verbs=True)) == ["wear"] * 3 + ["chase"]
    assert len(list(kept())) == 11
