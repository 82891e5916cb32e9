"""Keeps a released import working. The class is also `adversarial_nli.ReadOptions`."""

from adversarial_nli.userdata.options import ReadOptions

__all__ = ["ReadOptions"]
