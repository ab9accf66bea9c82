"""The stages that a sentence passes through, from its tokens to its frames."""
