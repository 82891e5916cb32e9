from tests.stored_parses import read, tools

__all__ = ["read", "tools"]
