"""Spare DeBERTa the work of attending to distances that no two tokens of a batch are apart."""

from copy import copy
from functools import partial
from typing import Any

import torch
from torch import Tensor

_MODULE = "transformers.models.deberta_v2.modeling_deberta_v2"


def skip_unused_distances(network: Any) -> None:
    """Each layer repeats a table of hundreds of them for every row. Results stay the same."""
    for module in network.modules():
        if type(module).__module__ == _MODULE and hasattr(module, "pos_ebd_size"):
            module.disentangled_attention_bias = partial(_bias, module)


def _bias(
    module: Any, query: Tensor, key: Tensor, distances: Any, table: Tensor, *rest: Any
) -> Any:
    reach, length = module.pos_ebd_size, key.size(1)
    # An exported graph serves every length, and distances of over half the reach share buckets.
    if not torch.compiler.is_compiling() and length <= reach // 2:
        module, table = copy(module), table[reach - length : reach + length]
        module.pos_ebd_size = length
    return type(module).disentangled_attention_bias(module, query, key, distances, table, *rest)
