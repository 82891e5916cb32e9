"""Who may print, when `accelerate launch` has started several processes."""

import logging
import os
import sys


def is_main_process() -> bool:
    """As `accelerate launch` sets it; asking accelerate would import torch."""
    return os.environ.get("RANK", "0") == "0"


def quieten() -> None:
    """Leave messages to the main process, and the Hub's progress bars to a terminal."""
    if not is_main_process():
        logging.getLogger("adversarial_nli").setLevel(logging.ERROR)
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
