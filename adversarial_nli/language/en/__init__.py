"""English: reading its sentences, editing them, and wording claims."""
