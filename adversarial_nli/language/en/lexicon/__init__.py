"""What is known of single words: their forms and their features."""
