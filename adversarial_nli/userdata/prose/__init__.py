"""The running prose of a document, without its markup, its line wrapping or its furniture."""
