"""Files that appear whole, the cache, workers, processes and Ctrl-C."""
