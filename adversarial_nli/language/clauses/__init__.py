"""Who does what to whom in a clause, and how to say it in either voice."""
