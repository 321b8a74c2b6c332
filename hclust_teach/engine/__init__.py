"""The clustering itself, and the tree that it makes. It holds facts, and no wording."""
