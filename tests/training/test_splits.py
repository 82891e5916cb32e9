"""Each training set may name its own split."""

from datasets import Dataset, DatasetDict

from adversarial_nli.training.data import training_data
from adversarial_nli.training.options import TrainOptions


def test_training_takes_splits_of_other_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [{"premise": "P.", "hypothesis": f"H{n}.", "label": "neutral"} for n in range(3)]
    splits = {"train_r1": Dataset.from_list(rows[:2]), "dev_r1": Dataset.from_list(rows[2:])}
    DatasetDict(splits).save_to_disk("anli")
    data = training_data(TrainOptions("", "anli:train_r1", output="", validate_on="anli:dev_r1"))
    found = [(each.name, len(each.dataset)) for each in (*data.train, *data.validation)]
    assert found == [("anli-train_r1", 2), ("anli-dev_r1", 1)]
