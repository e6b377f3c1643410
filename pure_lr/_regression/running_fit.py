"""Online least squares, by updating and downdating an exact Gram matrix.

Exact sums add and subtract without rounding. So the fit does not drift, and does not
depend on the order of the rows or on their partition. For the same problem in floats,
see Golub and Van Loan, Matrix Computations, section 6.5.
"""

from .._utils.conversion import is_collection
from .._utils.runtime import collect_garbage
from .._utils.typing import (
    Any,
    DataLike,
    JsonDict,
    Names,
    Powers,
    SupportsFloat,
    Vector,
)
from .._utils.validation import validate_ridge
from ..errors import RegressionError, ShapeError
from .design import DesignMatrix
from .factorization import CholeskyFactor, check_term_count, factorize_gram_matrix
from .features import (
    validate_new_features,
    validate_training_features,
)
from .gram import GramMatrix, compute_gram_matrix
from .model import Model
from .normal_equation import check_row_count, solve_normal_equation
from .rank import is_valid_gram_matrix
from .running_state import RunningOptions, RunningState
from .summary import Summary, build_summary
from .terms import LINEAR_POWERS, Terms, build_terms


class RunningFit:
    """The normal equation, for rows that are added and removed over time.

    With a `window`, the fit holds only that many of the latest rows. Each update builds
    a new state and commits it in one assignment, so an exception changes nothing.

    >>> fit = RunningFit(window=2)
    >>> fit.add([0, 1, 2], [9, 5, 7])
    >>> print(fit.model())
    h(x) = 3 + 2*x1
    """

    __module__ = "pure_lr"  # the public path, which pickle records

    def __init__(
        self,
        *,
        powers: Powers = LINEAR_POWERS,
        intercept: bool = True,
        names: Names = None,
        window: "int | None" = None,
    ) -> None:
        self._options = RunningOptions(powers, intercept, names, window)
        # There is no state until the first row gives the number of features.
        self._state: RunningState | None = None

    @property
    def m(self) -> int:
        """The number of rows in the fit."""
        return 0 if self._state is None else self._state.gram.row_count

    def add(self, X: "DataLike | SupportsFloat", y: "DataLike | SupportsFloat") -> None:
        """Add rows. If y is a single number, X is one example."""
        design, targets = self._validate_rows(X, y)
        window_size = self._options.window_size
        if window_size is None:
            gram = compute_gram_matrix(design, targets)
            if self._state is not None:
                gram = self._state.gram + gram
            self._state = RunningState(design.terms, gram)
        else:
            from .window import slide_window  # see loader.py

            self._state = slide_window(self._state, window_size, design, targets)

    def remove(
        self, X: "DataLike | SupportsFloat", y: "DataLike | SupportsFloat"
    ) -> None:
        """Remove rows, given with the same values and types as they were added."""
        if self._options.window_size is not None:
            raise RegressionError("a window cannot remove rows: it evicts the oldest")
        design, targets = self._validate_rows(X, y)
        if self._state is None or design.row_count > self.m:
            raise RegressionError(
                f"cannot remove {design.row_count} row(s): the fit has {self.m}"
            )
        gram = self._state.gram - compute_gram_matrix(design, targets)
        if not is_valid_gram_matrix(gram):
            raise RegressionError(
                "these rows were not all added. "
                + "Remove each as it was added, ints as ints and floats as floats"
            )
        self._state = RunningState(design.terms, gram)

    def model(self, ridge: float = 0) -> Model:
        """Return what `normal_equation` returns for the rows in the fit."""
        model, _, _ = self._solve(ridge)
        return model

    def summary(self, ridge: float = 0) -> Summary:
        """Return what `summarize` returns for that model and those rows."""
        return build_summary(*self._solve(ridge))

    def __add__(self, other: "RunningFit") -> "RunningFit":
        if not isinstance(other, RunningFit):
            return NotImplemented
        if self._options.window_size or other._options.window_size:
            raise RegressionError(
                "a window cannot be added to another fit, since the order of their "
                + "rows is unknown. Pass the rows to add()"
            )
        if self._state is None and other._state is not None:
            return other + self
        self._check_same_terms(other)
        total = RunningFit()
        total._options = self._options
        total._state = self._state
        if self._state is not None and other._state is not None:
            # Keep the columns' own labels, whichever fit has seen them.
            terms = (self._state if self._state.terms.aliases else other._state).terms
            total._state = RunningState(terms, self._state.gram + other._state.gram)
        return total

    # The serialization modules are imported on first use. See loader.py.

    def to_dict(self) -> JsonDict:
        """Return the fit as JSON-serializable values."""
        collect_garbage()
        from .._serialization.running_format import serialize_fit

        return serialize_fit(self._options, self._state)

    @staticmethod
    def from_dict(saved: JsonDict) -> "RunningFit":
        """Return the fit that `to_dict` saved, in this release or an earlier one."""
        collect_garbage()
        from .._serialization.running_format import deserialize_fit

        fit = RunningFit()
        fit._options, fit._state = deserialize_fit(saved)
        return fit

    def __getstate__(self) -> "tuple[JsonDict, dict[str, Any]]":
        """Return the versioned state, and the attributes that it does not hold."""
        attributes = dict(vars(self))
        del attributes["_options"], attributes["_state"]
        return self.to_dict(), attributes

    def __setstate__(self, state: Any) -> None:
        from .._serialization.legacy_pickles import migrate_fit_state
        from .._serialization.running_format import deserialize_fit

        saved, attributes = migrate_fit_state(state)
        self._options, self._state = deserialize_fit(saved, is_trusted=True)
        vars(self).update(attributes)

    def __repr__(self) -> str:
        return f"<RunningFit of {self.m} row(s)>"

    def _validate_rows(self, X: Any, y: Any) -> "tuple[DesignMatrix, Vector]":
        if not is_collection(y):
            X = _wrap_example(X)
            y = [y]
        if self._state is None:
            options = self._options
            features, terms = validate_training_features(
                X, options.powers, options.intercept, options.names
            )
            check_term_count(terms)
        else:
            terms = self._state.terms
            features = validate_new_features(X, terms)
            if features.column_labels and not terms.names and not terms.aliases:
                from .column_names import get_column_names  # see loader.py

                # These are the first labelled rows. Later ones must match them.
                aliases = get_column_names(features)
                terms = Terms(terms.powers, terms.intercept, None, aliases)
        design = DesignMatrix(features, terms)
        return design, design.validate_targets(y)

    def _solve(self, ridge: float) -> "tuple[Model, GramMatrix, CholeskyFactor]":
        ridge = validate_ridge(ridge)
        if self._state is None or self.m == 0:
            raise ShapeError("the fit", "is empty; it needs at least one row")
        terms = self._state.terms
        gram = self._state.gram
        check_row_count(gram.row_count, terms, ridge)
        factor = factorize_gram_matrix(gram, terms, ridge)
        return solve_normal_equation(gram, factor, terms, ridge), gram, factor

    def _check_same_terms(self, other: "RunningFit") -> None:
        """Raise if the terms differ. If only one fit is empty, it must be `other`."""
        left: Terms | RunningOptions = self._options
        right: Terms | RunningOptions = other._options
        fields = ["names", "powers", "intercept"]
        if self._state is not None:
            left = self._state.terms
            if other._state is not None:
                right = other._state.terms
            else:
                right = _apply_options(other._options, left)
            if left.aliases and getattr(right, "aliases", None):
                fields.append("aliases")  # equal names may stand for different columns
        for field in fields:
            a = getattr(left, field)
            b = getattr(right, field)
            if a != b:
                raise ShapeError(
                    f"the two fits have different terms: {field}={a!r:.60} differs "
                    + f"from {field}={b!r:.60}. Their features, names, powers and "
                    + "intercept must agree"
                )


def _apply_options(options: RunningOptions, terms: Terms) -> "Terms | RunningOptions":
    """Return the terms that an empty fit would have for the features of `terms`.

    If its options do not suit those features, return the options, which then differ.
    """
    names = options.names or terms.names
    try:
        return build_terms(
            terms.feature_count, options.powers, options.intercept, names, terms.aliases
        )
    except ValueError:
        return options


def _wrap_example(x: Any) -> Any:
    """Return a single example as an X of one row."""
    if isinstance(x, dict):
        columns = type(x)()  # the same type, so that an OrderedDict keeps its order
        for name in x:
            columns[name] = [x[name]]
        return columns
    return [x]
