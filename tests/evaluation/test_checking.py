"""`load_checker`, and the settings that a model's folder keeps."""

import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from transformers import pipeline

from adversarial_nli import load_checker, score
from adversarial_nli.errors import InputError, ModelError, UsageError
from adversarial_nli.models.easy_pairs import EASY_PAIRS
from adversarial_nli.models.settings import Settings
from tests.checkpoints import random_checkpoint

FACTS = ["Ann has a cat.", "Bo has a dog."]
LONG = [*FACTS, *(f"Day {n} was dry." for n in range(60))]
LOG = [
    {"contexts": contexts, "answer": answer, "label": "supported"}
    for contexts in (FACTS, LONG)
    for answer in ("Sure! Bo has a dog. Ann has a hen.", "Day 7 was wet.", "Ann ran.", "Thanks!")
]


def quoted(premises, claims):
    return [0.9 if claim in text else 0.2 for text, claim in zip(premises, claims, strict=True)]


@pytest.mark.parametrize(
    "settings",
    [Settings(), Settings(threshold=0.01, long_premise="chunks", chunk_words=9)],
    ids=["plain", "saved"],
)
def test_it_gives_the_answers_of_a_run(settings, tmp_path):
    model = random_checkpoint(tmp_path / "model")
    settings.write(model)
    results = score(model, dataset=LOG, precision="fp32", output=tmp_path)
    assert results.threshold == settings.threshold
    assert results.long_premise == (settings.long_premise or "evidence")
    assert results.checker.get("chunk_words") == settings.chunk_words
    checker = load_checker(model, precision="fp32")
    lines = (tmp_path / "predictions/dataset.jsonl").read_text().splitlines()
    for row, scored in zip(LOG, map(json.loads, lines), strict=True):
        verdict = checker.check(row["contexts"], row["answer"])
        assert verdict.supported == (scored["prediction"] == "entailment")
        assert verdict.support == pytest.approx(scored["probabilities"]["entailment"], abs=1e-5)
        if window := scored["evidence"] or scored["chunk"]:
            assert window in [sentence.evidence for sentence in verdict.sentences]


def test_a_model_in_memory_keeps_the_settings_of_its_folder(tmp_path):
    Settings(threshold=0.9, long_premise="sentences").write(random_checkpoint(tmp_path))
    checker = load_checker(pipeline("text-classification", str(tmp_path)))
    assert (checker.threshold, checker.windowing.name) == (0.9, "sentences")


def test_what_the_user_asks_for_overrules_what_was_saved(tmp_path):
    Settings(threshold=1, long_premise="cut").write(random_checkpoint(tmp_path))
    assert not load_checker(tmp_path).check(FACTS, "Ann ran.")
    checker = load_checker(tmp_path, threshold=0, chunk_words=5)
    assert checker.check(FACTS, "Ann ran.") and checker.windowing.name == "chunks"
    assert score(tmp_path, dataset=LOG[:1], threshold=0).configs["dataset"].accuracy == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"threshold": 2}', "damaged: threshold"),
        ('{"long_premise": "skim"}', "damaged: long_premise"),
        ('{"thresh', "damaged"),
        ('{"format_version": 99}', "99"),
    ],
)
def test_damaged_settings_are_never_ignored(text, cause, tmp_path):
    (random_checkpoint(tmp_path) / "checker.json").write_text(text)
    with pytest.raises(InputError, match=rf"checker\.json.*{cause}"):
        load_checker(tmp_path)


def test_a_verdict_names_what_failed():
    verdict = load_checker(quoted).check(FACTS, "Here is the answer: Bo has a dog. Ann has a hen.")
    found = [(each.text, each.supported, each.support) for each in verdict.sentences]
    assert found == [("Bo has a dog.", True, 0.9), ("Ann has a hen.", False, 0.2)]
    assert (bool(verdict), verdict.support) == (False, 0.2)
    assert verdict.reason == "Not supported: Ann has a hen."


@pytest.mark.parametrize(
    ("contexts", "answer"), [([], "A b."), (None, "A b."), (FACTS, ""), (FACTS, "Sure!")]
)
def test_nothing_passes_without_contexts_and_a_claim(contexts, answer):
    verdict = load_checker(lambda p, h: [True] * len(p), threshold=0).check(contexts, answer)
    assert (verdict.supported, verdict.support) == (False, 0)


def test_contexts_may_be_what_a_retriever_returns():
    checker = load_checker(quoted)
    documents = [SimpleNamespace(page_content=text) for text in FACTS]
    for contexts in (documents, tuple(FACTS), iter(FACTS), "|".join(FACTS), [(documents[1], 0.5)]):
        [sentence] = checker.check(contexts, FACTS[1]).sentences
        assert sentence.supported and sentence.evidence in ("\n\n".join(FACTS), FACTS[1])
    with pytest.raises(InputError, match="contexts must be text or a list of texts, not object"):
        checker.check(object(), "A b.")


def test_a_sentence_too_long_for_the_model_fails_alone(tmp_path):
    checker = load_checker(random_checkpoint(tmp_path), threshold=0)
    short, long = checker.check(FACTS, f"Ann ran. Bo {'zq ' * 100}ran.").sentences
    assert short.supported and not long.supported and "too long" in long.unreadable


def test_threads_can_share_a_checker():
    checker, answers = load_checker(quoted), [FACTS[0], "Ann ran."] * 8
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda a: bool(checker.check(FACTS, a)), answers)) == [True, False] * 8


def test_a_backwards_model_and_a_wrong_threshold_are_refused():
    true = {row[1] for row in EASY_PAIRS}
    with pytest.raises(ModelError, match="backwards"):
        load_checker(lambda premises, claims: [claim not in true for claim in claims])
    with pytest.raises(UsageError, match="from 0 to 1"):
        load_checker(quoted, threshold=50)
