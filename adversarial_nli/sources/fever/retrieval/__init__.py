"""The FEVER baseline's retriever: hashed TF-IDF over pages, then sentences."""
