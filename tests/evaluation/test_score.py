"""What `score` finds: rows, labels, twins, slices and samples."""

import json
import shutil

import pytest
from datasets import Dataset

from adversarial_nli import load, score
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.errors import InputError, SourceError, UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.selection import sample_rows
from adversarial_nli.models.easy_pairs import EASY_PAIRS
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.saved import save_model
from adversarial_nli.models.ports.port import Start
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.schema import THREE_WAY
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from adversarial_nli.userdata.options import ReadOptions
from tests.checkpoints import constant_checkpoint, edited, random_checkpoint, taught_checkpoint

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"


@pytest.fixture(scope="module")
def naysayer(tmp_path_factory):
    """Always says contradiction, with its first logit."""
    return constant_checkpoint(tmp_path_factory.mktemp("naysayer"), [2, 0, 1], (C, E, N))


def pairs(*labels, **columns):
    rows = {"premise": [f"a man {i}" for i in range(len(labels))], "label": labels}
    return Dataset.from_dict({"hypothesis": ["a dog"] * len(labels), **rows, **columns})


def saved_rows(path):
    folder = RunFolder(path)
    return folder.read_rows(folder.read_results())


def test_a_constant_model_gets_every_reversal_and_no_pair(naysayer):
    results = score(naysayer, source="sample")
    sets = results.configs
    # A letter is a token to this model, so the claims of `prose` are too long for it.
    assert ["prose", *sets] == list(TABLE)
    assert any(note.startswith("prose is left out: the hypothesis") for note in results.warnings)
    for name in "passive_rev", "person_rev":
        assert (sets[name].accuracy, sets[name].pair_accuracy, sets[name].kappa) == (1, 0, None)
        assert sets[name].n_pairs == sets[name].n > 0
    assert sets["snli"].pair_accuracy is None


def test_da_gives_a_reversal_and_its_twin_one_answer(tmp_path):
    rows = load("person_rev", split="test", source="sample")
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("the 0.1 0.2 0.3\nis 0.3 -0.1 0.2\n")
    texts = [*rows["premise"], *rows["hypothesis"]]
    da = PORTS["da"].new(
        Start(labels=THREE_WAY, texts=texts, vectors=vectors, hash_unknown=True, hidden_size=16)
    )
    save_model(da, {}, tmp_path / "da")
    twins = {"hypothesis": rows["contrast_hypothesis"][:], "premise": rows["premise"][:]}
    twins = Dataset.from_dict(twins | {"label": [E] * len(rows)})
    arguments = {"configs": "person_rev", "source": "sample", "precision": "fp32"}
    results = score(tmp_path / "da", dataset=twins, output=tmp_path / "run", **arguments)
    assert results.configs["person_rev"].pair_accuracy == 0
    # Not by the luck of these weights: it cannot tell the two apart.
    reversals, originals = saved_rows(tmp_path / "run").values()
    assert len({tuple(row.probabilities.values()) for row in reversals}) > 1
    for reversal, original in zip(reversals, originals, strict=True):
        assert reversal.probabilities == pytest.approx(original.probabilities, abs=1e-5)


def test_rows_and_twins_keep_their_own_answers(tmp_path):
    model = taught_checkpoint(tmp_path / "model", [2, 0, 1])
    premises, entailed, _, contradicted = map(list, zip(*EASY_PAIRS, strict=True))
    twins = {"contrast_hypothesis": entailed, "contrast_label": [E, E, E, E, N, N]}
    rows = pairs(*[C] * 6, premise=premises, hypothesis=contradicted, **twins)
    result = score(model, dataset=rows, precision="fp32").configs["dataset"]
    assert (result.accuracy, result.pair_accuracy) == (1, 4 / 6)


def test_shuffled_figures_are_those_of_the_shuffled_rows(tmp_path):
    arguments = {"model": random_checkpoint(tmp_path / "m", "gpt2"), "precision": "fp32"}
    chosen = {"configs": "passive", "source": "sample", "output": tmp_path / "run"}
    result = score(**arguments, **chosen, shuffle_premises=True).configs["passive"]
    rows = saved_rows(tmp_path / "run")["passive"]
    assert any(row.shuffled_prediction != row.prediction for row in rows)
    moved = load("passive", split="test", source="sample").remove_columns("premise")
    moved = moved.add_column("premise", [row.shuffled_premise for row in rows])
    direct = score(**arguments, dataset=moved).configs["dataset"]
    assert vars(result.shuffled).items() <= vars(direct).items()


def test_each_distinct_pair_meets_the_model_once(naysayer, monkeypatch):
    seen, encode = [], Classifier.encode

    def watched(self, premises, hypotheses):
        seen.extend(zip(premises, hypotheses, strict=True))
        return encode(self, premises, hypotheses)

    monkeypatch.setattr(Classifier, "encode", watched)
    snli = load("snli", split="test", source="sample")
    passive = load("passive", split="test", source="sample")
    score(naysayer, configs=["snli", "passive"], dataset=snli, source="sample")
    wanted = {(row["premise"], row["hypothesis"]) for row in (*snli, *passive)}
    assert sorted(seen[3 * len(EASY_PAIRS) :]) == sorted(wanted)


def test_slices_have_counts_and_finite_intervals(naysayer):
    rows = pairs(C, C, E, N, tags=[["x"], ["x", "y"], ["y"], []])
    slices = score(naysayer, dataset=rows).configs["dataset"].slices
    assert {tag: (s.n, s.accuracy) for tag, s in slices.items()} == {"x": (2, 1), "y": (2, 0.5)}
    assert slices["x"].kappa is None
    assert 0 < slices["x"].ci95[0] < slices["x"].ci95[1] == 1


@pytest.mark.parametrize(
    ("names", "logits", "accuracy"),
    [
        ((NOT, E), [1, 0], 0.75),
        ((E, NOT), [1, 0], 0.25),
        ((E,), [2], 0.25),
        ((E,), [-2], 0.75),
    ],
)
def test_a_two_way_or_single_logit_head_is_scored_two_way(tmp_path, names, logits, accuracy):
    model = constant_checkpoint(tmp_path, logits, names)
    result = score(model, dataset=pairs(E, N, C, C)).configs["dataset"]
    assert (result.two_way, result.labels, result.accuracy) == (True, (E, NOT), accuracy)


@pytest.mark.parametrize("name", ["not_entailment", "non-entailment"])
def test_two_way_gold_labels_are_scored_two_way(naysayer, name):
    result = score(naysayer, dataset=pairs(E, name, name)).configs["dataset"]
    assert (result.two_way, result.confusion) == (True, [[0, 1], [0, 2]])


def test_data_that_merely_lacks_a_class_is_scored_three_way(naysayer, tmp_path):
    undecided = edited(naysayer, tmp_path / "m", id2label={0: N, 1: E, 2: C}, label2id=None)
    result = score(undecided, dataset=pairs("SUPPORTS", "REFUTES")).configs["dataset"]
    assert (result.two_way, result.accuracy) == (False, 0)


def test_cut_and_dropped_rows_are_counted(naysayer, tmp_path, caplog):
    texts = {"premise": ["a man " * 700, "a", "a", "a"], "hypothesis": ["a", "a", "b", None]}
    options = ReadOptions(data_labels=(E, N, C))
    rows = pairs(0, -1, 2, 2, **texts)
    assert score(naysayer, dataset=rows, options=options).configs["dataset"].n_cut == 0
    score(naysayer, dataset=rows, options=options, output=tmp_path, long_premise="cut")
    saved = json.loads((tmp_path / "results.json").read_text())["configs"]["dataset"]
    assert (saved["n"], saved["n_dropped"], saved["n_cut"]) == (2, 2, 1)
    assert [row.id for row in saved_rows(tmp_path)["dataset"]] == ["1", "3"]
    assert "empty_hypothesis: row 4" in caplog.text


def test_a_hypothesis_that_cannot_fit_is_named_by_file_and_row(naysayer, save_rows):
    rows = [{"premise": "a", "hypothesis": text, "label": E} for text in ("a", "a man " * 400, "b")]
    with pytest.raises(InputError, match=r"claims.jsonl, row 2: the hypothesis that starts"):
        score(naysayer, dataset=save_rows(rows, "claims"))


def test_a_column_of_a_list_of_dicts_gives_slices(naysayer):
    kinds = [("news", C), ("news", E), ("wiki", C)]
    rows = [{"premise": "a", "hypothesis": "b", "label": gold, "genre": g} for g, gold in kinds]
    slices = score(naysayer, dataset=rows, slice_by="genre").configs["dataset"].slices
    assert {tag: s.accuracy for tag, s in slices.items()} == {"genre=news": 0.5, "genre=wiki": 1}
    with pytest.raises(UsageError, match="--slice-by names a column of your own data"):
        score(naysayer, source="sample", slice_by="genre")


def test_data_with_every_label_hidden_is_an_error(naysayer):
    with pytest.raises(InputError, match="every label is hidden or missing"):
        score(naysayer, dataset=pairs("-", "-"))


def test_two_sets_cannot_share_a_name(naysayer):
    with pytest.raises(UsageError, match="share the name 'dataset'"):
        score(naysayer, dataset=[pairs(E), pairs(C)])


def test_a_sample_depends_on_ids_and_seed_alone():
    rows = Dataset.from_dict({"id": [str(number) for number in range(200)]})
    ids = sample_rows(rows, 20, 1)["id"][:]
    assert ids == sorted(ids, key=int) != rows["id"][:20]
    assert sample_rows(rows.select(range(199, -1, -1)), 20, 1)["id"][:] == ids[::-1]
    assert set(ids) < set(sample_rows(rows, 50, 1)["id"])
    assert sample_rows(rows, 20, 2)["id"][:] != ids
    assert len(sample_rows(rows, 999, 1)) == 200


def test_the_sample_seed_holds_the_rows_while_the_seed_varies(naysayer):
    def digests(**seeds):
        results = score(naysayer, configs=["snli", "birthday"], source="sample", limit=9, **seeds)
        return {result.digest for result in results.configs.values()}

    assert digests(seed=1, sample_seed=42) == digests()
    assert not digests(seed=1) & digests()


def test_all_is_every_configuration(naysayer):
    assert list(score(naysayer, configs="all", source="sample", limit=4).configs) == list(TABLE)


def test_only_default_configurations_may_be_left_out(naysayer, tmp_path):
    shutil.copy(SAMPLE_FOLDER / "snli_1.0_test.jsonl", tmp_path)
    results = score(naysayer, source=tmp_path, limit=4)
    on_fever = [name for name, config in TABLE.items() if config.original == "fever"]
    assert list(results.configs) == [name for name in TABLE if name not in on_fever]
    left_out = [note.split()[0] for note in results.warnings if "is left out" in note]
    assert left_out == on_fever
    with pytest.raises(SourceError, match="fever needs"):
        score(naysayer, source=tmp_path, configs=["snli", "fever"])
