"""The options of every command that reads the configurations."""

from dataclasses import dataclass
from pathlib import Path

from adversarial_nli.generation.options import GenerateOptions
from adversarial_nli.runtime.options import option


@dataclass(frozen=True, kw_only=True)
class BuildOptions(GenerateOptions):
    source: str | Path | None = option(
        None, "'official', 'sample' or a folder (default: $ADVERSARIAL_NLI_SOURCE, else official)"
    )
