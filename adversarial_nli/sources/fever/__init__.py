"""FEVER's claims and pages, and the pairs that they make."""
