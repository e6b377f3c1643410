"""The error for a rank-deficient design matrix, which names the dependent terms."""

from ..errors import SingularMatrixError
from .factorization import CholeskyFactor
from .gram import GramMatrix, get_design_indices
from .rank import bound_squared_rounding_error, is_polynomial_term
from .terms import Terms, format_power

MAX_LISTED_TERMS = 5


def make_row_count_error(
    row_count: int, terms: Terms, ridge: float
) -> SingularMatrixError:
    """Return the error for m < p. One of the first m + 1 columns is then dependent."""
    k = row_count - 1 if terms.intercept else row_count
    problem = "or an earlier one is a linear function of others"
    return _make_error(terms, k, problem + _describe_row_shortage(terms), ridge)


def make_dependency_error(
    gram: GramMatrix, factor: CholeskyFactor, terms: Terms, ridge: float
) -> SingularMatrixError:
    """Return the error for a factor that has dependent columns."""
    design_indices = get_design_indices(terms)
    dependent_terms = [design_indices[j] - 1 for j in factor.dependent]
    k = dependent_terms[0]
    problem = _describe_dependency(gram, factor, terms, k)
    if len(dependent_terms) > 1:
        problem += f" (also redundant: {_format_terms(terms, dependent_terms[1:])})"

    feature, _ = terms.pairs[k]
    if gram.row_count < terms.coefficient_count:
        problem += _describe_row_shortage(terms)
    elif len(terms.powers[feature]) > 1:
        problem += ". Fewer powers may help, or first subtracting an offset"
        problem += " from the column"
    return _make_error(terms, k, problem, ridge)


def _describe_dependency(
    gram: GramMatrix, factor: CholeskyFactor, terms: Terms, k: int
) -> str:
    """Describe what term k, the first dependent one, is a linear function of."""
    moments = [gram.get_moments(i + 1) for i in range(k + 1)]
    sums_of_squares = [x.compute_total_sum_of_squares(terms.intercept) for x in moments]
    is_polynomial = is_polynomial_term(terms, k)
    error = bound_squared_rounding_error(moments[k], terms.intercept, is_polynomial, 0)
    if not sums_of_squares[k] > error:
        if terms.intercept:
            return "is constant, to rounding, and the intercept is added already"
        return "is all zeros"

    # Regress it on the earlier terms. Those in the dependency contribute about its own
    # sum of squares, and the others about the error. The geometric mean separates them.
    slopes = terms.drop_intercept(factor.regress_column(factor.dependent[0]))
    regressors = []
    for i, slope in enumerate(slopes):
        contribution = slope * slope * sums_of_squares[i]
        if contribution * contribution > error * sums_of_squares[k]:
            regressors.append(i)
    text = _format_terms(terms, regressors) or "earlier ones"
    return "is, to rounding, a linear function of " + text


def _describe_row_shortage(terms: Terms) -> str:
    return f". There are too few rows for {terms.coefficient_count} coefficients"


def _format_terms(terms: Terms, indices: "list[int]") -> str:
    """Return each term by the name of its column, or else by the column's index."""
    texts = []
    for k in indices[:MAX_LISTED_TERMS]:
        j, power = terms.pairs[k]
        text = f"column {terms.names[j]!r}" if terms.names else f"column {j}"
        if power != 1:
            text += " to the power " + format_power(power)
        texts.append(text)
    if len(indices) > MAX_LISTED_TERMS:
        texts.append("...")
    return ", ".join(texts)


def _make_error(
    terms: Terms, k: int, problem: str, ridge: float
) -> SingularMatrixError:
    subject = "X'X has no inverse: " + _format_terms(terms, [k])
    hint = f". Delete the redundant features, or regularise with ridge > {ridge:g}"
    feature, _ = terms.pairs[k]
    return SingularMatrixError(subject, problem, hint, column=feature)
