"""``fmlearn quiz``: the practice questions as a quiz for Moodle, for Canvas or on paper."""
