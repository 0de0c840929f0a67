"""What the tests need for lesson 99. CONTRIBUTING.md explains each part."""

FEWEST_EXERCISES = 0
NO_EXPLORER = True
