import pytest

from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.server.checker import find_server
from tests.chat_server import chat_server


@pytest.fixture
def ask():
    """A checker's answers to an easy pair and then to one on Box 1, and the server's requests."""

    def answers(respond, premise="Box 1 is red.", **options):
        with chat_server(respond) as server:
            checker = find_server(ModelOptions("judge", endpoint=server.url, **options)).load()
            found = checker.answer([PREMISES[0], premise], [HYPOTHESES[0], "Box 1 is blue."])
        return found, server.requests

    return answers
