"""Read and write users' own files."""
