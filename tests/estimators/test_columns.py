"""On columns as pandas really holds them, an estimate is right or is refused."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from proofbook.estimators import (
    DataError,
    adjusted_mean,
    auc,
    linear_predictor,
    roc_curve,
    standard_errors,
)

T, Y, BIG = [1, 1, 1, 0], [1, 3, 10, 0], 2**62
DATES = pd.to_datetime(["2020-01-01", "2020-01-01", "2020-01-02", "2020-01-02"])
TWO_STRATA = [
    ["None", "None", "nan", "nan"],
    [1, 1, "1", "1"],
    pd.Series([1, 1.0, "a", "a"]),
    pd.Series(list("aabb"), dtype="string"),
    np.array(list("aabb"), dtype=np.dtypes.StringDType()),
    pd.Categorical(list("aabb"), categories=list("cba")),
    pd.Series([True, True, False, False], dtype="boolean"),
    pd.Series([BIG, BIG, BIG + 1, BIG + 1], dtype="Int64"),
    pd.DataFrame({"id": [BIG, BIG, BIG + 1, BIG + 1], "dose": 0.5}),
    [[BIG, 0.5], [BIG, 0.5], [BIG + 1, 0.5], [BIG + 1, 0.5]],
    pd.Series(pd.cut([1, 2, 8, 9], 2)),
    DATES,
    pd.Series(DATES.tz_localize("UTC")),
    pd.Series(DATES.to_period("D")),
    pd.Series(DATES - DATES[0]),
]


@pytest.mark.parametrize("column", TWO_STRATA)
def test_strata_are_the_distinct_values(column):
    assert adjusted_mean(T, column, Y, 1) == (2 + 10) / 2


@pytest.mark.parametrize("column", [c for c in TWO_STRATA if np.ndim(c) == 1])
def test_any_value_can_name_a_treatment_or_a_class(column):
    last = list(column)[-1]
    assert adjusted_mean(column, [0] * 4, Y, last) == 5
    assert auc(column, [1, 3, 2, 4], positive=last) == 3 / 4


@pytest.mark.parametrize(
    "column",
    [
        ["a", "a", "b", np.nan],
        [1, 1, Decimal(2), Decimal("NaN")],
        pd.Series(["a", "a", "b", None]),
        pd.Series(["a", "a", "b", None], dtype="string"),
        pd.Series([1, 1, 2, None], dtype="Int64"),
        pd.Series([True, True, False, None], dtype="boolean"),
        pd.Categorical(["a", "a", "b", None]),
        np.array(["a", "a", "b", None], dtype=np.dtypes.StringDType(na_object=None)),
        DATES.where([True, True, True, False]),
        DATES.tz_localize("UTC").where([True, True, True, False]),
        pd.to_timedelta([1, 1, 2, None]),
        pd.DataFrame({"flag": True, "x": [1, 2, 3, np.inf]}),
    ],
)
def test_a_missing_value_is_refused_wherever_it_stands(column):
    for call in (lambda: adjusted_mean(T, column, Y, 1), lambda: linear_predictor(column, Y)):
        with pytest.raises(DataError, match="in row 3"):
            call()


@pytest.mark.parametrize("dtype", ["int8", "Int64", "UInt8", "Float32", "float16", object])
def test_numbers_of_any_type_give_the_same_fit(dtype):
    x = pd.DataFrame({"a": [0, 120, 7, 50, 3], "b": [True, False, False, True, True]})
    y = pd.Series([1, 4, 2, 8, 3])
    expected = np.linalg.lstsq(np.column_stack([np.ones(5), x.astype(float)]), y)[0]
    typed = x.astype({"a": dtype, "b": "boolean"})
    assert linear_predictor(typed, y.astype(dtype)) == pytest.approx(expected)
    assert auc(typed.b, typed.a) == 1 / 6


@pytest.mark.parametrize(
    ("start", "dtype"), [(BIG, "int64"), (-BIG, "Int64"), (2**63, "uint64"), (10**30, object)]
)
def test_big_integers_keep_their_order_and_differences(start, dtype):
    big = pd.Series([start + 100 * k for k in range(4)], dtype=dtype)
    assert auc([0, 1, 0, 1], big) == auc([0, 1, 0, 1], list(big)) == 3 / 4
    curve = roc_curve([0, 1, 0, 1], big)
    assert [np.mean([int(s) > c for s in big[1::2]]) for c in curve.thresholds] == list(curve.tpr)
    assert linear_predictor(big, [0, 1, 2, 3])[1] == pytest.approx(1 / 100)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_squares_do_not_overflow(unit):
    x, y = np.array([1, 2, 4, 7]), np.array([1, 0, 3, 5])
    for estimator in (linear_predictor, standard_errors):
        assert estimator(x * unit, y * unit) / [unit, 1] == pytest.approx(estimator(x, y))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: auc(pd.Series(T), pd.Series(Y).sort_values()), "different indexes"),
        (lambda: auc(pd.Series(T), Y, weights=pd.Series(Y)[::-1]), "different indexes"),
        (lambda: linear_predictor(pd.DataFrame(T), pd.Series(Y)[::-1]), "different indexes"),
        (lambda: auc(T, pd.Series(["1", "2", "10", "3"])), "real numbers, not str"),
        (lambda: auc(T, pd.Categorical(T, [1, 0], ordered=True)), "orders its categories"),
        (lambda: linear_predictor(DATES, Y), "real numbers"),
        (lambda: linear_predictor(DATES - DATES[0], Y), "real numbers"),
        (lambda: linear_predictor([1j, 2, 3, 4], Y), "real numbers"),
        (lambda: linear_predictor([10**400, 2, 3, 4], Y), "too large"),
        (lambda: linear_predictor(pd.DataFrame({"g": pd.Categorical(Y)}), Y), "'g'.* categorical"),
        (lambda: linear_predictor(pd.get_dummies(list("aabb")), Y), r"\['a', 'b'\].* collinear"),
        (lambda: linear_predictor([[1, 2], [3]], [1, 2]), "differ in length"),
        (lambda: linear_predictor(np.full(10**6, 0.1), np.arange(10**6)), "constant"),
        (lambda: adjusted_mean(T, pd.Series([[1], [1], [2], [2]]), Y, 1), "plain value"),
        (lambda: adjusted_mean(T, T, Y, pd.NA), "one value"),
        (lambda: adjusted_mean(T, T, Y, "1"), "No case"),
    ],
)
def test_other_faults_are_named(call, cause):
    with pytest.raises(DataError, match=cause):
        call()


def test_a_large_treatment_is_compared_exactly():
    assert adjusted_mean(np.add(T, BIG), [0] * 4, Y, float(BIG)) == 0


def test_a_missing_value_inside_a_row_is_refused():
    rows = pd.MultiIndex.from_arrays([[0] * 4, [np.nan, 1, 1, 1]])
    with pytest.raises(DataError, match="missing"):
        adjusted_mean(T, rows, Y, 1)


def test_a_mean_of_huge_outcomes_does_not_overflow():
    assert adjusted_mean(T, [0] * 4, [1e308] * 4, 1) == pytest.approx(1e308)


def test_columns_that_differ_by_single_precision_are_collinear():
    heat, other = np.random.default_rng(0).normal(size=(2, 200))
    with pytest.raises(DataError, match="collinear"):
        linear_predictor(np.float32([1000 + heat, 1832 + 1.8 * heat]).T, other)
    slopes = linear_predictor(np.float32([1000 + heat, 1832 + other]).T, heat - other)[1:]
    assert slopes == pytest.approx([1, -1], abs=1e-3)


@pytest.mark.parametrize("estimator", [linear_predictor, standard_errors])
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([-1.5e308, 0, 1.5e308], [1, 2, 4], "features has a range too wide"),
        ([1, 2, 4], [-(10**308), 0, 10**308], "outcome has a range too wide"),
        ([1e-170, 2e-170, 3e-170], [1e170, 2e170, 4e170], "answer is too large"),
    ],
)
def test_what_a_float_cannot_hold_is_refused(estimator, x, y, cause):
    with pytest.raises(DataError, match=cause):
        estimator(x, y)


@pytest.mark.parametrize("far", [-1e17, -(10**17)])
def test_an_outlier_of_no_weight_does_not_round_the_others_away(far):
    found = linear_predictor([far, 0, 1, 2], [0, 1, 3, 5], weights=[1e-60, 1, 1, 1])
    assert found == pytest.approx([1, 2])


def test_a_treatment_is_not_rounded_to_match_a_short_float():
    doses, rest = np.array([2048, 0.1, 0], np.float16), ([0, 0, 0], [1, 2, 3])
    assert [adjusted_mean(doses, *rest, t) for t in (2048, 0.1, doses[1], 0)] == [1, 2, 2, 3]
    for t in (2049, 2048.5, 0.10001, 1e-10, 1e9, 10**400):
        with pytest.raises(DataError, match="No case has treatment"):
            adjusted_mean(doses, *rest, t)


@pytest.mark.parametrize("exact", [Decimal, Fraction])
def test_exact_numbers_keep_their_digits(exact):
    outcome = [exact(10**17 + 3 * k) for k in range(4)]
    assert linear_predictor([0, 1, 2, 3], outcome)[1] == pytest.approx(3)
