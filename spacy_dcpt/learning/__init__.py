"""The learners: SVMs over kernel terms, and the network that turns margins into probabilities."""
