"""A count of skips finds its rule."""

import ast
import re
from collections import Counter

import pytest

from adversarial_nli.language.doubt import Doubt

GIVING_UP = {"Skip", "Doubt", *(each.__name__ for each in Doubt.__subclasses__())}


@pytest.fixture(scope="module")
def reasons(repository):
    """How many places give each reason."""
    packages = (repository / "adversarial_nli" / name for name in ("language", "transforms"))
    paths = (path for package in packages for path in package.rglob("*.py"))
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) in GIVING_UP)
    given = (call.args[0] for call in calls)
    branches = (b for r in given for b in ((r.body, r.orelse) if isinstance(r, ast.IfExp) else [r]))
    return Counter(each.value for each in branches if isinstance(each, ast.Constant))


def test_no_two_rules_give_one_reason(reasons):
    assert reasons["not_an_entailment"] == 1
    assert [reason for reason, count in reasons.items() if count > 1] == []
    assert all(re.fullmatch("[a-z]+(_[a-z]+)*", reason) for reason in reasons)


@pytest.mark.parametrize("page", ["set-rules.md", "passive-transforms.md", "people-transforms.md"])
def test_the_docs_name_only_reasons_that_a_rule_gives(reasons, repository, page):
    text = (repository / "docs" / page).read_text(encoding="utf-8")
    tables = re.findall(r"(?m)^\| Skip reasons?\b.*\n(?:\|.*\n)+", text)
    named = {name for table in tables for name in re.findall(r"`(\w+)`", table)}
    assert named
    assert named <= reasons.keys()
