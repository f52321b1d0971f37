"""`weightsmith.fit`, against scikit-learn and SciPy."""

import numpy
import pandas
import pytest
import scipy.optimize
import scipy.sparse
import scipy.special
import weightsmith
from sklearn.linear_model import LinearRegression, LogisticRegression

NAMES = ["a", "b", "c", "d"]
TRUTH = numpy.array([1.0, -0.5, 0.25, 0.0])


def results(count=3000):
    luck = numpy.random.default_rng(1)
    rows = luck.integers(-3, 4, (count, 4)).astype(float)
    return rows, (luck.random(count) < scipy.special.expit(rows @ TRUTH)).astype(int)


def values_of(result):
    return numpy.array(list(result.weights.values()))


def test_results_agree_with_logistic_regression():
    rows, labels = results()
    theirs = LogisticRegression(C=numpy.inf, fit_intercept=False, tol=1e-10).fit(rows, labels)
    ours = weightsmith.fit(rows, labels, names=NAMES, pull=0)
    assert values_of(ours) == pytest.approx(theirs.coef_[0], abs=1e-5)
    assert ours.converged and ours.held_out < ours.start_loss and ours.gain.ci95[1] < 0


def test_the_pull_on_signs_is_the_reciprocal_of_c():
    rows, labels = results(200)
    theirs = LogisticRegression(C=0.1, fit_intercept=False, tol=1e-10).fit(numpy.sign(rows), labels)
    ours = weightsmith.fit(numpy.sign(rows), labels, pull=10)
    assert values_of(ours) == pytest.approx(theirs.coef_[0], abs=1e-5)


def test_values_agree_with_least_squares_within_bounds_too(tmp_path):
    rows, noise = results()
    labels = 100 * rows @ TRUTH + noise
    theirs = LinearRegression(fit_intercept=False).fit(rows, labels).coef_
    assert values_of(weightsmith.fit(rows, labels, loss="value", pull=0)) == pytest.approx(theirs)

    rows[:, 1] += rows[:, 0]
    config = tmp_path / "bounded.toml"
    bounds = "".join(f"{name} = [-40, 60]\n" for name in NAMES)
    config.write_text(f'[objective]\ncommand = ["engine"]\n[parameters]\n{bounds}')
    theirs = scipy.optimize.lsq_linear(rows, labels, (-40, 60), tol=1e-14).x
    ours = weightsmith.fit(rows, labels, loss="value", names=NAMES, config=config, pull=0)
    assert values_of(ours) == pytest.approx(theirs, abs=1e-4)


def test_choices_agree_with_a_general_minimiser():
    rows, _ = results()
    moves = rows.reshape(-1, 5, 4)
    best = (moves @ TRUTH + numpy.random.default_rng(2).gumbel(size=(600, 5))).argmax(axis=1)

    def loss(weights):
        return -scipy.special.log_softmax(moves @ weights, axis=1)[range(600), best].sum()

    theirs = scipy.optimize.minimize(loss, numpy.zeros(4)).x
    labels, groups = numpy.eye(5)[best].ravel(), numpy.repeat(range(600), 5)
    ours = weightsmith.fit(rows, labels, groups=groups, loss="choice", pull=0)
    assert values_of(ours) == pytest.approx(theirs, abs=1e-4)


def test_every_form_of_rows_gives_the_same_fit_and_a_folder_reads_back(tmp_path):
    rows, labels = results(300)
    frame = pandas.DataFrame(rows, columns=NAMES)
    frame.assign(Label=labels).to_csv(tmp_path / "rows.csv", index=False)
    kept = weightsmith.fit(tmp_path / "rows.csv", out=tmp_path / "run")
    assert weightsmith.load(tmp_path / "run") == kept
    for other in [
        weightsmith.fit(rows.tolist(), labels, names=NAMES),
        weightsmith.fit(scipy.sparse.csr_matrix(rows), labels, names=NAMES),
        weightsmith.fit(frame, labels),
        weightsmith.fit(frame.assign(won=labels), label="won"),
        weightsmith.fit(frame.to_dict("records"), labels),
    ]:
        assert other.weights == kept.weights and other.folder is None


def test_a_start_sets_the_scale():
    rows, labels = results(30_000)
    start = {"a": 100, "b": -50, "c": 25, "d": 0, "never": 7}
    result = weightsmith.fit(rows, labels, names=NAMES, start=start)
    assert result.weights == pytest.approx(start, abs=8)
    assert result.unseen == ["never"] and result.scale == pytest.approx(100, rel=0.1)


@pytest.mark.parametrize(
    ("rows", "labels", "words"),
    [
        ([[1, 2], [3, 4]], [1], "2 rows, but 1 labels"),
        ([[1, 2], [3, float("nan")]], [1, 0], "must be a number"),
        ([[1, 2], [3]], [1, 0], "cells"),
        ([{"two words": 1}], [1], "one plain word"),
        ([[1, 2]], None, "give `labels`"),
    ],
)
def test_bad_rows_are_refused(rows, labels, words):
    with pytest.raises(weightsmith.Error, match=words):
        weightsmith.fit(rows, labels)


def test_a_frames_labels_and_groups_may_be_in_it_or_beside_it(tmp_path):
    rows, labels = results(300)
    games = numpy.arange(300) // 3
    frame = pandas.DataFrame(rows, columns=NAMES)
    whole = frame.assign(label=labels, game=games)
    wanted = weightsmith.fit(whole, group="game")
    assert list(wanted.weights) == NAMES
    for other in [
        weightsmith.fit(frame.assign(label=labels), groups=games),
        weightsmith.fit(frame.assign(game=games), labels, group="game"),
        weightsmith.fit(whole, whole.label, group="game"),
        weightsmith.fit(frame, labels, groups=games, names=frame.columns),
    ]:
        assert other.weights == wanted.weights
    assert list(frame.columns) == NAMES

    whole.to_csv(tmp_path / "rows.csv", index=False)
    with pytest.warns(match="`groups` cannot apply"):
        weightsmith.fit(tmp_path / "rows.csv", groups=games)
