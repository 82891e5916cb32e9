import json
import re
import tomllib

import pytest

from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.extras import import_extra


def test_a_missing_library_names_its_extra():
    assert import_extra("json", extra="x", purpose="reading") is json
    with pytest.raises(UsageError, match=r"^reading a\.x needs no_such_library: .*'\.\[x\]'"):
        import_extra("no_such_library.part", extra="x", purpose="reading a.x")


def test_every_extra_that_the_code_names_is_declared(repository):
    project = tomllib.loads((repository / "pyproject.toml").read_text())["project"]
    code = "".join(path.read_text() for path in (repository / "adversarial_nli").rglob("*.py"))
    assert set(re.findall(r'\bextra="(\w+)", purpose', code)) <= set(
        project["optional-dependencies"]
    )
