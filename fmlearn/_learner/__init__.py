"""A learner's own folder of lessons: its editions, its migration, and how JupyterLab serves it."""

from fmlearn.language import tr

#: The file that marks such a folder, and holds the version of its format.
RECORD = ".fmlearn.json"
#: The notebook of practice questions.
PRACTICE = "practice.ipynb"
#: The subfolder for the files that a new edition has taken the place of.
EARLIER = "earlier-copies"
#: The output that goes above an explorer's picture wherever no kernel is behind it.
STILL = {
    "output_type": "display_data",
    "metadata": {},
    "data": {
        "text/markdown": tr(
            "*This is a still picture. To get its controls, choose **Run ▸ Run All Cells** in JupyterLab.*"
        )
    },
}
