"""Which failures end a command with one line, and what that line says."""

import errno
import os
from collections.abc import Iterator

from adversarial_nli.errors import AdversarialNLIError
from adversarial_nli.runtime.cache import CACHE_VARIABLE

_NO_SPACE_CODES = ("ENOSPC", "EDQUOT", "EFBIG")  # by name, since Windows may lack one
# safetensors, tokenizers and SQLite raise errors of their own, in which only the words tell.
_NO_SPACE = (
    *(os.strerror(code) for code, name in errno.errorcode.items() if name in _NO_SPACE_CODES),
    "database or disk is full",
)


def explain(error: Exception) -> str | None:
    """The line for a failure that the user can mend; None for a bug, which keeps its traceback."""
    for cause in _causes(error):
        if words := next((words for words in _NO_SPACE if words in str(cause)), None):
            return (
                f"out of space ({words}): make room for the output, the caches (HF_HOME, "
                f"{CACHE_VARIABLE}) and TMPDIR, then run the same command again"
            )
    if isinstance(error, AdversarialNLIError | OSError):
        return " ".join(str(error).splitlines())
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
