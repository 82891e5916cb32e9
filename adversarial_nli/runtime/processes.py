"""The processes that `accelerate launch` started, or just this one."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from accelerate import PartialState
from accelerate.utils import broadcast_object_list, parse_flag_from_env

from adversarial_nli.errors import AdversarialNLIError

T = TypeVar("T")

# How long a process waits for the others. NCCL's own ten minutes is less than a first build of the
# data takes. A process that dies needs no timeout: the launcher then ends the rest.
PATIENCE = timedelta(days=14)


def processes() -> PartialState:
    """This process's device and rank. Unlike an `Accelerator`, it fixes no precision."""
    return PartialState(cpu=parse_flag_from_env("ACCELERATE_USE_CPU"), timeout=PATIENCE)


def on_main(work: Callable[[], T]) -> T:
    """Do `work` in the main process alone; every process gets its result, or its error."""
    state = processes()
    if state.num_processes == 1:
        return work()
    outcome: list[Any] = [None, None]
    if state.is_main_process:
        try:
            outcome[0] = work()
        except (AdversarialNLIError, OSError) as error:
            outcome[1] = error
    result, failure = broadcast_object_list(outcome)
    if failure:
        raise failure
    return result
