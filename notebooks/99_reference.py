# ---
# jupyter:
#   course:
#     part: reference
#     question: What was that formula, and what is it called in Chinese?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 99 · Reference
#
# The course's metrics and its recurring symbols, for looking up. Nothing here needs to be run, though the last
# section checks the formulas if you do.
#
# ## The four counts
#
# A sample is **predicted positive** when its score $s$ reaches the **decision threshold** $\theta$, so that
# $s \ge \theta$. Otherwise it is **predicted negative**. In lessons about alarms, to *flag* a sample means to
# predict positive. The **confusion matrix** (混淆矩阵) counts the outcomes.
#
# | | predicted positive | predicted negative | total |
# |:--|:--|:--|:--|
# | **truly positive** | **TP**, true positive, hit, 真阳性 | **FN**, false negative, miss, type II error, 假阴性 | $A$ |
# | **truly negative** | **FP**, false positive, false alarm, type I error, 假阳性 | **TN**, true negative, 真阴性 | $B$ |
#
# `cm = fm.confusion_matrix(y, predicted)` has this layout, with `cm.tp`, `cm.fn`, `cm.fp` and `cm.tn`.
# scikit-learn's `confusion_matrix` puts the negative class first: `[[TN, FP], [FN, TP]]`.
#
# ## Names and formulas
#
# Here $n = A + B$, the prevalence is $\pi = A/n$, and $P$ and $R$ are precision and recall.
#
# | Short | Name, and other names | Chinese | Formula |
# |:--|:--|:--|:--|
# | ACC | **accuracy** | 准确率 | $\dfrac{\mathrm{TP} + \mathrm{TN}}{n}$ |
# | TPR | **recall**, true positive rate, sensitivity, hit rate | 召回率, 查全率, 真阳性率, 灵敏度 | $\dfrac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}$ |
# | TNR | **specificity**, true negative rate | 特异度, 真阴性率 | $\dfrac{\mathrm{TN}}{\mathrm{FP} + \mathrm{TN}}$ |
# | FPR | **false positive rate**, fall-out | 假阳性率, 误报率 | $\dfrac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TN}}$ |
# | FNR | **false negative rate**, miss rate | 假阴性率, 漏报率 | $\dfrac{\mathrm{FN}}{\mathrm{TP} + \mathrm{FN}}$ |
# | PPV | **precision**, positive predictive value | 精确率, 查准率, 阳性预测值 | $\dfrac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}$ |
# | NPV | **negative predictive value** | 阴性预测值 | $\dfrac{\mathrm{TN}}{\mathrm{TN} + \mathrm{FN}}$ |
# | $F_1$ | **F1**, F-score, Dice coefficient | F1 值, F1 分数 | $\dfrac{2PR}{P + R} = \dfrac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FN} + \mathrm{FP}}$ |
# | $F_\beta$ | **F-beta**, F-measure | F-beta 值, F 值 | $\dfrac{(1+\beta^2)\,\mathrm{TP}}{(1+\beta^2)\,\mathrm{TP} + \beta^2\,\mathrm{FN} + \mathrm{FP}}$ |
# | $J$ | **Youden's J**, informedness | Youden 指数, 约登指数 | $\mathrm{TPR} + \mathrm{TNR} - 1$ |
# | $\kappa$ | **Cohen's kappa** | Kappa 系数 | $\dfrac{\mathrm{ACC} - \mathrm{ACC}_\text{chance}}{1 - \mathrm{ACC}_\text{chance}}$ |
# | MCC | **Matthews correlation coefficient**, phi | 马修斯相关系数 | $\dfrac{\mathrm{TP}\cdot\mathrm{TN} - \mathrm{FP}\cdot\mathrm{FN}}{\sqrt{AB\,(\mathrm{TP} + \mathrm{FP})(\mathrm{FN} + \mathrm{TN})}}$ |
# | ROC | **receiver operating characteristic** | ROC 曲线, 受试者工作特征曲线 | TPR against FPR, as $\theta$ falls |
# | AUC | **area under the ROC curve**, c-statistic | 曲线下面积 | $\Pr(s_+ > s_-) + \tfrac12 \Pr(s_+ = s_-)$ |
# | PR | **precision-recall curve** | PR 曲线 | $P$ against $R$, as $\theta$ falls |
# | AP | **average precision** | 平均精确率 | $\sum_j (R_j - R_{j-1})\,P_j$ |
#
# In kappa, $\mathrm{ACC}_\text{chance} = \pi q + (1-\pi)(1-q)$, where $q$ is the share of samples
# predicted positive. In AUC, $s_+$ and $s_-$ are the scores of a random positive and a random negative. In AP,
# $j$ numbers the thresholds from the highest, and $R_0 = 0$.
#
# **Take care with 准确率.** It usually means accuracy, as above. But in the paper by Ma and Yang that
# Part II follows, 准确率 is *precision*, and accuracy is called 平均精度, a term that other authors use
# for *average precision*. When you read in either language, trust the formula over the name.
#
# ## What each one tells you
#
# | Metric | The question it answers | When it misleads | Lesson |
# |:--|:--|:--|:--|
# | ACC | How often is the classifier right? | When positives are rare. Always predicting negative gets $1 - \pi$ | [03](03_accuracy_and_rates.ipynb) |
# | TPR | What share of the positives does it find? | When quoted alone. Always predicting positive gets 1 | [03](03_accuracy_and_rates.ipynb) |
# | TNR | What share of the negatives does it predict negative? | When quoted alone. Always predicting negative gets 1 | [03](03_accuracy_and_rates.ipynb) |
# | FPR | What share of the negatives does it predict positive? | When negatives are many. A small rate then means many false alarms | [03](03_accuracy_and_rates.ipynb) |
# | FNR | What share of the positives does it miss? | When it is read as the probability that a negative prediction is wrong | [03](03_accuracy_and_rates.ipynb) |
# | PPV | How often is a positive prediction right? | When the prevalence changes, or only a few easy cases are predicted positive | [04](04_predictive_values.ipynb) |
# | NPV | How often is a negative prediction right? | When positives are rare. Guessing gets $1 - \pi$ | [04](04_predictive_values.ipynb) |
# | $F_1$ | Are precision and recall both high? | When positives are common. Always predicting positive gets $2\pi/(1+\pi)$. It ignores TN | [05](05_one_number.ipynb) |
# | $F_\beta$ | The same, with FN weighted $\beta^2$ times as heavily as FP | When $\beta$ was chosen after seeing the results, or prevalences differ | [05](05_one_number.ipynb) |
# | $J$ | How far is the recall above that of random guessing with the same FPR? | When positives are rare. It can be high while most positive predictions are wrong | [05](05_one_number.ipynb) |
# | $\kappa$ | How good is the accuracy, on a scale where chance is 0 and perfect is 1? | When it is compared across prevalences | [05](05_one_number.ipynb) |
# | MCC | How strongly do the predictions correlate with the true labels? | When the two errors have different costs | [05](05_one_number.ipynb) |
# | ROC, AUC | Do positives get higher scores than negatives? | When only one end of the curve matters, or curves cross. It says nothing about calibration | [06](06_roc_and_auc.ipynb) |
# | PR, AP | How high does the precision stay as the threshold falls? | When it is quoted without its baseline, which is about $\pi$ | [07](07_precision_recall.ipynb) |
#
# $J$, $\kappa$ and MCC lie between −1 and 1, with 0 for guessing. The rest lie between 0 and 1.
#
# Here are some other metrics of the course.
#
# | Name | Formula | Lesson |
# |:--|:--|:--|
# | balanced accuracy | $(\mathrm{TPR} + \mathrm{TNR})/2$ | [03](03_accuracy_and_rates.ipynb) |
# | likelihood ratios | $\mathrm{LR}_+ = \mathrm{TPR}/\mathrm{FPR}$ and $\mathrm{LR}_- = \mathrm{FNR}/\mathrm{TNR}$ | [04](04_predictive_values.ipynb) |
# | pooled $F$, micro $F$ | $F$ of a sum of confusion matrices: over the folds (pooled), or over the classes (micro) | [08](08_honest_splits.ipynb), [20](20_beyond_two_classes.ipynb) |
# | macro $F$, weighted $F$ | the mean of the classes' $F$, plain or weighted by their sizes | [20](20_beyond_two_classes.ipynb) |
# | Hamming loss | $(\mathrm{FN} + \mathrm{FP})/(nL)$, with the counts summed over $L$ labels | [20](20_beyond_two_classes.ipynb) |
# | Brier score | the mean of $(s - y)^2$ | [22](22_calibration.ipynb) |
# | log loss | the mean of $-y \ln s - (1-y) \ln(1-s)$ | [22](22_calibration.ipynb) |
# | net benefit | $\dfrac{\mathrm{TP}}{n} - \dfrac{\mathrm{FP}}{n} \cdot \dfrac{\theta}{1-\theta}$ | [22](22_calibration.ipynb) |
#
# ## In code
#
# The right-hand names are in `sklearn.metrics`, with `y` for the true labels, `y_hat` for the predicted
# labels and `s`
# for the scores.
#
# | Metric | fmlearn | scikit-learn |
# |:--|:--|:--|
# | ACC | `cm.accuracy` | `accuracy_score(y, y_hat)` |
# | TPR | `cm.recall` | `recall_score(y, y_hat)` |
# | TNR | `cm.specificity` | `recall_score(y, y_hat, pos_label=0)` |
# | FPR | `cm.fpr` | `1 - recall_score(y, y_hat, pos_label=0)` |
# | FNR | `cm.fnr` | `1 - recall_score(y, y_hat)` |
# | PPV | `cm.precision` | `precision_score(y, y_hat)` |
# | NPV | `cm.npv` | `precision_score(y, y_hat, pos_label=0)` |
# | $F_1$ | `cm.f1` | `f1_score(y, y_hat)` |
# | $F_\beta$ | `cm.fbeta(2)` | `fbeta_score(y, y_hat, beta=2)` |
# | $J$ | `cm.youden_j` | `balanced_accuracy_score(y, y_hat, adjusted=True)` |
# | $\kappa$ | `cm.kappa` | `cohen_kappa_score(y, y_hat)` |
# | MCC | `cm.mcc` | `matthews_corrcoef(y, y_hat)` |
# | ROC | `fm.roc_curve(y, s)` | `roc_curve(y, s, drop_intermediate=False)` |
# | AUC | `fm.roc_auc(y, s)` | `roc_auc_score(y, s)` |
# | PR | `fm.pr_curve(y, s)` | `precision_recall_curve(y, s)` |
# | AP | `fm.average_precision(y, s)` | `average_precision_score(y, s)` |
#
# `cm.tpr`, `cm.tnr` and `cm.ppv` work too. Where a ratio is $0/0$, fmlearn gives `nan`, and
# `cm.table()` says why. In that case scikit-learn usually gives 0, with a warning. Also, scikit-learn's
# PR curve runs in the opposite order to ours, and has an extra point at recall 0.
#
# | To find | Call | Lesson |
# |:--|:--|:--|
# | the best threshold for a metric or a cost | `fm.best_threshold` | [09](09_choosing_a_threshold.ipynb) |
# | a threshold that keeps a required recall on new rows | `fm.threshold_for(y, s, recall=0.9)` | [21](21_your_own_model.ipynb) |
# | an interval for any metric, or for a difference | `fm.interval` | [10](10_is_the_difference_real.ipynb) |
# | the same, when some rows were more likely to be labelled | `fm.interval(..., sample_weight=w)` | [24](24_how_many_labels.ipynb) |
# | a metric at another prevalence | `fm.interval(..., prevalence=0.02)` | [25](25_subgroups_and_shift.ipynb) |
# | whether two models differ in accuracy, in AUC, or over folds | `fm.mcnemar_test`, `fm.delong_test`, `fm.corrected_t_test` | [10](10_is_the_difference_real.ipynb), [23](23_comparing_methods.ipynb) |
# | several models' results on shared folds | `fm.experiments.compare` | [08](08_honest_splits.ipynb), [19](19_keel_benchmark.ipynb) |
# | a full report on one model | `fm.report` | [21](21_your_own_model.ipynb) |
# | whether a model meets your requirements | `fm.report(..., require=["recall>=0.9", "fpr<=0.1"])` | [21](21_your_own_model.ipynb) |
# | the true rate behind an imperfect judge | `fm.corrected_rate`, with `audit="random"` for a random audit | [26](26_model_as_judge.ipynb) |
#
# ## Notation
#
# | Symbol | Meaning | Chinese |
# |:--|:--|:--|
# | $y$, $\hat y$ | true label and prediction: 1 is positive, 0 negative | 真实标签, 预测标签 |
# | $s$, $\theta$ | score and threshold | 分数, 阈值 |
# | $A$, $B$, $n$ | numbers of positives, negatives and samples | 正样本数, 负样本数, 样本数 |
# | $\pi = A/n$ | prevalence | 患病率, 正类比例 |
# | $\omega_+$, $\omega_-$ | the two classes | 正类, 负类 |
# | $f_+$, $f_-$ | density of the features $x$ in each class | 类条件概率密度 |
# | $p = \Pr(\omega_+ \mid x)$, $\ell$ | posterior, and its log-odds | 后验概率, 对数几率 |
# | $X$, $W$, $C$ | augmented sample, weights, learning rate | 增广样本, 权重向量, 学习率（校正系数） |
# | $J_p$ | the perceptron's criterion | 准则函数 |
# | $u$, $\Omega_+$ | level-set function, and the positive region $u > 0$ | 水平集函数, 正类区域 |
# | $H$, $\delta = H'$ | smoothed Heaviside step, smoothed Dirac delta | 平滑阶跃函数, 平滑狄拉克函数 |
# | $E$ | energy | 能量 |
# | $\tau$ | the limit of the error-prone zone. A sample is in that zone if the confidence of naive Bayes is at most $\tau$ | 易错区域的界限 |
#
# ## Methods and ideas
#
# ### Measuring a classifier
#
# | Term | Chinese | Lesson |
# |:--|:--|:--|
# | sample, feature, classifier | 样本、特征、分类器 | [01](01_why_evaluate.ipynb) |
# | true label (ground truth), prediction | 真实标签（真值）、预测 | [01](01_why_evaluate.ipynb) |
# | metric, baseline, majority baseline | 评价指标、基线、多数类基线 | [01](01_why_evaluate.ipynb) |
# | decision threshold, decision boundary | 决策阈值、决策边界 | [01](01_why_evaluate.ipynb) |
# | class imbalance | 类别不平衡 | [01](01_why_evaluate.ipynb) |
# | training, validation and test sets | 训练集、验证集、测试集 | [01](01_why_evaluate.ipynb), [08](08_honest_splits.ipynb) |
# | generalisation, overfitting | 泛化、过拟合 | [01](01_why_evaluate.ipynb), [08](08_honest_splits.ipynb) |
# | type I error, type II error, trade-off | 第一类错误、第二类错误、权衡 | [02](02_confusion_matrix.ipynb) |
# | trivial classifier, spectrum bias | 平凡分类器、疾病谱偏倚 | [03](03_accuracy_and_rates.ipynb) |
# | base rate, base-rate fallacy, natural frequencies | 基础比率、基础比率谬误、自然频数 | [04](04_predictive_values.ipynb) |
# | prior, posterior, odds, likelihood ratio | 先验、后验、几率、似然比 | [04](04_predictive_values.ipynb) |
# | harmonic mean | 调和平均 | [05](05_one_number.ipynb) |
# | operating point, randomised classifier | 工作点、随机化分类器 | [06](06_roc_and_auc.ipynb) |
# | concordant pair, tie | 一致对、并列 | [06](06_roc_and_auc.ipynb) |
# | linear interpolation | 线性插值 | [07](07_precision_recall.ipynb) |
# | hyperparameter, underfitting | 超参数、欠拟合 | [08](08_honest_splits.ipynb) |
# | optimistic bias, winner's curse | 乐观偏差、赢家诅咒 | [08](08_honest_splits.ipynb) |
# | cross-validation, fold, stratified split | 交叉验证、折、分层划分 | [08](08_honest_splits.ipynb) |
# | data leakage, target leakage | 数据泄漏、目标泄漏 | [08](08_honest_splits.ipynb) |
# | pipeline, feature selection | 流水线、特征选择 | [08](08_honest_splits.ipynb) |
# | grouped split, time-series split | 分组划分、时间序列划分 | [08](08_honest_splits.ipynb) |
# | oversampling, undersampling, class weight | 过采样、欠采样、类别权重 | [08](08_honest_splits.ipynb), [09](09_choosing_a_threshold.ipynb) |
# | expected cost, cost ratio, threshold tuning | 期望代价、代价比、阈值调优 | [09](09_choosing_a_threshold.ipynb) |
# | confidence interval, standard error, coverage | 置信区间、标准误、覆盖率 | [10](10_is_the_difference_real.ipynb) |
# | bootstrap, jackknife | 自助法、刀切法 | [10](10_is_the_difference_real.ipynb) |
# | null hypothesis, test statistic | 原假设、检验统计量 | [10](10_is_the_difference_real.ipynb) |
# | p-value, significance level, power | p 值、显著性水平、检验功效 | [10](10_is_the_difference_real.ipynb) |
# | binomial test, degrees of freedom | 二项检验、自由度 | [10](10_is_the_difference_real.ipynb) |
#
# ### Designing a classifier
#
# | Term | Chinese | Lesson |
# |:--|:--|:--|
# | Bayes classifier, Bayes error, naive Bayes | 贝叶斯分类器、贝叶斯错误率、朴素贝叶斯 | [11](11_bayes_classifier.ipynb) |
# | log-likelihood ratio, conditional independence | 对数似然比、条件独立 | [11](11_bayes_classifier.ipynb) |
# | overconfidence, variance smoothing | 过度自信、方差平滑 | [11](11_bayes_classifier.ipynb) |
# | error-prone zone (the paper's term) | 易错区域 | [11](11_bayes_classifier.ipynb), [15](15_bayes_then_perceptron.ipynb) |
# | perceptron, margin | 感知器（感知机）、间隔 | [12](12_perceptron.ipynb) |
# | loss function, learning rate, local minimum | 损失函数、学习率、局部极小值 | [12](12_perceptron.ipynb) |
# | gradient descent, stochastic gradient descent, epoch | 梯度下降、随机梯度下降、轮次 | [12](12_perceptron.ipynb) |
# | level set | 水平集 | [13](13_f_optimal_boundary.ipynb) |
# | Heaviside step, Dirac delta | 赫维赛德阶跃函数、狄拉克 δ 函数 | [13](13_f_optimal_boundary.ipynb) |
# | functional, functional derivative | 泛函、泛函导数 | [13](13_f_optimal_boundary.ipynb) |
# | partial differential equation (PDE), gradient flow | 偏微分方程、梯度流 | [13](13_f_optimal_boundary.ipynb) |
# | kernel density estimate | 核密度估计 | [13](13_f_optimal_boundary.ipynb) |
# | surrogate loss, vanishing gradient | 替代损失、梯度消失 | [14](14_f_measure_perceptron.ipynb) |
# | logistic regression, likelihood, convex function | 逻辑回归、似然、凸函数 | [14](14_f_measure_perceptron.ipynb) |
# | regularisation, L2 penalty | 正则化、L2 惩罚 | [14](14_f_measure_perceptron.ipynb) |
# | model misspecification, outlier | 模型误设、离群点 | [14](14_f_measure_perceptron.ipynb) |
# | ablation | 消融实验 | [15](15_bayes_then_perceptron.ipynb) |
# | conditional density, residual, interaction | 条件密度、残差、交互作用 | [16](16_dependent_features.ipynb) |
# | mutual information, greedy algorithm | 互信息、贪心算法 | [16](16_dependent_features.ipynb) |
#
# ### Applying a classifier
#
# | Term | Chinese | Lesson |
# |:--|:--|:--|
# | mesh frequency, harmonic, resonant frequency | 啮合频率、谐波、共振频率 | [17](17_diagnosing_a_gear.ipynb) |
# | sampling rate, amplitude modulation, impulse | 采样率、幅度调制、冲击 | [17](17_diagnosing_a_gear.ipynb) |
# | wavelet, approximation and detail coefficients | 小波、近似系数与细节系数 | [17](17_diagnosing_a_gear.ipynb) |
# | Hilbert transform, envelope | 希尔伯特变换、包络 | [17](17_diagnosing_a_gear.ipynb) |
# | window, shaft order, nearest-neighbour classifier | 窗口、阶次、最近邻分类器 | [18](18_real_gearbox.ipynb) |
# | confounding, shortcut, negative control | 混杂、捷径、阴性对照 | [18](18_real_gearbox.ipynb) |
# | benchmark, imbalance ratio, hyperparameter search | 基准测试、不平衡比、超参数搜索 | [19](19_keel_benchmark.ipynb) |
# | Spearman's correlation | 斯皮尔曼相关系数 | [19](19_keel_benchmark.ipynb) |
# | multiclass, multi-label, one-vs-rest | 多分类、多标签、一对其余 | [20](20_beyond_two_classes.ipynb) |
# | micro, macro and weighted averages | 微平均、宏平均、加权平均 | [20](20_beyond_two_classes.ipynb) |
# | named-entity recognition, token, BIO tagging | 命名实体识别、词元、BIO 标注 | [20](20_beyond_two_classes.ipynb) |
# | break-even threshold, binomial distribution | 平衡点阈值、二项分布 | [21](21_your_own_model.ipynb) |
#
# ### Further topics
#
# | Term | Chinese | Lesson |
# |:--|:--|:--|
# | calibration, discrimination | 校准、区分度 | [22](22_calibration.ipynb) |
# | reliability curve, calibration slope and intercept | 可靠性曲线、校准斜率与截距 | [22](22_calibration.ipynb) |
# | Brier score, log loss (cross-entropy) | 布里尔分数、对数损失（交叉熵） | [22](22_calibration.ipynb) |
# | proper scoring rule | 恰当评分规则 | [22](22_calibration.ipynb) |
# | expected calibration error (ECE) | 期望校准误差 | [22](22_calibration.ipynb) |
# | Platt scaling, temperature scaling, isotonic regression | Platt 缩放、温度缩放、保序回归 | [22](22_calibration.ipynb) |
# | net benefit, decision curve | 净获益、决策曲线 | [22](22_calibration.ipynb) |
# | corrected resampled t-test | 校正重采样 t 检验 | [23](23_comparing_methods.ipynb) |
# | model selection, nested cross-validation | 模型选择、嵌套交叉验证 | [23](23_comparing_methods.ipynb) |
# | sign test, Wilcoxon signed-rank test | 符号检验、Wilcoxon 符号秩检验 | [23](23_comparing_methods.ipynb) |
# | multiple comparisons, family-wise error rate | 多重比较、族错误率 | [23](23_comparing_methods.ipynb) |
# | Bonferroni's rule, Holm's method | Bonferroni 校正、Holm 校正 | [23](23_comparing_methods.ipynb) |
# | sample size, margin of error, pilot study | 样本量、误差幅度、预试验 | [24](24_how_many_labels.ipynb) |
# | minimum detectable effect | 最小可检测效应 | [24](24_how_many_labels.ipynb) |
# | intraclass correlation, design effect, effective sample size | 组内相关系数、设计效应、有效样本量 | [24](24_how_many_labels.ipynb) |
# | stratified sampling, inverse probability weighting, Neyman allocation | 分层抽样、逆概率加权、奈曼分配 | [24](24_how_many_labels.ipynb) |
# | subgroup analysis, Simpson's paradox, direct standardisation | 亚组分析、辛普森悖论、直接标准化 | [25](25_subgroups_and_shift.ipynb) |
# | demographic parity, equal opportunity | 人口统计均等、机会均等 | [25](25_subgroups_and_shift.ipynb) |
# | equalised odds, predictive parity | 均等几率、预测均等 | [25](25_subgroups_and_shift.ipynb) |
# | distribution shift, data drift, concept drift | 分布偏移、数据漂移、概念漂移 | [25](25_subgroups_and_shift.ipynb) |
# | prevalence (label), covariate and concept shift | 标签偏移、协变量偏移、概念偏移 | [25](25_subgroups_and_shift.ipynb) |
# | external validation | 外部验证 | [25](25_subgroups_and_shift.ipynb) |
# | censoring, Kaplan–Meier estimate | 删失、Kaplan–Meier 估计 | [25](25_subgroups_and_shift.ipynb) |
# | LLM as a judge, agreement | 大模型评审、一致率 | [26](26_model_as_judge.ipynb) |
# | Rogan–Gladen correction | Rogan–Gladen 校正 | [26](26_model_as_judge.ipynb) |
# | prediction-powered inference (PPI) | 预测驱动推断 | [26](26_model_as_judge.ipynb) |
# | label noise, data contamination | 标签噪声、数据污染 | [26](26_model_as_judge.ipynb) |
# | kernel, kernel ridge regression | 核函数、核岭回归 | [27](27_bending_the_boundary.ipynb) |
# | Gaussian (RBF) kernel | 高斯核（径向基函数核） | [27](27_bending_the_boundary.ipynb) |
# | landmark, Nyström method | 地标点、Nyström 方法 | [27](27_bending_the_boundary.ipynb) |
# | normal equations | 正规方程 | [27](27_bending_the_boundary.ipynb) |
# | leave-one-out, leverage | 留一法、杠杆值 | [27](27_bending_the_boundary.ipynb) |
# | plug-in rule | 插入式规则 | [13](13_f_optimal_boundary.ipynb), [28](28_training_for_f_today.ipynb) |
# | cost-sensitive learning | 代价敏感学习 | [28](28_training_for_f_today.ipynb) |
# | Dinkelbach's iteration | Dinkelbach 迭代 | [28](28_training_for_f_today.ipynb) |
# | Dice loss, soft F1 | Dice 损失、软 F1 | [28](28_training_for_f_today.ipynb) |
# | mini-batch, gradient accumulation | 小批量、梯度累积 | [12](12_perceptron.ipynb), [28](28_training_for_f_today.ipynb) |
#
# ## Results worth keeping
#
# | Result | Formula | Lesson |
# |:--|:--|:--|
# | Accuracy is a weighted mean | $\mathrm{ACC} = \pi\,\mathrm{TPR} + (1-\pi)\,\mathrm{TNR}$ | [03](03_accuracy_and_rates.ipynb) |
# | Precision follows the prevalence | $\mathrm{PPV} = \dfrac{\pi\,\mathrm{TPR}}{\pi\,\mathrm{TPR} + (1-\pi)\,\mathrm{FPR}}$ | [04](04_predictive_values.ipynb) |
# | The threshold of least expected cost, for a true probability | $\theta^* = \dfrac{c_\mathrm{FP}}{c_\mathrm{FP} + c_\mathrm{FN}}$, for the costs of the two errors | [09](09_choosing_a_threshold.ipynb) |
# | To maximise F, minimise E | $F_\beta = \dfrac{1+\beta^2}{1+\beta^2+E}$, with $E = \dfrac{\beta^2\,\mathrm{FN} + \mathrm{FP}}{\mathrm{TP}}$ | [13](13_f_optimal_boundary.ipynb) |
# | The best threshold for F on a true probability | $\theta^* = \dfrac{F^*}{1+\beta^2}$, where $F^*$ is the best $F_\beta$ | [13](13_f_optimal_boundary.ipynb) |
# | The F-measure perceptron's gradient | $\nabla E = \dfrac{\sum_\text{neg} \delta(W^\top X)\,X - (\beta^2 + E) \sum_\text{pos} \delta(W^\top X)\,X}{\mathrm{TP}}$ | [14](14_f_measure_perceptron.ipynb) |
#
# ## A worked example
#
# The next two cells measure the biopsy model at $\theta = 0.5$. They compute each metric in three ways: by its
# formula, with fmlearn and with scikit-learn. Use the results to check a calculation of your own.

# %%
import fmlearn as fm

y, s = fm.experiments.held_out_scores("wisconsin", ["ClumpThickness", "MarginalAdhesion"])
y_hat = (s >= 0.5).astype(int)
cm = fm.confusion_matrix(y, y_hat)
cm

# %%
import numpy as np
import pandas as pd
from sklearn import metrics as sk

TP, FN, FP, TN = cm.tp, cm.fn, cm.fp, cm.tn
A, B, n = TP + FN, FP + TN, len(y)
pi, q = A / n, (TP + FP) / n
chance = pi * q + (1 - pi) * (1 - q)
spread = (A * B * (TP + FP) * (FN + TN)) ** 0.5
gaps = s[y == 1, None] - s[y == 0]
P, R, _ = fm.pr_curve(y, s)

ways = {
    "ACC": [(TP + TN) / n, cm.accuracy, sk.accuracy_score(y, y_hat)],
    "TPR": [TP / A, cm.recall, sk.recall_score(y, y_hat)],
    "TNR": [TN / B, cm.specificity, sk.recall_score(y, y_hat, pos_label=0)],
    "FPR": [FP / B, cm.fpr, 1 - sk.recall_score(y, y_hat, pos_label=0)],
    "FNR": [FN / A, cm.fnr, 1 - sk.recall_score(y, y_hat)],
    "PPV": [TP / (TP + FP), cm.precision, sk.precision_score(y, y_hat)],
    "NPV": [TN / (TN + FN), cm.npv, sk.precision_score(y, y_hat, pos_label=0)],
    "F1": [2 * TP / (2 * TP + FN + FP), cm.f1, sk.f1_score(y, y_hat)],
    "F2": [5 * TP / (5 * TP + 4 * FN + FP), cm.fbeta(2), sk.fbeta_score(y, y_hat, beta=2)],
    "J": [
        TP / A + TN / B - 1,
        cm.youden_j,
        sk.balanced_accuracy_score(y, y_hat, adjusted=True),
    ],
    "kappa": [
        ((TP + TN) / n - chance) / (1 - chance),
        cm.kappa,
        sk.cohen_kappa_score(y, y_hat),
    ],
    "MCC": [(TP * TN - FP * FN) / spread, cm.mcc, sk.matthews_corrcoef(y, y_hat)],
    "AUC": [
        ((gaps > 0) + (gaps == 0) / 2).mean(),
        fm.roc_auc(y, s),
        sk.roc_auc_score(y, s),
    ],
    "AP": [
        np.sum(np.diff(R, prepend=0) * P),
        fm.average_precision(y, s),
        sk.average_precision_score(y, s),
    ],
}
pd.DataFrame(ways, index=["formula", "fmlearn", "scikit-learn"]).T.round(4)

# %% [markdown]
# The map of the course is in [lesson 00, Start here](00_start_here.ipynb).
