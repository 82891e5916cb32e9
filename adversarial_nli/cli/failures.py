"""Which failures end a command with one line, and what that line says."""

import errno
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from adversarial_nli.errors import AdversarialNLIError
from adversarial_nli.storage import CACHE_VARIABLE

# safetensors, tokenizers and SQLite raise errors of their own, in which only the words tell.
_NO_SPACE = (
    *(os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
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


@contextmanager
def interruptible() -> Iterator[None]:
    """End in `KeyboardInterrupt` after Ctrl-C, even if a library turns that into another error."""
    pressed = False
    thread_hook = threading.excepthook

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        # joblib's manager thread can fail on a task that was queued just as its pool was stopped.
        threading.excepthook = lambda _: None
        raise KeyboardInterrupt

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception:
        if pressed:
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.excepthook = thread_hook
