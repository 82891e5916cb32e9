"""What a user can say about the model to be scored. Light enough for `--help` to import."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from adversarial_nli.errors import UsageError
from adversarial_nli.runtime.options import comma_separated, flag, option

CONCURRENCY = 8


@dataclass(frozen=True)
class ModelOptions:
    """`model` is a name, or in Python any of the objects that `docs/checkers.md` lists."""

    model: Any
    _: KW_ONLY
    revision: str | None = option(None, "a branch, tag or commit of a Hub model", metavar="NAME")
    device: str | None = option(
        None, "cpu, cuda, cuda:1, mps, ... (default: accelerate's choice)", metavar="NAME"
    )
    precision: str = option(
        "auto",
        "auto is bf16 on hardware where that is faster, else fp32",
        choices=("auto", "fp32", "bf16", "fp16"),
    )
    label_order: Sequence[str] | None = option(
        None,
        "what the model's logits mean, in order (default: by their names, else by easy pairs), "
        "or what its yes and its no mean",
        nargs="+",
        metavar="LABEL",
        parse=comma_separated,
    )
    trust_remote_code: bool = option(False, "let the checkpoint run code of its own")
    prompt: str | Path | None = option(
        None,
        "what to ask a language model, with {premise} and {hypothesis} in it (default: yes or no)",
        metavar="FILE",
    )
    endpoint: str | None = option(
        None,
        "an OpenAI-compatible server that has --model, such as http://localhost:8000/v1",
        metavar="URL",
    )
    api_key_env: str | None = option(
        None,
        "the variable that holds the key for --endpoint (default: OPENAI_API_KEY for OpenAI's "
        "own host, and no key for any other)",
        metavar="NAME",
        incidental=True,
    )
    concurrency: int | None = option(
        None,
        f"requests to --endpoint at once (default: {CONCURRENCY})",
        type=int,
        metavar="N",
        incidental=True,
    )

    def refuse(self, kind: str, *names: str) -> None:
        """Raise if one of these options was given, since this `kind` of model would ignore it."""
        for name in names:
            if getattr(self, name) != getattr(ModelOptions, name):
                raise UsageError(f"{flag(name)} does not apply to {kind}")
