"""The configurations as a folder, and as a page on the Hub."""
