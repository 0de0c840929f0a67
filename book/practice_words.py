"""Every word of the practice page. The page puts values in place of the names in braces."""

from fmlearn.language import tr


def words() -> dict[str, str]:
    return {
        # The page, as practice.md lays it out.
        "title": tr("Practice"),
        "no_script": tr("This page needs JavaScript. The same questions are in the notebook practice.ipynb."),
        "about": tr("These questions have new numbers each time. Keep a pencil and a calculator at hand."),
        "about_practise": tr("Practise one lesson, or a whole part."),
        "practise": tr("Practise"),
        "about_review": tr("Review the lessons that you have done. What you missed comes back first."),
        "review": tr("Review"),
        "about_place": tr(
            "Do you know some of this already? Answer about twelve questions, and get a route through the lessons."
        ),
        "place": tr("Where should I start?"),
        "options": tr("Options"),
        "your_answer": tr("Your answer"),
        "such_as": tr("such as 0.75, 3/4 or 75%"),
        "check": tr("Check"),
        "next": tr("Next"),
        "stop": tr("Stop"),
        "again": tr("Another round"),
        "back": tr("All practice"),
        "route": tr("This is your route. Read these lessons in this order."),
        "after_route": tr("""
            After that, you have what the other lessons build on. One question is little evidence, so go back to
            a skipped lesson if a later one is hard to follow.
        """),
        "about_keeping": tr("""
            Your progress stays in this browser. To take it to another browser, or to the practice notebook, save
            it as a file.
        """),
        "save": tr("Save progress"),
        "load": tr("Load progress"),
        "manual": tr("How practice works"),
        # The menu.
        "whole_part": tr("All of {part}"),
        "due_now": tr("Some questions are due now."),
        "due_later": tr("Nothing is due until {when}."),
        "nothing_done": tr(
            "There is nothing to review yet. Practise a lesson first, or solve one of its exercises."
        ),
        "minutes": tr("({minutes} minutes)"),
        # A round.
        "position": tr("Question {number} of {count}"),
        "not_fetched": tr("The question could not be fetched. Check your connection, and try again."),
        "give_up": tr("I don't know"),
        "solution": tr("Show the solution"),
        "key": tr("The answer is {key}."),
        "score": tr("You got {right} of {count} right at the first try."),
        # Marking.
        "correct": tr("✓ Correct."),
        "wrong": tr("✗ Not yet."),
        "no_option": tr("Choose one of the options."),
        "no_number": tr("Write one number, such as 0.75, 3/4 or 75%."),
        "ambiguous": tr("“{digits}” could be {whole} or {decimal}. Write the one that you mean."),
        "percentage": tr("That looks like a percentage. Give it as a fraction of 1."),
        "too_high": tr("{value} is too high."),
        "too_low": tr("{value} is too low."),
        # Progress.
        "not_kept": tr(
            "This browser is not keeping your progress. To keep it, save it as a file before you leave."
        ),
        "loaded": tr("That file's progress has been added to yours."),
        "not_loaded": tr("That file was not loaded. {reason} Your progress is as it was."),
        "not_progress": tr("It is not a file of fmlearn's practice progress, or it has been cut short."),
        "later_version": tr("It was saved by a later version of fmlearn."),
        "damaged": tr("Some of its records are damaged."),
    }
