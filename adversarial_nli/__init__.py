"""Find the hallucinations that a groundedness checker misses, and teach it to catch them."""

import lazy_loader
from wrapt import register_post_import_hook

__version__ = "0.3.0"

# `__init__.pyi` lists the public names. Each is imported on first use, since torch loads slowly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# Runs now if datasets is already imported, and otherwise when it is.
register_post_import_hook(f"{__name__}.dataset.hook:install", "datasets")
