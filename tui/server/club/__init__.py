"""A host's club: who its members are, who is online, and what they are told."""
