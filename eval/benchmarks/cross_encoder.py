"""The peer of `scoring --cross-encoder`. It imports nothing of ours, so any Python can run it.

Each line in is `[pairs, batch size]`, and each line out is the logit that each pair chose.
"""

import json
import sys
from contextlib import redirect_stdout

from sentence_transformers import CrossEncoder

if __name__ == "__main__":
    model, backend, device = sys.argv[1:]
    with redirect_stdout(sys.stderr):
        encoder = CrossEncoder(model, backend=backend, device=device)
    for line in sys.stdin:
        pairs, size = json.loads(line)
        logits = encoder.predict(pairs, batch_size=size, show_progress_bar=False)
        print(json.dumps(logits.argmax(axis=1).tolist()), flush=True)
