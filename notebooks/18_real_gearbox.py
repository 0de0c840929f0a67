# ---
# jupyter:
#   course:
#     minutes: 55
#     needs:
#     - 08
#     - '17'
#     part: III
#     question: Does that survive real recordings? (This one downloads its data.)
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 18 · A real gearbox
#
# Someone has recorded a gearbox with healthy teeth, and again with a broken tooth. We will train a classifier
# on those recordings, and test it carefully on data that it has never seen. Its $F_1$ will be above 0.9.
# Would you then install it on a machine in your factory?
#
# This lesson applies the features and classifiers of lesson 17 to real vibration. You will learn to turn a
# few long recordings into samples, and to split them without data leakage. You will measure how much a bad
# split overestimates the result. Then we ask a question that no split can answer: what has the classifier
# learned?
#
# *You need [lesson 17](17_diagnosing_a_gear.ipynb), and data leakage from [lesson
# 08](08_honest_splits.ipynb). Allow 55 minutes.*
#
# ## Getting the recordings
#
# The data are the [Gearbox Fault Diagnosis Data](https://data.openei.org/submissions/623) of Y. Pandya and A.
# Parey (2018), from a SpectraQuest test rig. They are not the paper's recordings, and they do not come with
# the course. The first call of `load_gearbox` downloads 70 MB, checks every file, and keeps the files for
# next time.

# %% [markdown] tags=["notebook-only"]
# **If you are offline**, that call stops with a message that says where to get the twenty files. Put
# them in a folder and name it, as in `load_gearbox("my/folder")`. Until then you can read the stored
# results here, and do all the exercises, which need only the first cell.

# %%
import numpy as np
import pandas as pd

import fmlearn as fm
from fmlearn.datasets import denoise, gear_features, load_gearbox
from fmlearn.exercises import lesson18 as ex
from fmlearn.views import lesson18 as show

# %%
recordings = load_gearbox()

lengths = [len(recording) for recording in recordings.values()]
print(f"{len(recordings)} recordings, of {min(lengths):,} to {max(lengths):,} readings")
print("conditions:", *dict.fromkeys(condition for condition, _ in recordings))
print("loads (%): ", *dict.fromkeys(load for _, load in recordings))
print("sensors:   ", *recordings["healthy", 0].columns)

# %% [markdown]
# There is one recording for each condition at each load, and each recording has four sensors. For short, we
# will call the two conditions the healthy gearbox and the broken gearbox.
#
# The units, the sampling rate and the numbers of teeth are not documented, so we cannot give frequencies in
# hertz. The spectra suggest that the shaft turns once in about 431 readings. That is our own estimate, and we
# could not confirm it.
#
# We will work with sensor `a3`. **We picked it after trying all four.** It has the most to teach, because its
# task is neither trivial nor hopeless. We made that choice after seeing test results, so we will also show
# you the other three sensors later.

# %%
show.first_look(recordings, "a3", load=50)

# %% [markdown]
# No impulses are visible in the signal of the broken gearbox. It is also slightly *quieter* than the healthy
# one. Our simulation predicted the opposite, and we will return to this point.
#
# ## From twenty recordings to thousands of samples
#
# Twenty samples are too few to learn from. So we cut each recording into **windows** of 512 readings, which
# is a little more than one turn. Each window is one sample.
#
# The **hop** is the distance from the start of one window to the start of the next. For now, the hop equals
# the length of a window, so no two windows share a reading.
#
# For each window, we compute the nine features of lesson 17, without denoising. We also record the load that
# the window came from.

# %%
from numpy.lib.stride_tricks import sliding_window_view


def cut(sensor, hop=512, first=None):
    """Windows from the first readings of every recording, with their labels and loads."""
    windows, y, loads = [], [], []
    for (condition, load), recording in recordings.items():
        pieces = sliding_window_view(recording[sensor].to_numpy()[:first], 512)[::hop]
        windows.append(pieces)
        y += [int(condition == "broken")] * len(pieces)
        loads += [load] * len(pieces)
    return np.vstack(windows), np.array(y), np.array(loads)


windows, y, loads = cut("a3")
X = gear_features(windows).to_numpy()

print(f"{np.sum(y == 0):,} healthy and {np.sum(y == 1):,} broken windows")

# %% [markdown]
# ## Split by load
#
# Windows from one recording are like the rows from one patient in lesson 08. They share everything that was
# special about those few seconds. In real use, the classifier will see new recordings. So the test set must
# come from recordings that were not used in training. Here that means holding out whole loads.
#
# We make ten random splits. Each split picks five of the ten loads for training, and leaves the other five
# for testing. To match the paper, we train on only 100 healthy and 30 broken windows. We test on 500 healthy
# and 150 broken windows. That keeps the prevalence the same, which matters because $F_1$ depends on it.
#
# We compare six classifiers. One is the course's default classifier, `fm.BayesFMeasureClassifier()`.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

models = {
    "naive Bayes": fm.NaiveBayes(),
    "published hybrid": fm.BayesFMeasureClassifier.as_published(),
    "ordinary perceptron": fm.Perceptron(),
    "F perceptron": fm.FMeasurePerceptron(),
    "default classifier": fm.BayesFMeasureClassifier(),
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression()),
}


def split_by_load(y, loads, seed, training_loads=None):
    """Row numbers of a training set and a test set that have no load in common."""
    rng = np.random.default_rng(seed)
    seen = np.isin(loads, training_loads or rng.permutation(np.unique(loads))[:5])

    def pick(allowed, label, count):
        return rng.permutation(np.flatnonzero(allowed & (y == label)))[:count]

    train = np.r_[pick(seen, 0, 100), pick(seen, 1, 30)]
    test = np.r_[pick(~seen, 0, 500), pick(~seen, 1, 150)]
    return train, test


def f1_scores(X, y, loads, training_loads=None, names=tuple(models), splits=10):
    """A row for each split, and a column for each model."""
    scores = pd.DataFrame(index=range(splits), columns=list(names), dtype=float)
    for seed in scores.index:
        train, test = split_by_load(y, loads, seed, training_loads)
        for name in names:
            predicted = models[name].fit(X[train], y[train]).predict(X[test])
            scores.loc[seed, name] = fm.confusion_matrix(y[test], predicted).f1
    return scores


scores = f1_scores(X, y, loads)
show.draws(scores)

# %%
correlations = np.corrcoef(X[y == 0].T)[np.triu_indices(9, k=1)]
wins = np.sum(scores["published hybrid"] > scores["naive Bayes"])

print(f"mean correlation of two features, among healthy windows: {correlations.mean():.2f}")
print(f"the published hybrid beats naive Bayes in {wins} of {len(scores)} splits")
print(
    f"always predicting positive would give F1 = {fm.ConfusionMatrix(150, 0, 500, 0).f1:.3f}"
)
scores.agg(["mean", "min", "max"]).T.round(2)

# %% [markdown]
# This is the best result for the paper so far. The features are correlated, as the paper said. Its hybrid
# beats naive Bayes on every split, and the mean difference is large.
#
# But the rest of the table repeats what the simulation showed. The ordinary perceptron and plain logistic
# regression both beat the published hybrid, and they vary much less between splits. The four best classifiers
# differ from each other by little, compared with the variation between splits.
#
# All the splits reuse the same twenty recordings, so they are not ten independent experiments. A plain t-test
# on them would be misleading.
#
# Let us try two changes. The first adds the paper's denoising. The second makes the split harder. When we
# pick five loads at random, a test load is usually close to some training load. So we now train on the five
# light loads and test on the five heavy loads, and then do the reverse.
#
# To save time, the tables from here on use only the first five splits, and leave out the two perceptrons.

# %%
four = ["naive Bayes", "published hybrid", "default classifier", "logistic regression"]
as_above = scores[four].head(5).mean()


def mean_f1(X, y, loads, training_loads=None):
    return f1_scores(X, y, loads, training_loads, names=four, splits=5).mean()


X_denoised = gear_features(denoise(windows)).to_numpy()
light, heavy = [0, 10, 20, 30, 40], [50, 60, 70, 80, 90]

pd.DataFrame(
    {
        "as above": as_above,
        "denoised": mean_f1(X_denoised, y, loads),
        "light to heavy": mean_f1(X, y, loads, training_loads=light),
        "heavy to light": mean_f1(X, y, loads, training_loads=heavy),
    }
).round(2)

# %% [markdown]
# Denoising makes every classifier worse, and the best classifiers lose the most. So the part of the signal
# that it removes must contain much of the difference between the two gearboxes.
#
# The last two columns show that the result depends on *which* loads are unseen. Naive Bayes is excellent in
# one direction and poor in the other. To see why, we look at its confusion matrix on one split, after
# training on the heavy loads.

# %%
train, test = split_by_load(y, loads, seed=0, training_loads=heavy)
fm.confusion_matrix(y[test], fm.NaiveBayes().fit(X[train], y[train]).predict(X[test]))

# %% [markdown]
# Nearly all its mistakes are false alarms. On the heavy loads, naive Bayes learned that a quiet gearbox is
# broken. But a healthy gearbox with a light load is also quiet.
#
# This is **distribution shift**: the test data come from a different distribution than the training data.
# [Lesson 25](25_subgroups_and_shift.ipynb) studies it further.
#
# So choose a split that resembles the real use. If the machine will run at loads outside the range that you
# recorded, then test on loads outside the range that you trained on.
#
# ## Data leakage from overlapping windows
#
# When recordings are short, there is a tempting way to get more samples: use a shorter hop, so that the
# windows overlap.
#
# ### Exercise 1: how much more data?
#
# You cut 4,096 readings into whole windows of 512, with a hop of 64. How many windows do you get? Now take
# one window from the middle. How many *other* windows share readings with it?

# %%
counts = {"windows": ..., "overlapping": ...}

ex.count_windows.check(counts)

# %% [markdown]
# Two neighbouring windows now contain nearly the same readings. So they have nearly the same features, and of
# course the same label.
#
# Suppose that we shuffle the windows into ten folds. A test window has two neighbours, and each is in the
# training set about nine times in ten. The chance that both neighbours are absent is only about one in a
# hundred. So a model can get the right answer just by remembering its training set.
#
# How much can this leakage raise the result? We choose a case in which its effect is large. We use the
# hardest sensor, `a4`, and only the first 4,096 readings of each recording. Our model is the
# **nearest-neighbour classifier**, which copies the label of the most similar training window. The classes
# are equal in size here, so we can use accuracy, and guessing gives 0.5.
#
# We compare shuffled folds with `LeaveOneGroupOut`, which holds out each load in turn. Every row of the table
# uses exactly the same readings, and only the hop changes. If there is no leakage, what should happen to the
# accuracy as the hop gets shorter?

# %%
from sklearn.model_selection import LeaveOneGroupOut, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

nearest = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
shuffled = StratifiedKFold(10, shuffle=True, random_state=0)


def both_splits(hop):
    windows, y, loads = cut("a4", hop, first=4096)
    X = gear_features(windows).to_numpy()
    by_load = cross_val_score(nearest, X, y, cv=LeaveOneGroupOut(), groups=loads)
    return len(y), cross_val_score(nearest, X, y, cv=shuffled).mean(), by_load.mean()


hops = pd.Index([512, 256, 128, 64, 32, 16], name="hop")
leak = pd.DataFrame(map(both_splits, hops), hops, ["windows", "shuffled", "by load"])
leak.round(2)

# %%
show.leak(leak[["shuffled", "by load"]], length=512)

# %% [markdown]
# With the split by load, the accuracy rises from 0.52 to about 0.6, and then stays there. The first row has
# only 160 windows, so its estimate is rough. A little overlap may also help, because it gives the model more
# windows to compare with. But a shorter hop adds no new readings, so it cannot keep helping.
#
# With shuffled folds, the accuracy climbs to 0.99. Someone who tuned the hop by shuffled cross-validation
# would choose the hop with the most leakage. They would report a nearly perfect detector, when it is really
# little better than guessing.
#
# Without overlap, the two splits agree. So in this case, the leakage came from windows that share readings.
# We can measure no harm from windows that only share a recording.
#
# Overlap is harmless within a training set. The rule is to split the recordings first, and cut them into
# windows afterwards.
#
# ### Exercise 2: find the bug
#
# If you had only one recording of each class, you could not split by load. You would have to split by time.
#
# The function below is given the start of every window. Training windows should use only the readings before
# `boundary`. Test windows should use only the readings from `boundary` onwards. No usable window should be
# wasted. The function has a leak: find it and fix it.


# %%
def split_in_time(starts, length, boundary):
    train = starts[starts < boundary]
    test = starts[starts >= boundary]
    return train, test


ex.split_in_time.check(split_in_time)

# %% [markdown]
# ## What has the classifier learned?
#
# Our main result had no such leakage. The classifiers really can tell these two gearboxes apart, at loads
# that they have not seen. It is natural to conclude that they detect the broken tooth.
#
# Lesson 17 showed what a broken tooth should do. It should cause one impulse in every turn, and so a comb of
# lines in the envelope spectrum. Here we measure frequency in **shaft orders**, which are cycles per turn of
# the shaft. So the comb should have lines at 1, 2, 3 and so on. If the tooth is on another shaft, the lines
# should be at the multiples of some other number.
#
# Let us look for that comb, and then compute the AUC of each feature alone.

# %%
show.envelopes(recordings, "a3", load=50)

# %%
for name, column in gear_features(windows).items():
    print(f"AUC of {name} alone: {fm.roc_auc(y, column):.2f}")

# %% [markdown]
# Both gearboxes have many lines, but they have the same lines. The line at order 1 is small in both.
#
# We built the envelope feature to detect repeated impulses, but its AUC is near 0.5. That is weak evidence,
# however, because a window of about one turn is too short to show much repetition.
#
# The most informative features are bands 5 to 7, and their AUCs are far *below* 0.5. As lesson 06 explained,
# this means that the positives have the lower values. So the broken gearbox has *less* energy in these bands. In our simulation, a fault added energy there.
#
# The other three sensors recorded the same tooth at the same time. Let us repeat the experiment on each of
# them, and compare their spectra.

# %%
features = {s: gear_features(cut(s)[0]).to_numpy() for s in ["a1", "a2", "a4"]}
by_sensor = {sensor: mean_f1(features[sensor], y, loads) for sensor in features}

pd.DataFrame(by_sensor | {"a3": as_above}).sort_index(axis=1).round(2)

# %%
show.spectra(recordings, load=50)

# %% [markdown]
# On `a1` and `a2`, the task is trivial. On `a4`, no classifier does much better than the baseline that always
# predicts positive, whose $F_1$ is 0.375. So the choice of sensor matters far more than the choice of
# classifier.
#
# The spectra show why. On the first two sensors, the broken gearbox has tens of times less power over a wide range
# of frequencies. That range is different for each sensor.
#
# A broken tooth might cause this. But the cause might also be a sensor that was mounted a little differently,
# or a casing whose bolts were less tight. Such changes affect how the vibration travels from the gears to
# each sensor.
#
# To exchange a gear, someone has to take the machine apart and assemble it again. As far as we can tell, all
# ten healthy recordings come from one assembly, and all ten broken recordings come from another. If so, the
# tooth and the assembly always change together, and the data cannot separate their effects. The two are
# **confounded**. A model that relies on such an accidental difference has learned a **shortcut**.
#
# Could the mounting of a sensor alone give an $F_1$ as high as ours? We can try a **negative control**: the
# same experiment, on data where there is certainly no fault. We take only the *healthy* recordings. We call a
# window positive if it came from sensor `a4`, and negative if it came from `a3`. Everything else stays the
# same, including the split by load.

# %%
X_control = np.vstack([X[y == 0], features["a4"][y == 0]])  # healthy windows only
y_control = np.repeat([0, 1], np.sum(y == 0))  # "broken" now means "from sensor a4"

control = mean_f1(X_control, y_control, np.tile(loads[y == 0], 2))
control.round(2).to_frame("F1, with no fault at all")

# %% [markdown]
# Both classes now come from the same healthy gears, at the same time. Yet the classifiers separate them about
# as well as they separated healthy from broken.
#
# This does not prove that our classifiers learned the mounting. Two different sensors may differ more than
# one sensor that is mounted twice. But it shows that a classifier can get a high $F_1$ on unseen loads
# without detecting any fault.
#
# No better split can answer the question. To test on an unseen assembly, we would have to hold out a whole
# class. We have nearly 4,000 windows, from twenty recordings. But we seem to have only one assembly of each
# class.
#
# ### Exercise 3: one more week
#
# You may use the test rig for a week, to find out whether the classifier detects broken teeth. What do you
# do? You can record for `"longer"`, add more `"loads"`, or look for a better `"model"`. Or you can
# `"rebuild"` the gearbox several times with each gear, and record it each time.

# %%
choice = ...

ex.what_next.check(choice)

# %% [markdown]
# ### Exercise 4: design the experiment
#
# Now you have three gearboxes, A, B and C, and time for six recordings. You will train on A and B, and test
# on C. List six pairs, such as `("A", "healthy")` or `("B", "broken")`. The model must learn from both
# training gearboxes, and recognising a gearbox must not help it to predict the label.

# %%
six_recordings = [..., ..., ..., ..., ..., ...]

ex.plan.check(six_recordings)

# %% [markdown]
# ## In scikit-learn
#
# You can pass any list of (training rows, test rows) as `cv`, so one call can replace our loop. If you do not
# need to match a paper's sample sizes, `GroupShuffleSplit` picks the loads for you.

# %%
from sklearn.model_selection import GroupShuffleSplit

logistic = models["logistic regression"]
our_splits = [split_by_load(y, loads, seed) for seed in range(10)]
ours = cross_val_score(logistic, X, y, cv=our_splits, scoring="f1")
print("the same as our loop:", np.allclose(ours, scores["logistic regression"]))

halves = GroupShuffleSplit(10, test_size=0.5, random_state=0)
theirs = cross_val_score(logistic, X, y, cv=halves, groups=loads, scoring="f1")
print(f"mean F1: {ours.mean():.2f} on our splits, {theirs.mean():.2f} on all the windows")

# %% [markdown]
# The two means are not comparable. The second has more windows to train on, and half of its test windows are
# broken.
#
# The trap is to pass `groups=loads` with a plain `cv=10`. Only a splitter with `Group` in its name uses the
# groups. The other splitters ignore them, and give at most a warning.

# %% [markdown]
# ## Recap
#
# To turn long recordings into samples, cut them into windows. Keep all the windows of one recording on the
# same side of the split. When we shuffled overlapping windows, an accuracy of 0.6 appeared to be 0.99.
#
# On sensor `a3`, with a split by load, the published hybrid beat naive Bayes. Simple linear classifiers beat
# both, and denoising made all of them worse.
#
# So would you install the classifier on your machine? We have shown only that it tells *these two recorded
# gearboxes* apart at new loads. We held out loads, so our test tells us about new loads. We never held out a
# gearbox, so it tells us nothing about a new gearbox.
#
# ## Questions
#
# <details>
# <summary>Does the confounding also spoil the comparison of the classifiers?</summary>
#
# Much less. All the classifiers had the same real, correlated features. Their ranking on that task holds,
# whatever caused the difference between the classes. We just do not know whether that task is to detect a
# broken tooth. Remember also that we chose the sensor. On `a2`, the classifiers would have looked equally
# good.
#
# </details>
#
# <details>
# <summary>About one test window in four was broken. In a factory it might be one in a thousand. Which of our numbers would still apply?</summary>
#
# At best, the recall and the false positive rate would still apply, because each is computed within one
# class. Precision and $F_1$ would fall, as in lesson 04. Even a false positive rate of one in a hundred would
# give about ten false alarms for each true positive.
#
# </details>
#
# <details>
# <summary>A recording has about 200 windows. Could a majority vote among them make the classifier nearly perfect?</summary>
#
# A vote would remove the mistakes that vary at random between windows. It would not remove a mistake that all
# the windows share, such as confusing a light load with a fault. The test set would then be just ten
# recordings, which shows better how little evidence we have.
#
# </details>
#
# <details>
# <summary>Where else might the label be confounded with the way that the data were collected?</summary>
#
# It can happen wherever the classes were collected separately. The patients may have been scanned at one
# hospital, and the healthy people at another. The spam may be from this year, and the ordinary mail from an
# old archive. Ask what else differs between the classes, and whether a model could do well from that
# difference alone.
#
# </details>
#
# One machine is also too little evidence to rank classifiers in general. The paper's second experiment uses
# several data sets. We repeat it on twelve data sets in [lesson 19, The KEEL
# benchmark](19_keel_benchmark.ipynb).
#
# ## Further reading
#
# - Vieira, Bauler, Rosa and Silva (2025), "Towards a more realistic evaluation of machine learning models
#   for bearing fault diagnosis", [arXiv:2509.22267](https://arxiv.org/abs/2509.22267). On public data, splits
#   by window
#   and by operating condition both give optimistically biased results. The authors hold out whole bearings.
# - Zech and others (2018), "Confounding variables can degrade generalization performance of radiological
#   deep learning models", [arXiv:1807.00431](https://arxiv.org/abs/1807.00431). The same problem in chest
#   X-rays, where a network can tell which hospital took the picture.
