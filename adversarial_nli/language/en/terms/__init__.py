"""Find the words of a sentence that have an opposite, or that another value could replace."""
