"""Make Ctrl-C end a command, quietly, wherever it lands."""

import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

_RESEND_SECONDS = 0.2


@contextmanager
def interruptible() -> Iterator[None]:
    """End in `KeyboardInterrupt` after Ctrl-C, even if it is dropped or becomes another error."""
    pressed = False
    resends: list[threading.Timer] = []
    thread_hook, unraisable_hook = threading.excepthook, sys.unraisablehook

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        # joblib's manager thread can fail on a task that was queued just as its pool was stopped.
        threading.excepthook = lambda _: None
        raise KeyboardInterrupt

    def resend(dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops what is raised in a finaliser, such as a progress bar's."""
        if isinstance(dropped.exc_value, KeyboardInterrupt):
            resends.append(threading.Timer(_RESEND_SECONDS, signal.raise_signal, [signal.SIGINT]))
            resends[-1].start()
        elif not pressed:
            unraisable_hook(dropped)

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    sys.unraisablehook = resend
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except BaseException as error:
        if not pressed:
            raise
        traceback.clear_frames(error.__traceback__)  # finalise half-made objects while it is quiet
        raise KeyboardInterrupt from None
    finally:
        for timer in resends:
            timer.cancel()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.excepthook, sys.unraisablehook = thread_hook, unraisable_hook


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """Hold Ctrl-C until the block ends, since a half-made pool cannot be stopped cleanly.

    Workers inherit the signal mask, which covers them until their initializer has run.
    """
    handler = signal.getsignal(signal.SIGINT)
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not (in_main_thread and callable(handler) and hasattr(signal, "pthread_sigmask")):
        yield
        return
    resource_tracker.ensure_running()  # left to the pool, its start would clear the mask
    pressed: list[int] = []
    # The mask is this thread's alone: another can still take the signal, and so run the handler.
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)
