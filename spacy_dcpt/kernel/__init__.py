"""Kernels as dot products over hashed terms. Nothing here knows of spaCy or of Chinese."""
