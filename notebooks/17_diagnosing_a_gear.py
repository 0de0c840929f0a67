# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '15'
#     part: III
#     question: How does a simulated vibration become a diagnosis?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 17 · Diagnosing a gear
#
# One tooth on a gear has begun to crack. The gear is sealed in a steel casing, and to open it you must stop
# the machine for a day. You have only a sensor on the outside, which measures the vibration of the casing
# about ten thousand times a second. How do you get from that stream of numbers to the decision "replace this
# gear"?
#
# This is the first problem on which the paper tested its classifier. The authors took 100 normal and 30
# faulty samples, and reduced each sample to nine features. They reported that their hybrid of naive Bayes and
# a perceptron beat naive Bayes alone.
#
# We will build each step, and learn the signal processing that we need on the way. We will make our own
# versions of the paper's figures 1 to 4 and its table 1. One step that looks harmless will matter more than
# the choice between the two classifiers.
#
# **Every signal in this lesson is simulated.** The paper's recordings are private, and our copy has lost its
# figures and tables. So we can repeat its procedure, but we cannot compare our numbers with its numbers. A
# simulation has one advantage: we know exactly what is in it. [Lesson 18](18_real_gearbox.ipynb) uses real
# recordings.
#
# *You need the hybrid of [lesson 15](15_bayes_then_perceptron.ipynb), and sines and cosines. Allow 80
# minutes. A good place for a break is before "The paper's experiment".*

# %%
import numpy as np
import pandas as pd
import pywt

import fmlearn as fm
from fmlearn.datasets import band_energies, denoise, gear_features, simulate_gears
from fmlearn.exercises import lesson17 as ex
from fmlearn.views import lesson17 as show

# %% [markdown]
# ## The vibration of a gear
#
# Our gear has 32 teeth, and turns 25 times a second. Its vibration has four parts.
#
# The first part is a steady hum. Each tooth gives a small push when it meets the other gear. This happens
# $32 \times 25 = 800$ times a second, or at 800 hertz (Hz), which is the **mesh frequency**.
#
# The pushes do not form a perfect sine wave. But any repeating signal is a sum of sine waves, at whole
# multiples of its frequency. These waves are its **harmonics**. So there are also weaker tones at 1,600 and
# 2,400 Hz. We call the three tones together the **mesh tones**.
#
# The second part is **amplitude modulation**, which is a regular change in the size of a wave. No gear is
# perfectly centred, so the mesh tones get a little louder and quieter during each turn. The third part is
# random **noise**, from everything else in the building.
#
# Only the fourth part comes from the fault. Once in each turn, the damaged tooth meets the other gear. It
# makes the mesh tones louder for a moment, and it causes a short knock, called an **impulse**. The impulse
# makes the casing ring for a few thousandths of a second, like a glass that you tap. The casing rings at its
# own **resonant frequency**, 3,500 Hz.
#
# At the time $t$, the whole signal is
#
# $$
# \begin{aligned}
# x(t) = g \,\big[\, &\text{modulation}(t) \cdot \text{mesh}(t) \\
# &+ \text{severity} \cdot \text{impulse}(t) \,\big] + \text{noise}(t).
# \end{aligned}
# $$
#
# The gain $g$ represents the load on the machine. It varies by about 20% between recordings, and the level of
# the noise varies by about 10%. The *severity* is the height of an impulse, divided by the height of the 800
# Hz tone. A healthy gear has a severity of 0.
#
# The sensor takes 10,240 readings a second, which is its **sampling rate**. One recording has $N = 4096$
# readings, so it lasts for ten turns. (In signal processing, each reading is called a sample. We keep the
# word "sample" for a whole recording, which is what the classifier sees.)
#
# With the same seed, the simulator gives us the same gear with and without its fault. Let us compare the two.

# %%
healthy, faulty = simulate_gears(0), simulate_gears(3)

print(f"mean square, healthy: {np.mean(healthy**2):.2f}")
print(f"mean square, faulty:  {np.mean(faulty**2):.2f}")
show.denoising(faulty - healthy, faulty, denoise(faulty))

# %% [markdown]
# The mean of a signal's squared readings measures its loudness. We call it the **energy** of the signal. (It
# is not related to the energy $E$ of lesson 13.)
#
# Severity 3 is the worst fault in our experiment, but it raises the energy by only a seventh. A load that
# raises $g$ by 20% has a larger effect: it multiplies the gear's energy by $1.2^2 = 1.44$. So a loud gear
# need not be a faulty gear. We must use two special properties of the impulses: they ring at a *high
# frequency*, and they *repeat regularly*.
#
# The last panel shows the paper's first step, which is to remove noise. To explain that step, we need the
# wavelet transform.
#
# ## The wavelet transform
#
# Take the readings in pairs, and replace each pair $(a, b)$ by a scaled sum and a scaled difference:
#
# $$\text{slow} = \frac{a + b}{\sqrt 2}, \qquad \text{fast} = \frac{a - b}{\sqrt 2}.$$
#
# Where the signal changes slowly, neighbouring readings are nearly equal, so their difference is nearly zero.
# Where the signal changes sign at every reading, their sum is zero. So the sums keep the low frequencies, and
# the differences keep the high frequencies.
#
# The sums are called the **approximation coefficients**, and the differences are the **detail coefficients**,
# or details. In the code, we name them `slow` and `fast`. Each list is half as long as the signal.
#
# No information is lost, because we can recover $a$ and $b$ from their sum and their difference. We divide by
# $\sqrt 2$ so that the sum of squares stays the same:
#
# $$
# \begin{aligned}
# &\text{slow}^2 + \text{fast}^2 \\
# &\quad = \frac{(a^2 + 2ab + b^2) + (a^2 - 2ab + b^2)}{2} \\
# &\quad = a^2 + b^2.
# \end{aligned}
# $$
#
# ### Exercise 1: split a signal
#
# Given an array of even length, return its approximation coefficients (`slow`) and its detail coefficients
# (`fast`).


# %%
def split(x):
    slow = ...
    fast = ...
    return slow, fast


ex.split.check(split)

# %% [markdown]
# You have written the Haar transform, which is the simplest **wavelet transform**. We will use a related one,
# called `db4`. It takes weighted sums of eight neighbouring readings instead of two, so it separates the
# frequencies better. Our copy of the paper names no wavelet, so this choice is ours.
#
# The next cell checks that `db4` also keeps the sum of squares. The setting `"periodization"` joins the end
# of the signal to its start, so that every reading has neighbours.

# %%
slow, fast = pywt.dwt(faulty, "db4", "periodization")

print(f"the signal:    {len(faulty)} numbers, sum of squares {np.sum(faulty**2):.0f}")
print(f"approximation: {len(slow)} numbers, sum of squares {np.sum(slow**2):.0f}")
print(f"details:       {len(fast)} numbers, sum of squares {np.sum(fast**2):.0f}")

# %% [markdown]
# ## Denoising
#
# Noise adds a little to every detail coefficient, but an impulse adds a lot to a few of them. This suggests a
# way to remove noise, called **wavelet denoising**. Split the signal, set the small details to zero, and then
# reverse the split.
#
# Which details count as small? We want a threshold $c$ that pure noise seldom exceeds. Suppose that the noise
# is normal, with the standard deviation $\sigma$. We use a standard fact about the normal distribution,
# without proof. For one detail $d$ of pure noise,
#
# $$\Pr(|d| > c) \le e^{-c^2/(2\sigma^2)}.$$
#
# There are at most $N$ details. So the expected number that exceed $c$ is at most $N e^{-c^2/(2\sigma^2)}$.
# Set this number to 1, and take logarithms, to get $c^2/(2\sigma^2) = \log N$. Solving for $c$ gives the
# **universal threshold**:
#
# $$c = \sigma \sqrt{2 \log N}.$$
#
# We estimate $\sigma$ from the median absolute value of the details, because a few impulses hardly change a
# median. For normal noise, that median is $0.6745\,\sigma$.
#
# Details whose absolute value is below $c$ become zero. All the others move towards zero by $c$. This is
# called **soft thresholding**.
#
# The paper says only that it denoised its signals, so we use this standard method. We split the approximation
# coefficients twice more, which gives three sets of details, and apply the threshold to all three.

# %%
smooth, *details = pywt.wavedec(faulty, "db4", "periodization", level=3)
sigma = np.median(np.abs(details[-1])) / 0.6745
threshold = sigma * np.sqrt(2 * np.log(len(faulty)))
shrunk = [pywt.threshold(d, threshold, "soft") for d in details]
cleaned = pywt.waverec([smooth, *shrunk], "db4", "periodization")

print(f"σ = {sigma:.2f}, threshold = {threshold:.2f}")
print(f"{np.count_nonzero(shrunk[-1])} of the {len(shrunk[-1])} finest details survive")
print("the same as denoise(faulty):", np.allclose(cleaned, denoise(faulty)))

# %% [markdown]
# The result is the last panel of the figure above. Most of the noise has gone, and the mesh tones are much weaker too. A
# steady tone is spread evenly over many details, like noise, so each of those details is small enough to be
# removed or greatly reduced. The impulses have become smaller too. What do you think would remain of weaker
# impulses?
#
# ### Exercise 2: find the bug
#
# This function should do soft thresholding, as `pywt.threshold` did. The argument `cut` is the threshold $c$.
# The function works on the example that its author tried: a threshold of 1 turns `[3, 0.5]` into `[2, 0]`.
# Find the bug and fix it.


# %%
def shrink(details, cut):
    return np.maximum(details - cut, 0)


ex.shrink.check(shrink)

# %% [markdown]
# ## Eight features from frequency bands
#
# Split a signal into two pieces, split *both* pieces, and then split all four. The eight pieces form a
# **3-level wavelet packet**. Each piece holds one range of frequencies, called a **band**.
#
# How wide is a band? A wave needs at least two readings in each cycle, one high and one low. So the highest
# frequency that we can record is half the sampling rate. This is the **Nyquist frequency**, and here it is
# 5,120 Hz. Each band is therefore $5120 / 8 = 640$ Hz wide.
#
# The energy in each piece is its **band energy**. Every split keeps the sum of squares, so the eight band
# energies add up to the energy of the signal.
#
# Let us test the bands on eight pure tones, one from the middle of each band. For each tone, we print which
# piece holds the most energy.


# %%
def packet_energies(x):
    pieces = [x]
    for _ in range(3):
        pieces = [half for p in pieces for half in pywt.dwt(p, "db4", "periodization")]
    return np.array([np.sum(piece**2) for piece in pieces]) / len(x)


t = np.arange(4096) / 10_240
tones = {hertz: np.sin(2 * np.pi * hertz * t) for hertz in range(320, 5120, 640)}

print("tone (Hz)         ", *(f"{hertz:4}" for hertz in tones))
for name, energies in [
    ("packet_energies", packet_energies),
    ("band_energies", band_energies),
]:
    print(f"{name:18}", *(f"{energies(x).argmax() + 1:4}" for x in tones.values()))

# %% [markdown]
# Our pieces are not in order of frequency, although the code has no bug. To see why, take the signal with the
# highest frequency: $1, -1, 1, -1, \dots$ The difference is the same in every pair. So its details are
# constant, and a constant has the *lowest* frequency.
#
# In general, the details hold the high frequencies in reverse order. When we split the details again, the
# first piece therefore gets the higher frequencies, and the second piece gets the lower ones.
#
# The order does not matter to a classifier. But a person who reads "band 6" on a chart would look for the
# wrong fault. `band_energies` makes the same splits and puts the pieces in order, as the last row shows.
#
# Any signal can be written as a sum of sine waves. Its **spectrum** shows the amplitude of the wave at each
# frequency. The first panel below is the spectrum of the faulty gear. The second panel shows the band
# energies, which are a coarse summary of the spectrum. Neither panel uses denoising.

# %%
print("band    ", *(f"{band:5}" for band in range(1, 9)))
print("healthy ", *(f"{energy:.3f}" for energy in band_energies(healthy)))
print("faulty  ", *(f"{energy:.3f}" for energy in band_energies(faulty)))
show.bands(healthy, faulty)

# %% [markdown]
# The three tall lines are the mesh tones. The low, wide peak at 3,500 Hz is the ringing of the casing.
#
# The fault raised the energy of the whole signal by only a seventh. But it has more than doubled the energy
# in band 6, because a healthy gear has little energy there.
#
# The edges of the bands are not sharp. So some of the 800 Hz tone appears in band 1, and some of the ringing
# appears in bands 5 and 7.
#
# ### Exercise 3: another machine
#
# A gear with 46 teeth turns 1,800 times a minute. Its sensor takes 16,000 readings a second. What is the mesh
# frequency, and in which of the bands 1 to 8 does it lie?

# %%
machine = {"mesh_hz": ..., "band": ...}

ex.which_band.check(machine)

# %% [markdown]
# ## One feature from the envelope
#
# The energy in band 6 shows that something is ringing. It does not show that the ringing repeats once in each
# turn. You might look for that repetition at 25 Hz in the spectrum, but the impulses add almost nothing
# there. Each impulse is a 3,500 Hz wave, and only its *amplitude* repeats 25 times a second.
#
# So we first find the amplitude at each moment, which is called the **envelope**. Suppose that the signal is
# a wave $a\cos\varphi$, where $a$ is the amplitude and the angle $\varphi$ grows with time. The same wave,
# delayed by a quarter of a cycle, is $a\sin\varphi$. If we have both waves, we can recover the amplitude:
#
# $$\sqrt{a^2\cos^2\varphi + a^2\sin^2\varphi} = a.$$
#
# The **Hilbert transform** makes the delayed signal. It delays every sine wave in a signal by a quarter of
# that wave's own cycle. SciPy's `hilbert` returns complex numbers, whose real part is the signal and whose
# imaginary part is the delayed signal. So their absolute value is the envelope.
#
# The spectrum of the envelope is the **envelope spectrum**. Here it is for both gears.

# %%
from scipy.signal import hilbert

envelope = np.abs(hilbert(faulty - faulty.mean()))
amplitude = 2 * np.abs(np.fft.rfft(envelope - envelope.mean())) / len(faulty)
hertz = np.fft.rfftfreq(len(faulty), 1 / 10_240)

slow_energy = np.sum(amplitude[hertz < 204.8] ** 2) / 2  # a sine's mean square is a²/2
print(f"envelope energy below 204.8 Hz: {slow_energy:.3f}")
print(f"the package's ninth feature:    {gear_features(faulty)['envelope'][0]:.3f}")
print(f"and for the healthy gear:       {gear_features(healthy)['envelope'][0]:.3f}")
show.envelopes(healthy, faulty)

# %% [markdown]
# The amplitude of the healthy gear rises and falls smoothly, once in each turn. That is a single sine wave,
# so it gives a single line. A series of sharp impulses has many harmonics. They give a row of evenly spaced
# lines, called a **comb**.
#
# Our ninth feature is the energy of the envelope below 204.8 Hz. That range includes eight lines of the comb.
# The code gives the same limit as 0.02 cycles for each reading, so that it does not need the sampling rate.
#
# The paper says only that its nine features come from the wavelet packet and the envelope spectrum. We
# interpret that as eight band energies and one envelope feature.
#
# ### Exercise 4: which gear?
#
# A small gear with 20 teeth turns 30 times a second, and drives a large gear with 50 teeth. The envelope
# spectrum has lines at 12, 24, 36 and 48 Hz. Which gear has the damaged tooth: `"small"`, `"large"`,
# `"both"`, or `"cannot tell"`?

# %%
damaged = ...

ex.which_gear.check(damaged)

# %% [markdown]
# The explorer shows the signal, the band energies and the envelope spectrum together. Look at the extra
# energy that the fault adds to band 6.
#
# Predict first: if you halve the severity, will that extra energy halve too? Then try to make a healthy gear
# with as much energy in band 6 as this faulty gear has.

# %%
show.explore_fault()

# %%
for severity, noise in [(0, 0.5), (1, 0.5), (2, 0.5), (0, 0.7)]:
    energy = band_energies(simulate_gears(severity, noise=noise))[5]
    print(f"severity {severity}, noise {noise}: band 6 holds {energy:.3f}")

# %% [markdown]
# Energy depends on the square of the amplitude. So half the severity gives only about a quarter of the extra
# energy: 0.020 at severity 2, but 0.004 at severity 1. Early faults are therefore much harder to find than
# their size suggests.
#
# Also, a healthy gear in a noisier room has more energy in band 6 than either of these faulty gears. We can
# still tell them apart, because noise raises *all* the bands, while a fault raises one band above its
# neighbours. So a classifier must compare the features with each other.
#
# ## The paper's experiment
#
# As in the paper, a training set has 100 healthy gears and 30 faulty ones. The severities are spread evenly
# from 0.5, where an impulse is no taller than the noise, to 3. We fixed that range, and all the simulator's
# settings, before we ran any classifier.
#
# The paper reports five runs, but does not say what its test set was. We draw five training sets. We test
# every model on the same 1,300 new gears, which have the same share of faults.
#
# The features are computed from one recording at a time, so there is no data leakage. We keep two versions of
# them. One version is computed after denoising, as we understand the paper to do. The other is computed from
# the signals as recorded. We start with the denoised version.


# %%
def experiment(n_healthy, n_faulty, seed):
    severity = np.r_[np.zeros(n_healthy), np.linspace(0.5, 3, n_faulty)]
    signals = simulate_gears(severity, random_state=seed)
    X = {"denoised": gear_features(denoise(signals)), "as recorded": gear_features(signals)}
    return X, (severity > 0).astype(int), severity


X_test, y_test, severity_test = experiment(1000, 300, seed=0)
training_sets = [experiment(100, 30, seed) for seed in range(1, 6)]


def five_runs(model, version):
    """The test set's confusion matrix, for each training set."""
    return [
        fm.confusion_matrix(y_test, model.fit(X[version], y).predict(X_test[version]))
        for X, y, _ in training_sets
    ]


def table_1(version):
    pair = {
        "naive Bayes": fm.NaiveBayes(),
        "hybrid": fm.BayesFMeasureClassifier.as_published(),
    }
    blocks = {
        name: pd.DataFrame(
            [(cm.precision, cm.recall, cm.f1) for cm in five_runs(model, version)],
            index=[f"run {run}" for run in range(1, 6)],
            columns=["precision", "recall", "F1"],
        )
        for name, model in pair.items()
    }
    table = 100 * pd.concat(blocks, axis=1)
    table.loc["mean"] = table.mean()
    return table.round(1)


table_1("denoised")

# %% [markdown]
# That is our table 1, in per cent. It is disappointing in two ways. First, both classifiers find only about a
# quarter of the faults. Second, the hybrid is almost the same as naive Bayes: in four of the five runs, their
# results are identical.
#
# Lesson 15 showed that this happens when the error-prone zone is nearly empty. So let us count the gears in
# the zone, and look at what denoising does to band 6.


# %%
def zone_sizes(version):
    hybrid = fm.BayesFMeasureClassifier.as_published()
    return [
        int(hybrid.fit(X[version], y).in_zone(X[version]).sum())
        for X, y, _ in training_sets
    ]


for version in X_test:
    print(f"{version:>11}: of 130 training gears, the zone holds {zone_sizes(version)}")

erased = X_test["denoised"]["band 6"] == 0
for label, chosen in {
    "healthy": severity_test == 0,
    "severity 0.5 to 1": (severity_test > 0) & (severity_test <= 1),
    "severity above 2": severity_test > 2,
}.items():
    print(f"{label:>17}: denoising leaves band 6 empty in {erased[chosen].mean():.0%}")

# %% [markdown]
# After denoising, the zone holds at most three gears, so the perceptron has almost no data to learn from.
#
# The third line shows why. For nine healthy gears in ten, denoising leaves exactly zero energy in band 6. A
# feature that is almost constant within one class makes naive Bayes very confident, as we saw in
# lesson 11. So very few gears fall in the zone.
#
# Worse, denoising also leaves zero energy for nine in ten of the *early faults*. It treats each detail
# separately, and each detail of a weak impulse is below the threshold. A band energy adds up hundreds of
# squared details, so it can detect that they are slightly too large on average. But denoising has set those
# details to 0, and so the evidence is gone. So let us skip the denoising.

# %%
table_1("as recorded")

# %% [markdown]
# Without denoising, the $F_1$ of naive Bayes is about 20 points higher. The zone now holds between 11 and 20
# gears, and the hybrid adds about 4 more points. The hybrid has a higher $F_1$ in each of the five runs, and
# a higher precision and recall on average. That is the pattern that the paper's text describes.
#
# Our denoising removes a lot, and the paper's method may have removed less. The general lesson is that
# preprocessing is part of the model. Test each preprocessing step on held-out data, as you would test any
# other part.
#
# ## Why naive Bayes does badly
#
# The paper's explanation is that the features are not independent. In our simulation that is true, and we
# know the cause. A higher load raises several band energies together, and so does a higher level of noise.
#
# The next cell measures one such correlation. It also compares the AUC of single features with the AUC of two
# models.

# %%
recorded = X_test["as recorded"]
correlation = recorded[y_test == 0].corr().loc["band 5", "band 6"]

print(f"correlation of bands 5 and 6 among healthy gears: {correlation:.2f}")
for band in ["band 2", "band 5", "band 6"]:
    print(f"AUC of {band} alone: {fm.roc_auc(y_test, recorded[band]):.2f}")
for model in [fm.NaiveBayes(), fm.FMeasurePerceptron()]:
    aucs = [
        fm.roc_auc(y_test, model.fit(X["as recorded"], y).decision_function(recorded))
        for X, y, _ in training_sets
    ]
    print(f"AUC of {type(model).__name__} on all nine: {np.mean(aucs):.2f}")
show.dependence(recorded, y_test)

# %% [markdown]
# The healthy gears lie along a rising line. An energy of 0.05 in band 6 suggests a fault if band 5 is low,
# but it is normal if band 5 is high. So for a given band 6, a higher band 5 should *lower* the score.
#
# Naive Bayes looks at one feature at a time. Band 5 alone is a little higher among the faulty gears, so in
# naive Bayes a higher band 5 *raises* the score. With all nine features, naive Bayes has a lower AUC than
# band 6 alone. So a better threshold would not solve its problem. The perceptron chooses all its weights
# together, and it has a higher AUC.
#
# ### Exercise 5: cancel the load
#
# In this exercise, ignore the noise, and ignore the effect of the fault on the mesh tones. At the gain $g$,
# the energy in band 2 is $x_2 = g^2 h_2$. The energy in band 6 is $x_6 = g^2 (h_6 + k)$. The constants $h_2$
# and $h_6$ come from the mesh tones, and $k$ comes from the impulses.
#
# Band 2 alone says nothing about the fault. Find the score of the form $x_6 - w\,x_2$ that is zero for every
# healthy gear ($k = 0$), whatever its load. Write it with `x2`, `x6`, `h2` and `h6`.

# %%
import sympy

x2, x6, h2, h6 = sympy.symbols("x2 x6 h2 h6")
score = ...

ex.cancel_the_load.check(score)

# %% [markdown]
# ## Changing β, and adding other classifiers
#
# The paper's figure 4 compares its two classifiers at several values of $\beta$. A large $\beta$ means that
# misses matter most, as they would for a gear in a helicopter. Naive Bayes makes the same predictions at
# every $\beta$, but the hybrid is trained again for each value.
#
# We add three classifiers that the paper's figure does not have. The first is the F-measure perceptron alone.
# The second is this course's default classifier, `fm.BayesFMeasureClassifier()`, which lessons 15 and 27
# explain. The third is a baseline that predicts positive for every gear.
#
# The curves use the signals as recorded. The table also shows the denoised signals, at $\beta = 1$.

# %%
from sklearn.dummy import DummyClassifier


def rivals(beta):
    return {
        "naive Bayes": fm.NaiveBayes(),
        "published hybrid": fm.BayesFMeasureClassifier.as_published(beta),
        "F perceptron": fm.FMeasurePerceptron(beta),
        "default classifier": fm.BayesFMeasureClassifier(beta),
        "always positive": DummyClassifier(strategy="constant", constant=1),
    }


def mean_f(version, beta):
    return {
        name: np.mean([cm.fbeta(beta) for cm in five_runs(model, version)])
        for name, model in rivals(beta).items()
    }


betas = pd.Index([0.25, 0.5, 1, 2, 4], name="β")
curves = pd.DataFrame([mean_f("as recorded", beta) for beta in betas], betas)

show.f_against_beta({"as recorded": curves})

# %%
table = curves.T
table["1, denoised"] = mean_f("denoised", 1)
table.round(2)

# %% [markdown]
# The published hybrid is never below naive Bayes here, so the paper's comparison holds. But naive Bayes is a
# weak rival. The F-measure perceptron does far better when it is trained on all 130 gears, and not only on
# the few in the zone.
#
# The default classifier is the best on the denoised features. But on the signals as recorded, its $F_1$ is
# 0.79, which is below the 0.83 of the perceptron alone.
#
# Now look at the baseline. Its recall is 1, and $F_\beta$ approaches the recall as $\beta$ grows. So at
# $\beta = 4$, the baseline reaches 0.84 without using any feature. That is higher than naive Bayes, the
# published hybrid and the perceptron alone.
#
# The curve of the default classifier also rises at large $\beta$. Without the baseline, you might think that
# this shows a good classifier. But it may only show that the classifier predicts positive for nearly every
# gear.
#
# ## In PyWavelets
#
# The library builds a wavelet packet in one call, but two of its settings matter. We compute the faulty
# gear's band energies with the right settings first. Then we return each setting to its default.

# %%
for mode, order in [
    ("periodization", "freq"),
    ("periodization", "natural"),
    ("symmetric", "freq"),
]:
    pieces = pywt.WaveletPacket(faulty, "db4", mode).get_level(3, order)
    energies = np.array([np.sum(piece.data**2) for piece in pieces]) / len(faulty)
    print(
        f"{mode:>13}, {order:<7}: same as ours {np.allclose(energies, band_energies(faulty))!s:<5}",
        f" total {energies.sum():.3f}, loudest upper band {5 + energies[4:].argmax()}",
    )

# %% [markdown]
# The first row agrees with our result, and the other two rows show the traps. The default order, `"natural"`,
# is not the order of frequency, so the fault appears in the wrong band. The default mode, `"symmetric"`, adds
# readings at both ends of the signal. The band energies then add up to more than the energy of the signal.
#
# ## Recap
#
# A classifier needs a few good features, and knowledge of the machine tells us which ones. A damaged tooth
# causes impulses that ring at a high frequency and repeat regularly. The eight band energies of a wavelet
# packet show the frequency. The envelope spectrum shows the repetition.
#
# Load and noise change several features together, so the assumption of naive Bayes is false. On these
# simulated gears, the published hybrid does a little better than naive Bayes, if its zone is not empty. The
# F-measure perceptron alone does much better. Denoising removed the early faults, and it lowered $F_1$ by
# more than the hybrid raised it.
#
# ## Questions
#
# <details>
# <summary>We denoised and computed features before any split. Why is that not the data leakage of lesson 08?</summary>
#
# Each recording is denoised with its own $\sigma$, so no information passes from one recording to another. It
# would be leakage to choose the wavelet or the threshold by the test result, and then report that result. We
# have in fact compared two pipelines on one test set. So a final result for the better pipeline should come
# from new gears.
#
# </details>
#
# <details>
# <summary>The casing is replaced by a stiffer one, which rings at 4,200 Hz. Which features still work?</summary>
#
# The ringing moves to band 7, so a model that relies on band 6 will miss it. The envelope feature depends on
# how the impulses repeat, and hardly at all on their resonant frequency. So it should still work.
#
# </details>
#
# <details>
# <summary>Why not divide the band energies by their total, to remove the load?</summary>
#
# This is often done, and it would cancel $g$ exactly if there were no noise. But our noise does not grow with
# the load. So after the division, a gear with a light load seems to have more energy in its upper bands. The
# eight shares also add up to 1, so they depend on each other in a new way.
#
# </details>
#
# <details>
# <summary>Does this lesson show that the F-measure perceptron is good at diagnosing gears?</summary>
#
# No. It shows what happens when the features depend on each other in the way that we programmed. A simulation
# can test an explanation, but it contains only the difficulties that its author thought of.
#
# </details>
#
# To find the difficulties that we did not think of, we need a real machine. That is [lesson 18, A real
# gearbox](18_real_gearbox.ipynb).
#
# ## Further reading
#
# - MathWorks, ["Vibration analysis of rotating
#   machinery"](https://www.mathworks.com/help/signal/ug/vibration-analysis-of-rotating-machinery.html).
#   Another simulated gearbox, with two shafts and a bearing. It adds time-synchronous averaging, which
#   separates one shaft's vibration from the rest.
# - Donoho (1995), "De-noising by soft-thresholding", *IEEE Transactions on Information Theory* 41(3).
#   Our denoising method. It is designed to give a smooth estimate of the signal, and not to
#   keep the signs of a weak fault.
