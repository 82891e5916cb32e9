"""The uses in which two words are opposites: "fell by half", but not "fell ill".

Each function is given the words. If they have that use, it returns the phrase that they are about.
"""
