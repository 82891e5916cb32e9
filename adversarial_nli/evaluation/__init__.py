"""A checker's answers, their metrics, and the run's folder."""
