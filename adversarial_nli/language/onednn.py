"""Have oneDNN multiply a network's matrices, still in fp32.

PyTorch's default on x86 is MKL, which uses under half of an AMD processor's speed.
"""

import torch
from torch import Tensor, nn


class _Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        # The call that torch.compile emits. `to_mkldnn` would copy each input and output.
        output: Tensor = torch.ops.mkldnn._linear_pointwise(
            input, self.weight, self.bias, "none", [], ""
        )
        return output


def use_onednn(network: nn.Module) -> None:
    """For inference on the CPU. The weights stay where they are, so mapped ones are not copied."""
    if torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available():
        for module in network.modules():
            if type(module) is nn.Linear and module.weight.is_cpu:
                module.__class__ = _Linear
