"""The paper's transforms and their variants, each of which rewrites one labelled pair."""
