"""The processes that `accelerate launch` started, or just this one."""

from __future__ import annotations

import atexit
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from adversarial_nli.errors import AdversarialNLIError, UsageError

if TYPE_CHECKING:
    from accelerate import PartialState

T = TypeVar("T")

# How long a process waits for the others. NCCL's own ten minutes is less than a first build of the
# data takes. A process that dies needs no timeout: the launcher then ends the rest.
PATIENCE = timedelta(days=14)
# By one of these, each launcher that accelerate knows says how many processes it started.
_COUNTS = ("WORLD_SIZE", "PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE")

_alone = ContextVar("alone", default=False)  # while the others wait for the main process


def processes() -> PartialState:
    """This process's device and rank. Unlike an `Accelerator`, it fixes no precision."""
    import torch.distributed
    from accelerate import PartialState
    from accelerate.utils import parse_flag_from_env

    starts_group = _is_launched() and not torch.distributed.is_initialized()
    if starts_group:
        # Imported later, its default arguments would keep the group, and its threads, for good.
        import torch.distributed.nn
    state = PartialState(cpu=parse_flag_from_env("ACCELERATE_USE_CPU"), timeout=PATIENCE)
    if starts_group and state.backend == "gloo":
        # A gloo thread that frees its last tensor while Python shuts down aborts the process.
        # NCCL is left alone: a process that failed could wait there for the others, and not die.
        atexit.register(state.destroy_process_group)
    return state


def _is_launched() -> bool:
    return any(name in os.environ for name in _COUNTS)


def process_count() -> int:
    """With no launcher, this does not import accelerate, which would import torch."""
    return processes().num_processes if "accelerate" in sys.modules or _is_launched() else 1


def is_main() -> bool:
    return process_count() == 1 or processes().is_main_process


def on_main(work: Callable[[], T]) -> T:
    """Do `work` in the main process alone; every process gets its result, or its error."""
    if _alone.get() or process_count() == 1:
        return work()
    from accelerate.utils import broadcast_object_list

    outcome: list[Any] = [None, None]
    if is_main():
        token = _alone.set(True)
        try:
            outcome[0] = work()
        except (AdversarialNLIError, OSError) as error:
            outcome[1] = error
        finally:
            _alone.reset(token)
    result, failure = broadcast_object_list(outcome)
    if failure:
        raise failure
    return result


@contextmanager
def on_device(name: str | None) -> Iterator[None]:
    """Make the device that `--device` names, if any, this process's for a while."""
    if name is None:
        yield
        return
    import torch

    state = processes()
    try:
        device = torch.zeros(1, device=name).device
        if device.type == "meta":
            raise RuntimeError("it holds no numbers")
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise UsageError(f"--device {name} cannot be used: {cause}") from None
    if state.num_processes > 1 and (str(name) != device.type or device.type != state.device.type):
        raise UsageError(f"--device {name}: `accelerate launch` gives each process its device")
    usual = state.device
    state.device = usual if state.num_processes > 1 else device
    try:
        yield
    finally:
        state.device = usual
