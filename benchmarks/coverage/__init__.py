"""The coverage of the intervals, by simulation. Start at ``__main__``."""
