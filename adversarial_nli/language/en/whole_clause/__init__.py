"""A sentence as one clause in which every word has its place, for the paper's passives."""
