"""What the tests need for lesson 99. CONTRIBUTING.md explains each part."""

FEWEST_EXERCISES = 0
NO_EXPLORER = True

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {"0.02 0.1": "arguments in example calls"}
