"""How a saved model is to be used: its threshold, and its way of reading a long premise."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from adversarial_nli.errors import InputError
from adversarial_nli.models.checker import Traits
from adversarial_nli.models.huggingface.saved import read_json, write_json
from adversarial_nli.runtime.files import staged
from adversarial_nli.schema import Label

SETTINGS = "checker.json"


@dataclass(frozen=True, kw_only=True)
class Exported:
    """What an ONNX file does not say of itself. `labels` is in logit order.

    `markers` are special tokens that text can spell, which must be broken with a space.
    """

    labels: tuple[Label, ...]
    max_length: int
    markers: tuple[str, ...]
    precision: str


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The whole of `checker.json`. `chosen` says how the threshold was chosen."""

    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    long_premise: Annotated[str, Field(pattern="^(evidence|sentences|chunks|cut)$")] | None = None
    chunk_words: Annotated[int, Field(ge=1)] | None = None
    chosen: dict[str, Any] = field(default_factory=dict)
    onnx: Exported | None = None

    def apply_to(self, traits: Traits) -> Traits:
        words = self.chunk_words or traits.chunk_words
        return replace(
            traits, threshold=self.threshold, long_premise=self.long_premise, chunk_words=words
        )

    def write(self, folder: Path) -> None:
        with staged(folder / SETTINGS) as draft:
            write_json(draft, asdict(self), indent=2)


def read_settings(folder: Path) -> Settings:
    """Those of the model in `folder`; the defaults if it has none."""
    try:
        return TypeAdapter(Settings).validate_python(read_json(folder / SETTINGS))
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join(map(str, (*first["loc"][:1], first["msg"])))
        raise InputError(f"{folder / SETTINGS} is damaged: {cause}") from None
