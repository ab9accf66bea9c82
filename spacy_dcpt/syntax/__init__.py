"""A batch of parsed text as arrays: its tokens, its words and their trees."""
