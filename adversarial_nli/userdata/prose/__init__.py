"""From the blocks of a document, whatever its format, to its whole sentences."""
