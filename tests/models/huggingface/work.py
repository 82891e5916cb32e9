"""Measure a network, to compare it with one that is spared some work."""

from torch.utils.flop_counter import FlopCounterMode


def results_and_work(network, ids, mask):
    """Its logits and gradients, and the number of operations in its forward pass."""
    with FlopCounterMode(display=False) as counter:
        logits = network(input_ids=ids, attention_mask=mask.long()).logits
    logits.square().sum().backward()
    return (logits, [weights.grad for weights in network.parameters()]), counter.get_total_flops()
