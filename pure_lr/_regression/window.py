"""A sliding window, stored as a persistent queue.

The queue is a list of chunks of about √size rows, and is never modified. A new queue
shares all but its end chunks with the old one, so sliding by one row takes O(√size).
"""

from .._linalg.bigfloat import isqrt
from .._utils.frames import Frame, transpose_columns
from .._utils.runtime import collect_garbage
from .._utils.typing import Matrix, Vector
from .design import DesignMatrix
from .gram import GramMatrix, compute_gram_matrix
from .running_state import RunningState
from .terms import Terms


def slide_window(
    state: "RunningState | None", size: int, design: DesignMatrix, y: Vector
) -> RunningState:
    """Return the state after these rows have entered a window of `size` rows."""
    collect_garbage()  # the new rows are long-lived
    terms = design.terms
    start = max(design.row_count - size, 0)
    rows = transpose_columns(design.features.get_columns(start) + [y[start:]])
    gram = compute_window_gram(terms, rows, design.features.precision_bits)
    chunks: list[Matrix] = []
    if state is not None and state.window is not None:
        gram = state.gram + gram
        chunks = state.window
    if gram.row_count > size:
        evicted_rows, chunks = _dequeue_rows(chunks, gram.row_count - size)
        gram = gram - compute_window_gram(terms, evicted_rows)
    return RunningState(terms, gram, enqueue_rows(chunks, rows, size))


def compute_window_gram(
    terms: Terms, rows: Matrix, precision_bits: "list[int] | None" = None
) -> GramMatrix:
    """Return the Gram matrix of rows that each hold the features and then y."""
    features = Frame([row[:-1] for row in rows], is_row_major=True)
    features.precision_bits = precision_bits or features.precision_bits
    return compute_gram_matrix(DesignMatrix(features, terms), [row[-1] for row in rows])


def enqueue_rows(chunks: "list[Matrix]", rows: Matrix, size: int) -> "list[Matrix]":
    """Return the queue with the rows added at its end."""
    tail = chunks[-1] + rows if chunks else rows
    chunk_size = isqrt(size)
    starts = range(0, len(tail), chunk_size)
    return chunks[:-1] + [tail[start : start + chunk_size] for start in starts]


def _dequeue_rows(
    chunks: "list[Matrix]", row_count: int
) -> "tuple[Matrix, list[Matrix]]":
    """Return the first `row_count` rows, and the queue without them."""
    head: Matrix = []
    chunk_count = 0
    while len(head) < row_count:
        head += chunks[chunk_count]
        chunk_count += 1
    remainder = [head[row_count:]] if len(head) > row_count else []
    return head[:row_count], remainder + chunks[chunk_count:]
