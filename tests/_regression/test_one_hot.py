"""One-hot encoding. An unseen level is never predicted as the reference level."""

import pytest
from pytest import approx

import pure_lr as lr


def test_one_hot_omits_reference_level():
    cities = ["a", "b", "a", "b", "a"]
    table = {"area": [50, 60, 70, 80, 90], **lr.one_hot("city", cities, cities)}
    model = lr.normal_equation(table, [100, 150, 139, 192, 181])
    assert str(model) == "h(x) = -2.8 + 2.04*area + 31*(city is b)"
    new = {"area": [100], **lr.one_hot("city", ["b"], levels=set(cities))}
    assert model.predict(new) == approx([232.2])


def test_one_hot_sorts_numeric_levels():
    columns = lr.one_hot("n", [10, 4, 6], [10, 6, 4])
    assert list(columns.items()) == [("(n is 6)", [0, 0, 1]), ("(n is 10)", [1, 0, 0])]


def test_one_hot_rejects_unknown_level():
    with pytest.raises(TypeError, match="levels"):
        lr.one_hot("c", list("bcd"))
    with pytest.raises(lr.RegressionError, match="^c row 2 is 'd'"):
        lr.one_hot("c", list("bcd"), list("bbcc"))


def test_one_hot_gives_same_columns_for_each_chunk():
    fit = lr.RunningFit()
    for chunk, y in (("ab", [1, 2]), ("bc", [2, 5])):
        fit.add(lr.one_hot("c", list(chunk), list("abc")), y)
    assert fit.model().theta == [1, 1, 4]


def encode_cities(cities):
    return {"area": range(len(cities)), **lr.one_hot("city", cities, cities)}


@pytest.mark.parametrize("new_cities", ["abcd", "0abc"])
def test_unseen_level_raises(new_cities):
    training = encode_cities(list("abcabc"))
    y = [1, 5, 9, 2, 7, 9]
    model = lr.normal_equation(training, y)
    fit = lr.RunningFit()
    fit.add(training, y)
    new = encode_cities(list(new_cities))
    for call in (
        lambda: model.predict(new),
        lambda: lr.Model.from_dict(model.to_dict()).predict(new),
        lambda: lr.summarize(model, new, y[:4]),
        lambda: fit.add(new, y[:4]),
    ):
        with pytest.raises(lr.ShapeError, match=r"^X .*\(city is [ad]\).* one_hot"):
            call()


@pytest.mark.parametrize("extra", ["(town is d)", "city is d", "(city is d", "(city)"])
def test_predict_ignores_columns_of_other_categories(extra):
    table = encode_cities(list("abcabc"))
    model = lr.normal_equation(table, [1, 5, 9, 2, 7, 9])
    assert model.predict({**table, extra: [1] * 6}) == model.predict(table)


def test_predict_accepts_indicator_that_names_dropped():
    table = encode_cities(list("abcabc"))
    model = lr.normal_equation(table, [1, 5, 1] * 2, names=["(city is b)"])
    for each in (model, lr.Model.from_dict(model.to_dict())):
        assert each.predict(table) == [1, 5, 1] * 2
        with pytest.raises(lr.ShapeError, match="city is d"):
            each.predict(encode_cities(list("abcd")))


@pytest.mark.extras
def test_one_hot_keeps_series_index():
    import pandas

    frame = pandas.DataFrame({"area": [70, 50, 90, 60], "city": list("abba")})
    frame["price"] = 2 * frame.area + 30 * (frame.city == "b")
    by_area = frame.sort_values("area")
    indicators = lr.one_hot("city", frame.city, frame.city)
    assert indicators == {"(city is b)": [0, 1, 1, 0]}
    table = {"area": frame.area, **indicators}
    assert lr.normal_equation(table, frame.price).theta == [0, 2, 30]
    for X in ({"area": by_area.area, **indicators}, indicators, *indicators.values()):
        with pytest.raises(lr.ShapeError, match="is labelled"):
            lr.normal_equation(X, by_area.price)
