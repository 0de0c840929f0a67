# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '04'
#     - '10'
#     - '22'
#     part: IV
#     question: Does the score hold for these people, and in that place?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 25 · Who is it wrong for, and will it travel?
#
# A model predicts which people are likely to die within five years. It *flags* them, which means that it
# predicts positive, and a nurse then visits them. The model has been tested with care. Its probabilities are
# calibrated, and its recall is 61%. A woman of 62 asks, "So if I were in danger, would it probably find me?"
#
# It would not. Among people under 70, the recall is 11%.
#
# Every metric in this course has been an average over some population. The metric changes if you look at only
# one part of that population. It also changes if you take the model to a place with a different population.
# In this lesson you will learn to measure both changes, and to tell whether the model is at fault or the
# population is simply different.
#
# *You need Bayes' rule in odds from [lesson 04](04_predictive_values.ipynb), the intervals of [lesson
# 10](10_is_the_difference_real.ipynb) and the calibration of [lesson 22](22_calibration.ipynb). Allow 80
# minutes. A good place for a break is before "Three kinds of distribution shift".*

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

import fmlearn as fm
from fmlearn.exercises import lesson25 as ex
from fmlearn.views import lesson25 as show

# %% [markdown]
# ## Subgroup analysis
#
# The model is lesson 22's logistic regression on age, sex and two blood measurements, for residents of
# Olmsted County. As in that lesson, we leave out the 195 people who were last seen alive before five years
# had passed. The threshold is a risk of 0.2.
#
# Each subgroup has only a part of the data, so we need all the rows that we can get. Cross-validation gives
# every one of the 7,679 people a held-out probability. The next cell measures the recall for each sex, and
# for two age groups.


# %%
def held_out(X, y):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = LogisticRegression()
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


people = fm.datasets.load_cohort("flchain", years=5)
y, age = people["y"].to_numpy(), people["age"].to_numpy()
male, older = (people["sex"] == "M").to_numpy(), age >= 70

X = np.column_stack([(age - 65) / 10, male, np.log(people[["kappa", "lambda"]])])
s = held_out(X, y)
flagged = s >= 0.2

members = {"women": ~male, "men": male, "under 70": ~older, "70 and over": older}
for name, rows in ({"everyone": age > 0} | members).items():
    recall = fm.interval(y[rows], flagged[rows], "recall")
    print(
        f"{name:<12} {y[rows].sum()} deaths,",
        f"recall {recall.value:.2f} ({recall.low:.2f} to {recall.high:.2f})",
    )

# %%
show.subgroups(y, flagged, members)

# %% [markdown]
# Computing the same metrics on parts of the data is called **subgroup analysis**, or **slicing**. The dotted
# lines are the overall values, and the overall recall describes neither age group. The model misses nine in
# ten of the younger people who die. It flags half of the older people who live.
#
# The horizontal bars are confidence intervals, and subgroups need them even more than the whole does. A
# subgroup's recall depends only on its positives. Its precision depends only on its predicted positives.
# There are over five thousand people under 70, but few of them are flagged. So the precision in that band is
# very uncertain.
#
# Also, if you try twenty subgroups, one will probably look odd by chance. So name the subgroups that matter
# before you look. If another one surprises you, confirm the result on new data.
#
# Is the model faulty for the younger people? To find out, compare its mean predicted risk with the share who
# died.

# %%
for name in ["under 70", "70 and over"]:
    rows = members[name]
    print(
        f"{name:<12} predicted {s[rows].mean():5.1%}, died {y[rows].mean():5.1%},",
        f"AUC {fm.roc_auc(y[rows], s[rows]):.2f}",
    )
print(
    f"{'everyone':<12} predicted {s.mean():5.1%}, died {y.mean():5.1%}, AUC {fm.roc_auc(y, s):.2f}"
)

# %% [markdown]
# The mean predicted risk is right in both groups. Few younger people reach a risk of 0.2, so few are flagged.
# Most of the younger people who die had looked healthy.
#
# Notice that the overall AUC, 0.82, is higher than the AUC in *either* group. AUC is the share of
# positive-negative pairs that are ranked rightly. The overall figure includes pairs of an old person who died
# and a young person who lived, and those pairs are easy. A clinic for the elderly has no such pairs, so the
# very same model would have an AUC of 0.75 there.
#
# ## Simpson's paradox: a comparison that reverses
#
# The recall was 0.63 for women and 0.59 for men. A difference so small could be chance, so you might conclude
# that the model treats the sexes alike, or slightly favours women. Let us check by splitting the people who
# died into three age bands.

# %%
band = pd.cut(age, [49, 69, 79, 110], labels=["under 70", "70 to 79", "80 and over"])
deaths = people.assign(band=band, flagged=flagged)[y == 1]

by_both = deaths.groupby(["band", "sex"], observed=True)["flagged"]
by_both.agg(deaths="size", found="sum", recall="mean").round(2)

# %% [markdown]
# In every band, the recall is higher for *men*. In the first and last bands the difference is small, but for
# people in their seventies it is 0.76 against 0.48. Could that be chance too? The next cell gives an interval
# for the men's recall minus the women's, first overall and then in that band. The men and the women are
# separate samples, so the variance of the difference is the sum of their two variances.

# %%
for name, part in [
    ("all ages", deaths),
    ("70 to 79", deaths[deaths["band"] == "70 to 79"]),
]:
    found = part.groupby("sex", observed=True)["flagged"]
    recall = found.mean()
    gap = recall["M"] - recall["F"]
    margin = 1.96 * np.sqrt((recall * (1 - recall) / found.size()).sum())
    print(f"{name}: {gap:+.2f} ({gap - margin:+.2f} to {gap + margin:+.2f})")

# %% [markdown]
# The overall interval includes zero, but the interval for people in their seventies is far above zero. So the
# overall comparison hid a real difference, and in our sample it even pointed the wrong way.
#
# When a comparison points one way in every part, and the other way in the whole, we have **Simpson's
# paradox**. The `deaths` column of the table explains it. An overall recall is a mean of the bands' recalls,
# weighted by their numbers of positives. At 80 and over, almost everyone is flagged. Nearly half of the women
# who died were in that band, but only about a quarter of the men were. So the women's overall recall gives
# more weight to the easiest band.
#
# The two comparisons answer different questions. The overall recall says what share of each sex's deaths the
# programme reaches. The recalls by band compare a woman with a man of about the same age.
#
# To answer the second question with one number, give the bands the same weights for both sexes.
# Epidemiologists call this **direct standardisation**. (It has nothing to do with standardising a feature.)
#
# ### Exercise 1: the same ages for both sexes
#
# What would the women's recall be, if their deaths were spread over the three bands as the men's are? Use the
# counts in the table, and give two decimal places.

# %%
womens_recall = ...

ex.same_mix.check(womens_recall)

# %% [markdown]
# ## Fairness criteria, and why they conflict
#
# We return to the difference between the age groups. We could reduce it by giving each group its own
# threshold. But what should we make equal? There are several standard **fairness criteria**.
#
# | Criterion | What is equal in every group | In our example |
# |---|---|---|
# | **Demographic parity** | The share predicted positive | Each age group gets visits equally often |
# | **Equal opportunity** | Recall | People who will die have the same chance of a visit |
# | **Equalised odds** | Recall and FPR | In addition, people who will live have the same chance of a false alarm |
# | **Predictive parity** | Precision | A flag means the same risk, whoever gets it |
#
# Demographic parity ignores the true labels. That suits our problem badly, because far more of the older
# people die. Even a perfect classifier would flag more of them.
#
# The other three criteria all seem reasonable. Together, they ask for equal recall, equal FPR and equal
# precision. Try to get all three in the explorer. Both thresholds start at 0.2. Begin by lowering the
# threshold of the younger group.

# %%
show.explore_thresholds(y, s, older)

# %%
for name, threshold in [("under 70", 0.05), ("70 and over", 0.3)]:
    rows = members[name]
    cm = fm.confusion_matrix(y[rows], s[rows] >= threshold)
    print(
        f"{name:<12} θ = {threshold:<4}  recall {cm.recall:.2f}",
        f" FPR {cm.fpr:.2f}  precision {cm.precision:.2f}",
    )

# %% [markdown]
# With both thresholds at 0.2, the precisions were nearly equal, but the recalls and the FPRs were far apart.
# Now take 0.05 for the younger group and 0.3 for the older group. The recalls match, so we have equal
# opportunity, and the FPRs are fairly close. But a flag is now right one time in eleven for the younger
# people, and one time in two for the older people.
#
# A better model would not solve this, as long as it still raised false alarms. Imagine a model with a recall
# of 0.6 and an FPR of 0.1 in both groups.
#
# Among 1,000 younger people, 50 die. The model flags 30 of those, and 95 of the others, so its precision is
# 24%. Among 1,000 older people, 280 die. The model flags 168 of those, and 72 of the others, so its precision
# is 70%.
#
# This is Bayes' rule from lesson 04. In any group with prevalence $\pi$, the odds of the precision (PPV) are
# the prior odds times the likelihood ratio:
#
# $$\frac{\mathrm{PPV}}{1-\mathrm{PPV}} = \frac{\pi}{1-\pi}\cdot\frac{\mathrm{TPR}}{\mathrm{FPR}}.$$
#
# If two groups have the same TPR and the same FPR, then the last factor is the same for both. If their
# prevalences differ, then the first factor differs. So the products differ, and so do the precisions.
#
# **When prevalences differ, equalised odds and predictive parity cannot both hold.** The only exceptions are
# a classifier that raises no false alarms, and one that finds no positives. For those, the last factor is
# infinite or zero.
#
# ### Exercise 2: the FPR that is forced on you
#
# Suppose that you insist on the same precision and the same recall in every group. Then you can no longer
# choose each group's FPR. Find that FPR, as a formula in `PPV`, `TPR` and the group's `prevalence`.

# %%
import sympy

PPV, TPR, prevalence = sympy.symbols("PPV TPR prevalence")
forced_fpr = ...

ex.forced_fpr.check(forced_fpr)

# %% [markdown]
# So you must choose between the criteria, and arithmetic cannot choose for you.
#
# One threshold on calibrated risks treats equal risks alike. By lesson 09, it also has the least total cost,
# if errors cost the same for everyone. With our two thresholds, the nurse visits a 60-year-old whose risk is
# 6%, but does not visit an 80-year-old whose risk is 25%. That may be right, if you believe that a younger
# death is the greater loss. But it is a claim about costs, so state it openly. Whichever you choose, publish
# the differences that remain.
#
# The conflict between the criteria does not excuse every difference. A model can also fail a group because it
# was trained on few of its members, or because their labels were recorded less well. So first check each
# group's calibration and AUC, as we did, and ask how the labels were made.
#
# ## Three kinds of distribution shift
#
# The data of a new hospital, or of next year, may differ from your test set. The general name for such a
# difference is **distribution shift**, or data set shift. There are three pure kinds.
#
# In **prevalence shift**, also called **label shift**, positives become more or less common. The features
# within each class stay as they were. Think of a test for flu in summer and in winter.
#
# In **covariate shift**, the distribution of the features changes, but the risk for given features stays the
# same. For example, a clinic may begin to see older patients.
#
# In **concept shift**, the risk for given features changes. A new treatment has this effect.
#
# When a model is in use and the change happens over time, people call it *drift*. **Data drift** is a change
# in the distribution of the features, and **concept drift** is concept shift over time.
#
# We can simulate each kind from our own rows. For prevalence shift, we drop two thirds of the survivors at
# random. For covariate shift, we keep only the older people. For concept shift, we invent a drug that
# prevents half of the deaths.

# %%
rng = np.random.default_rng(0)
kept = (y == 1) | (rng.random(len(y)) < 1 / 3)
saved = rng.random(len(y)) < 1 / 2

shifts = {
    "no shift": (y, s),
    "prevalence": (y[kept], s[kept]),
    "covariate": (y[older], s[older]),
    "concept": (np.where(saved, 0, y), s),
}


def summary(y, s):
    cm = fm.confusion_matrix(y, s >= 0.2)
    return {
        "share flagged": np.mean(s >= 0.2),
        "mean predicted risk": s.mean(),
        "share positive": y.mean(),
        "TPR": cm.tpr,
        "FPR": cm.fpr,
        "PPV": cm.ppv,
    }


pd.DataFrame({name: summary(*shift) for name, shift in shifts.items()}).round(2)

# %% [markdown]
# Compare each column with the first. Under prevalence shift, the TPR and the FPR stay the same. But the
# probabilities are no longer calibrated: the mean predicted risk is below the share of positives.
#
# Under covariate shift, the TPR and the FPR change. The probabilities stay calibrated, provided that the
# model was right about these people from the start. So lesson 04's advice, to use the same TPR and FPR in a
# new place, holds only for prevalence shift.
#
# Under concept shift, nothing is guaranteed. Our drug saves people at random, so the recall happens to stay
# about the same. But the predicted risks are now twice what they should be.
#
# ## Correcting for a new prevalence
#
# Prevalence shift can be corrected exactly. We first correct the metrics, and then the probabilities.
#
# ### The precision at a new prevalence
#
# The TPR and the FPR do not change. So at a new prevalence $\pi'$, a share $\pi'\,\mathrm{TPR}$ of all people
# are true positives, and a share $(1 - \pi')\,\mathrm{FPR}$ are false positives. The precision is the first
# share divided by the sum of the two.
#
# The next cell uses this to predict the precision after our simulated prevalence shift, from the original
# rows alone. `fm.interval` does the same calculation if you give it `prevalence=`, and it adds a confidence
# interval.

# %%
before = fm.confusion_matrix(y, flagged)
new = y[kept].mean()

by_hand = new * before.tpr / (new * before.tpr + (1 - new) * before.fpr)
in_one_call = fm.interval(y, flagged, "precision", prevalence=new)

print(f"by hand:     {by_hand:.3f}")
print("fm.interval:", in_one_call)
print(f"measured after the shift: {fm.confusion_matrix(y[kept], flagged[kept]).ppv:.3f}")

# %% [markdown]
# The two calculations agree, and both are close to the precision that we measure after the shift. `fm.report`
# takes `prevalence=` too. Use it whenever your test set has a different share of positives from real use, as
# a balanced test set does.
#
# ### The probabilities at a new prevalence
#
# Suppose that a model was trained where the odds of being positive were 1 to 9. It is then used where the
# odds are 1 to 3.
#
# By Bayes' rule, a person's odds are the prior odds times a likelihood ratio for their features. That ratio
# depends only on the features within each class, which have not changed. The prior odds have tripled, so
# everyone's odds triple. For example, a probability of 0.25 is odds of 1 to 3. Those odds become 3 to 3,
# which is a probability of 0.5.
#
# In general, let $\pi$ be the old prevalence and $\pi'$ the new one. The score $s$ becomes $s'$, where
#
# $$\frac{s'}{1-s'} = \frac{s}{1-s}\cdot\frac{\pi'/(1-\pi')}{\pi/(1-\pi)}.$$
#
# ### Exercise 3: correct the probabilities
#
# This formula is called the **prior correction**. Write it as a function. `s` is an array of probabilities,
# all strictly between 0 and 1. `old` and `new` are the two prevalences.


# %%
def moved(s, old, new):
    return ...


ex.moved.check(moved)

# %% [markdown]
# ### Estimating the new prevalence
#
# How can you know the new prevalence, if you have no new labels? You can count the share of people who are
# flagged, which we call $q$. They are the true positives and the false positives together. So if the TPR and
# the FPR have not changed,
#
# $$\begin{aligned}
# q &= \pi'\,\mathrm{TPR} + (1-\pi')\,\mathrm{FPR} \\
#   &= \mathrm{FPR} + \pi'\,(\mathrm{TPR} - \mathrm{FPR}).
# \end{aligned}$$
#
# Solve for $\pi'$:
#
# $$\pi' = \frac{q - \mathrm{FPR}}{\mathrm{TPR} - \mathrm{FPR}}.$$
#
# We try this estimate on all three of our shifts.

# %%
for name in ["prevalence", "covariate", "concept"]:
    labels, risks = shifts[name]
    estimate = (np.mean(risks >= 0.2) - before.fpr) / (before.tpr - before.fpr)
    print(f"{name:<10} shift: estimated {estimate:.0%}, really {labels.mean():.0%}")

# %% [markdown]
# The estimate works under prevalence shift. Under the other two shifts it fails, and gives no warning. For
# the older people, it says that nearly all of them will die.
#
# The first two shifts both raise the prevalence to about 29%. After the prevalence shift, the probabilities
# need the prior correction. After the covariate shift, the same correction would ruin them, because the model
# has already taken age into account. **Ask why the prevalence changed before you correct for it.**
#
# ## External validation
#
# A real shift is a mixture of the three kinds, and nobody tells you which. So the only sure test is to
# measure the model in the new place. In **external validation**, you keep the model fixed, and test it on
# data that other people collected somewhere else.
#
# We fit a model to breast cancer patients in Rotterdam, to predict relapse or death within two years. Then we
# test it on the patients of a German trial. That trial admitted only women whose cancer had reached the lymph
# nodes.
#
# The features are age, the tumour's size and grade, the number of affected nodes, a hormone receptor, and
# whether the woman had hormonal treatment. Some women were **censored**: the study lost sight of them before
# the two years ended, so they have no label. We leave them out. They are 22 of the 2,982 Dutch women, and 63
# of the 686 Germans.


# %%
def tumour(table):
    counts = np.log1p(table[["nodes", "pgr"]])
    high_grade = table["grade"] == 3
    return np.column_stack(
        [table["age"] / 10, high_grade, table[["size", "hormon"]], counts]
    )


dutch = fm.datasets.load_cohort("rotterdam", years=2)
german = fm.datasets.load_cohort("gbsg", years=2)
model = LogisticRegression().fit(tumour(dutch), dutch["y"])

sites = {
    "Rotterdam": (dutch["y"].to_numpy(), held_out(tumour(dutch), dutch["y"])),
    "Germany": (german["y"].to_numpy(), model.predict_proba(tumour(german))[:, 1]),
}
pd.DataFrame({name: summary(*site) for name, site in sites.items()}).round(2)


# %%
def validate(y, s):
    figures = fm.report(y, s).to_dict()["calibration"]["metrics"]
    auc = fm.interval(y, s, "roc_auc")
    print(f"AUC       {auc.value:.2f} ({auc.low:.2f} to {auc.high:.2f})")
    for part in ["slope", "intercept"]:
        print(f"{part:<9}", "{value:.2f} ({low:.2f} to {high:.2f})".format(**figures[part]))


print(f"AUC in Rotterdam: {fm.roc_auc(*sites['Rotterdam']):.2f}. In Germany:")
validate(*sites["Germany"])
show.two_sites(sites)

# %% [markdown]
# This model generalises well to the new site. Its AUC is unchanged. The interval for its calibration slope
# includes the ideal value of 1, and the interval for its intercept includes the ideal value of 0. But with
# only 623 patients, we cannot rule out modest faults.
#
# More of the German women relapsed, and the model predicted most of that rise from their tumours. The error
# rates did change, however. At the same threshold of 0.2, the TPR has risen from 0.67 to 0.76, and the FPR
# from 0.32 to 0.44.
#
# So the probabilities stayed calibrated while the rates changed. That is the pattern of covariate shift. We
# should expect it here, because the trial admitted only sicker women.
#
# ## Monitoring, when the labels come late
#
# We could validate that model only because the outcomes were already known. A model that starts work today
# must wait two years for its first complete labels.
#
# Until then, monitor the things that need no labels: missing values, the distribution of each feature, the
# mean score and the share flagged. A sudden change in those reveals data drift, or a fault in the software
# that supplies the data.
#
# But look back at the table of three shifts. Under concept shift, the share flagged and the mean predicted
# risk did not change at all. **A pure concept shift changes neither the features nor the scores, so only
# labels can reveal it.** A real concept shift may come together with data drift, but you cannot count on
# that. So arrange to collect labels, including some for people who were not flagged.
#
# When labels do start to arrive, the positives arrive first. A woman is known to be positive on the day that
# she relapses. But she is known to be negative only when the whole period has passed. So the rows that have a
# label overestimate the risk. We introduced the same bias when we left out the censored women.
#
# The remedy is to use each woman for as long as she was observed. Suppose that 10 of 100 women relapse in the
# first year. Then 40 leave the study, and 10 of the remaining 50 relapse in the second year.
#
# The chance of no relapse is 0.9 in the first year, and 0.8 in the second. So the chance of no relapse in
# both years is $0.9 \times 0.8$, and the risk is 28%. If we had dropped the 40 women, we would have found
# $20/60$, or 33%.
#
# The **Kaplan–Meier estimate** does this calculation with one factor for every relapse, in place of one for
# every year. It assumes that the women who left had the same risk as those who stayed.

# %%
from scipy import stats


def kaplan_meier(name, years):
    everyone = fm.datasets.load_cohort(name)
    times = stats.CensoredData.right_censored(everyone["time"], everyone["event"] == 0)
    return stats.ecdf(times).cdf.evaluate(years)


for name, years in [("flchain", 5), ("rotterdam", 2), ("gbsg", 2)]:
    share = fm.datasets.load_cohort(name, years)["y"].mean()
    print(
        f"{name:<9}  rows with a label {share:.1%}, Kaplan–Meier {kaplan_meier(name, years):.1%}"
    )

# %% [markdown]
# So far, leaving people out has raised the share of positives by about one percentage point at most.
#
# ### Exercise 4: your decision
#
# The German doctors would like risks for *three* years. We fit the Dutch model again for that period, and
# validate it as before.

# %%
dutch = fm.datasets.load_cohort("rotterdam", years=3)
model = LogisticRegression().fit(tumour(dutch), dutch["y"])

trial, labelled = fm.datasets.load_cohort("gbsg"), fm.datasets.load_cohort("gbsg", years=3)
for_all = model.predict_proba(tumour(trial))[:, 1]
for_labelled = model.predict_proba(tumour(labelled))[:, 1]

print(f"the {len(labelled)} women with a label")
print(f"predicted {for_labelled.mean():.1%}, observed {labelled['y'].mean():.1%}")
validate(labelled["y"], for_labelled)
print(f"\nall {len(trial)} women")
print(f"predicted {for_all.mean():.1%}, Kaplan–Meier {kaplan_meier('gbsg', 3):.1%}")

# %% [markdown]
# A colleague points out that the intercept's interval excludes zero, and wants to act before the model is
# used. What do you advise?
#
# - `"raise the risks"`: add that intercept to every woman's log-odds.
# - `"prior correction"`: correct from the Dutch prevalence to the German one.
# - `"leave it"`: use the model as it is.
# - `"refit"`: fit the model again, on the German women who have a label.

# %%
advice = ...

ex.three_years.check(advice)

# %% [markdown]
# ## To take to work
#
# A subgroup table is a `groupby`. Always print the number of positives beside each figure.

# %%
from sklearn.metrics import recall_score

results = pd.DataFrame({"y": y, "flagged": flagged, "band": band})
for name, part in results.groupby("band", observed=True):
    recall = recall_score(part["y"], part["flagged"], zero_division=np.nan)
    print(f"{name:<12} {part['y'].sum()} positives, recall {recall:.2f}")

# %% [markdown]
# There are two traps. Without `zero_division`, a subgroup with no positives gets a recall of 0, and looks
# like your worst failure. And `groupby` silently drops the rows whose subgroup is missing. Those may be the
# very people for whom the model is worst.
#
# `fm.report` avoids both traps, and adds intervals. Its argument `by=` names the subgroups to compare. If one
# person has several rows, also give `groups=`, which says which rows belong together.

# %%
report = fm.report(y, s, threshold=0.2, by=band)
report.to_frame("by")[["n", "recall", "recall_low", "recall_high"]].round(2)

# %% [markdown]
# ## Recap
#
# A metric depends on both the model and the population. So report the subgroups that matter, with their
# intervals. To compare two subgroups, standardise them to the same mix of cases.
#
# Demographic parity, equal opportunity, equalised odds and predictive parity each make a different quantity
# equal across groups. When prevalences differ, you cannot have them all, so say which one you chose.
#
# When the population changes, ask how it changed. Prevalence shift leaves the TPR and the FPR unchanged.
# Covariate shift leaves the probabilities calibrated. Concept shift can change everything, and in its pure
# form only new labels reveal it. And before you blame the model, ask who is missing from the test set.
#
# ## Questions
#
# <details>
# <summary>Would leaving age out of the model remove the difference between the age groups?</summary>
#
# It would change the difference, but it could not make recall, FPR and precision all equal. Our proof used
# only the groups' prevalences, so it holds for any features. Besides, other features are correlated with age.
# A model can therefore treat the ages differently without being given the age.
#
# </details>
#
# <details>
# <summary>A model's AUC falls from 0.82 to 0.75 at a new clinic. Has it stopped working?</summary>
#
# Perhaps not. Our model's AUC fell by just that much when we kept only the older people, and its mean risk
# was still right. People who are more alike are harder to rank. So look at the calibration, and at the spread
# of the scores.
#
# </details>
#
# <details>
# <summary>The nurses' visits work, and a year later the flagged people die less often than predicted. Should you
# retrain?</summary>
#
# Take care. The model itself has caused a concept shift. If you retrained it on the new outcomes, it would
# learn that such people have a lower risk. They would then lose the visits that had lowered their risk. So
# record who was treated, and remember that you want to predict the risk *without* a visit.
#
# </details>
#
# ## Further reading
#
# - Chouldechova (2017), [Fair prediction with disparate impact](https://arxiv.org/abs/1703.00056), on the
#   conflict between error rates and precision, in scores that predict reoffending.
# - Lipton, Wang and Smola (2018), [Detecting and correcting for label shift with black box
#   predictors](https://arxiv.org/abs/1802.03916), which extends our estimate of a prevalence to many classes.
# - Royston and Altman (2013), [External validation of a Cox prognostic
#   model](https://doi.org/10.1186/1471-2288-13-33), which uses the same two data sets. It models the time to
#   relapse, so it leaves out no censored patient.
#
# The data are `flchain`, from Dispenzieri, Kyle, Therneau and their colleagues, `rotterdam`, from the
# Rotterdam tumour bank, and `gbsg`, from the German Breast Cancer Study Group. All come from R's `survival`
# package. The models are for teaching only.
