"""Matrices multiplied by oneDNN."""

import torch

from adversarial_nli.language.onednn import use_onednn


def test_a_network_gives_what_it_gave_from_the_same_weights():
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Linear(8, 16), torch.nn.GELU(), torch.nn.Linear(16, 4))
    states = torch.randn(5, 3, 8).transpose(0, 1)
    places = [weight.data_ptr() for weight in network.parameters()]
    with torch.no_grad():
        before = network(states)
        use_onednn(network)
        torch.testing.assert_close(network(states), before)
    assert [weight.data_ptr() for weight in network.parameters()] == places
