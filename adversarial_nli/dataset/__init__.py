"""The six configurations: their table, the builder, its hook and the export."""
