"""Merge a PEFT adapter into the network that it was trained on."""

import re
from typing import Any

from adversarial_nli.models.huggingface.checkpoint import Checkpoint
from adversarial_nli.runtime.extras import import_extra

_HEAD = re.compile(r"(?:classifier|score|out_proj)\.weight$")


class Adapter:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._peft = import_extra("peft", extra="peft", purpose=f"the adapter {checkpoint.name}")
        self._place = checkpoint.place
        self._where = {k: v for k, v in checkpoint.arguments.items() if k != "trust_remote_code"}
        weights = self._peft.load_peft_weights(self._place, device="cpu", **self._where)
        self._shapes = {
            name.removeprefix("base_model.model."): each.shape for name, each in weights.items()
        }

    @property
    def num_labels(self) -> int | None:
        """The size of the head that the adapter brings, if any. Its config does not say."""
        heads = (s for n, s in self._shapes.items() if _HEAD.search(n) and "attn" not in n)
        return next((shape[0] for shape in heads), None)

    def supplies(self, weight: str) -> bool:
        return weight in self._shapes

    def merged_into(self, network: Any) -> Any:
        adapted = self._peft.PeftModel.from_pretrained(network, self._place, **self._where)
        if adapted.active_peft_config.is_prompt_learning:
            raise ValueError("its adapter is a learnt prompt, so score it through a function")
        return adapted.merge_and_unload().requires_grad_()
