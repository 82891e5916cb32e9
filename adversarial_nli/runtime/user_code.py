"""Import a user's own code, tell one version of it from another, and report its failures."""

import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from adversarial_nli.errors import AdversarialNLIError, ModelError
from adversarial_nli.runtime.files import sha256
from adversarial_nli.runtime.hashing import stable_hash

_DOTTED = r"(?!\d)\w+(?:\.\w+)*"
_REFERENCE = re.compile(rf"(?P<place>.+\.py|{_DOTTED}):(?P<name>{_DOTTED})|.+\.py")
_DEPTH = 3  # of functions that call functions


def names_code(model: object) -> bool:
    """Whether it is written as FILE.py:NAME or MODULE:NAME, and is not a model's folder."""
    text = str(model) if isinstance(model, str | Path) else ""
    return bool(_REFERENCE.fullmatch(text)) and not Path(text).is_dir()


def imported(reference: str, failure: type[AdversarialNLIError] = ModelError) -> tuple[Any, str]:
    """The object that is named, and a hash of its module's file."""
    found = _REFERENCE.fullmatch(reference)
    if not (found and found["name"]):
        raise failure(f"say what to take from {reference}, as in {reference}:NAME")
    place, name = found["place"], found["name"]
    file = Path(place).expanduser().absolute() if place.endswith(".py") else None
    if file and not file.is_file():
        raise failure(f"cannot import {reference!r}: there is no file {place}")
    # As `python FILE` and `python -m MODULE` do, so that it can import its neighbours.
    if (folder := str(file.parent if file else Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    with blamed(f"importing {place}", failure):
        module = _run(file) if file else import_module(place)
    try:
        named = attrgetter(name)(module)
    except AttributeError:
        own = [n for n, v in vars(module).items() if inspect.getmodule(v) is module and callable(v)]
        raise failure(f"{place} has no {name!r}; it defines {', '.join(own) or 'none'}") from None
    source = getattr(module, "__file__", None)
    return named, stable_hash(source and sha256(Path(source)))


def code_of(function: Any) -> str:
    """A hash of a callable's code, and of the plain values and functions that it refers to."""
    return stable_hash(_described(function, _DEPTH))


@contextmanager
def blamed(name: str, failure: type[AdversarialNLIError] = ModelError) -> Iterator[None]:
    """Turn a failure into one line that says where it was. `sys.exit` must not pass a gate."""
    try:
        yield
    except AdversarialNLIError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = str(Path(__file__).parents[1])
        theirs = [f for f in frames if not f.filename.startswith((ours, "<frozen"))]
        own = [frame for frame in theirs if frame.filename == theirs[0].filename]
        where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        raise failure(f"{name} raised {type(error).__name__}: {error}{where}") from error


def _run(file: Path) -> ModuleType:
    """From its source, since cached bytecode can miss an edit made within a second."""
    name = file.stem if file.stem not in sys.modules else f"_{stable_hash(str(file))}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module


def _described(value: Any, depth: int) -> object:
    """Lists, dicts and other objects count by type alone, as they often hold a cache or a log."""
    if isinstance(value, str | bytes | int | float | Path | None):
        return repr(value)
    if isinstance(value, tuple):
        return [_described(item, depth) for item in value]
    if isinstance(value, frozenset):
        return sorted(str(_described(item, depth)) for item in value)
    if isinstance(value, CodeType):
        return _described((value.co_code, value.co_names, value.co_consts), depth)
    parts: tuple[object, ...] = ()
    if depth and isinstance(value, partial):
        parts = (value.func, value.args, *value.keywords.items())
    elif depth and isinstance(value, FunctionType):
        parts = (value.__code__, value.__defaults__, *(value.__kwdefaults__ or {}).items())
        with suppress(ValueError):  # a variable that it shares is not yet set
            used = inspect.getclosurevars(value)
            parts += tuple(sorted({**used.globals, **used.nonlocals}.items()))
    elif depth and inspect.ismethod(value):
        parts = (value.__func__, *getattr(value.__self__, "__dict__", {}).items())
    elif depth and callable(value) and not isinstance(value, type):
        return _described(value.__call__, depth) if inspect.ismethod(value.__call__) else None
    return [type(value).__name__, _described(parts, depth - 1)]
