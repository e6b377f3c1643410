"""SVG plots of data, fits, residuals and gradient descent."""

from .contours import plot_contours
from .files import save_text
from .fits import plot_fit, plot_residuals
from .history import plot_history
from .svg import Picture

__all__ = [
    "Picture",
    "plot_contours",
    "plot_fit",
    "plot_history",
    "plot_residuals",
    "save_text",
]
