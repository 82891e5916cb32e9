"""What every command shares: how its words are read, and how its messages are printed."""

import errno
import importlib
import json

import pytest

from adversarial_nli.cli import augment, failures
from adversarial_nli.cli.main import main
from adversarial_nli.userdata.dataset import read_dataset
from adversarial_nli.userdata.options import ReadOptions


@pytest.fixture(autouse=True)
def only_read(monkeypatch, tmp_path):
    """`augment` prints the labels that it read, and loads no parser."""

    def run(args):
        options = ReadOptions(**augment.given(args, ReadOptions))
        print(read_dataset(args.data, options=options).dataset["label"][:])
        return 0

    monkeypatch.setattr(augment, "run", run)
    monkeypatch.chdir(tmp_path)


def test_a_negative_value_can_be_given_a_meaning(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("premise,hypothesis,label\na,b,1\na,c,0\na,d,-1\n")
    pairs = ["-1=contradiction", "0=neutral", "1=entailment"]
    assert main(["augment", "a.csv", "--data-labels", *pairs]) == 0
    assert json.loads(capsys.readouterr().out) == [0, 1, 2]


@pytest.mark.parametrize(("label", "status"), [("neutral", 0), ("nuetral", 1)])
def test_an_escape_in_a_files_name_stays_text(tmp_path, capsys, label, status):
    (tmp_path / "\x1b[2J.csv").write_text(f"premise,hypothesis,label\na,,neutral\na,b,{label}\n")
    assert main(["augment", "\x1b[2J.csv"]) == status
    printed = capsys.readouterr().err
    assert "\\x1b[2J.csv" in printed and "\x1b" not in printed


def test_a_system_with_no_code_for_a_quota_still_knows_a_full_disk(monkeypatch):
    with monkeypatch.context() as windows:
        windows.delitem(errno.errorcode, errno.EDQUOT)
        windows.delattr(errno, "EDQUOT")
        line = importlib.reload(failures).explain(OSError("No space left on device"))
    importlib.reload(failures)
    assert line.startswith("out of space")
