"""Files going in and coming out."""
