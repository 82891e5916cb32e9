"""Load a spaCy pipeline so that all the workers share one copy of its transformer's weights."""

from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy_curated_transformers.pipeline.transformer import CuratedTransformer

from adversarial_nli.language.onednn import use_onednn
from adversarial_nli.language.unpadded import skip_padding
from adversarial_nli.runtime.cache import cached_folder


def load_mapped(location: str | Path, folder: Path, exclude: list[str]) -> Language:
    """The pipeline, with its transformer's weights mapped from a copy that `folder` keeps.

    spaCy holds five copies of them while it loads. Mapped, all the workers share one.
    """

    def set_weights_apart(draft: Path) -> None:
        nlp = spacy.load(location)
        network = _network(nlp)
        torch.save(network.state_dict(), draft / "weights.pt")
        for weight in network.parameters():
            weight.data = torch.zeros(1).expand_as(weight)  # which is saved as one number
        nlp.to_disk(draft / "pipeline")

    cached_folder(folder, set_weights_apart)
    nlp = spacy.load(folder / "pipeline", exclude=exclude)
    network = _network(nlp)
    network.load_state_dict(torch.load(folder / "weights.pt", mmap=True), assign=True)
    use_onednn(network)
    skip_padding(network)
    return nlp


def _network(nlp: Language) -> Any:
    models = (pipe.model for _, pipe in nlp.pipeline if isinstance(pipe, CuratedTransformer))
    [shim] = (shim for model in models for node in model.walk() for shim in node.shims)
    return shim._model
