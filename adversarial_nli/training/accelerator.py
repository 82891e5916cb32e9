"""Set up accelerate for a training run."""

from collections.abc import Sequence
from pathlib import Path

from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import is_initialized
from accelerate.tracking import get_available_trackers

from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.processes import processes

_SHARDED = ("FSDP", "DEEPSPEED", "MEGATRON_LM")


def new_accelerator(output: Path, log_with: Sequence[str]) -> Accelerator:
    """Data-parallel over the launched processes, with trackers that write under `logs/`."""
    installed = [str(tracker) for tracker in get_available_trackers()]
    for tracker in log_with:
        if tracker not in installed:
            raise UsageError(
                f"--log-with {tracker}: accelerate finds no such tracker installed "
                f"(it finds {', '.join(installed) or 'none'})"
            )
    parallel = DistributedDataParallelKwargs(broadcast_buffers=False, find_unused_parameters=True)
    accelerator = Accelerator(
        cpu=processes().device.type == "cpu",
        mixed_precision=None if is_initialized() else "no",
        log_with=list(log_with) or None,
        project_dir=output / "logs",
        kwargs_handlers=[parallel],
    )
    # accelerate fixes its precision once a process, as an earlier `Trainer` may have done.
    # So each run applies its own instead.
    accelerator.native_amp = False
    if accelerator.distributed_type in _SHARDED:
        raise UsageError(
            f"training keeps a whole model in each process: launch without "
            f"{accelerator.distributed_type.value}"
        )
    return accelerator
