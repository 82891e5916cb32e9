"""Read each format of document into blocks. A library is imported when its format is first met."""
