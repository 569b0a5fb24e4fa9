"""Drawing any board at any size. What is drawn is what is legal."""
