"""Parse the command-line arguments, and convert them to typed options."""

from __future__ import annotations

from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from typing import NoReturn

from .. import __version__
from .errors import InputError, OptionHint
from .options import (
    ApplyOptions,
    DatasetOptions,
    DescentOptions,
    FitOptions,
    Scaling,
    format_option,
)
from .reader.options import ReaderOptions

EXIT_USAGE = 2
MAX_LINE_COUNT = 10**9
SCALINGS: dict[str, Scaling] = {
    "standard": "standard",
    "range": "range",
    "max": "max",
    "none": None,
}
DELIMITER_ALIASES = {"tab": "\t", "\\t": "\t", "space": " "}


class OneLineErrorParser(ArgumentParser):
    """An `ArgumentParser` that does not print the usage with an error."""

    def error(self, message: str) -> NoReturn:
        self.exit(EXIT_USAGE, f"pure-lr: {message} (see {self.prog} --help)\n")


def build_parser() -> ArgumentParser:
    """Return the parser of all the commands."""
    description = "Linear regression. With no command, it runs an example."
    parser = OneLineErrorParser(prog="pure-lr", description=description)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command")
    fit = commands.add_parser("fit", help="fit a table and print the equation")
    predict = commands.add_parser("predict", help="print a prediction for each row")
    score = commands.add_parser("score", help="print R^2 and the RMSE on a test set")
    # Only for --help: the checker parses its own arguments.
    commands.add_parser("check", help="check your own solution to the exercises")

    for command in (predict, score):
        command.add_argument("model", metavar="MODEL.json", help="from fit --save")
    for command in (fit, predict, score):
        add = command.add_argument
        add("file", metavar="FILE", help="a text table, or - for standard input")
        add("--features", metavar="A,B", help="columns, by name or number from 1")
    for command in (fit, score):
        add = command.add_argument
        add("--target", metavar="COLUMN", help="the column to predict")
        add("--drop-missing", action="store_true", help="skip rows that lack a value")
        add("--json", action="store_true", help="print one JSON object")

    _add_model_arguments(fit)
    _add_descent_arguments(fit)
    for command in (fit, predict, score):
        _add_reader_arguments(command)
    return parser


def _add_model_arguments(fit: ArgumentParser) -> None:
    add = fit.add_argument
    add(
        "--without",
        action="append",
        default=[],
        metavar="A,B",
        help="columns to exclude from the features",
    )
    add(
        "--categories",
        action="append",
        default=[],
        metavar="A,B",
        help="columns of codes, to fit as categories",
    )
    add("--solver", choices=["normal", "descent", "both"], help="default: normal")
    add(
        "--powers",
        type=parse_floats,
        default=[1],
        metavar="1,2",
        help="of each feature",
    )
    add("--ridge", type=float, default=0.0, metavar="LAMBDA", help="on the slopes")
    add("--no-intercept", action="store_true", help="fit through the origin")
    add("--plot", type=parse_path, metavar="DIR", help="write SVG pictures into DIR")
    add("--save", type=parse_path, metavar="MODEL.json", help="for predict and score")


def _add_descent_arguments(fit: ArgumentParser) -> None:
    title = "gradient descent (any of these makes it the default solver)"
    add = fit.add_argument_group(title).add_argument
    add("--learning-rate", type=float, metavar="ALPHA", help="default: a stable one")
    add("--steps", type=int, metavar="K", help="default: until it converges")
    add("--scaling", choices=SCALINGS, help="default: standard")
    add("--momentum", action=BooleanOptionalAction, help="default: if it is slow")
    add("--start", type=parse_floats, metavar="0,0", help="the initial theta")


def _add_reader_arguments(command: ArgumentParser) -> None:
    title = "reading the file, where it is ambiguous"
    add = command.add_argument_group(title).add_argument
    add("--encoding", default="utf-8", help="default: utf-8")
    add("--delimiter", type=parse_delimiter, help="one character, tab or space")
    add("--decimal", choices=[".", ","], metavar="SEPARATOR", help='. or ","')
    add("--header", action=BooleanOptionalAction, help="is the first row names?")
    add("--skip", type=parse_count, metavar="N", help="ignore the first N lines")
    add("--until", type=parse_count, metavar="N", help="ignore the lines after line N")
    add("--missing", action="append", default=[], metavar="MARK", help="means no value")
    add("--totals", choices=["drop", "keep"], help="for rows that summarize others")
    add("--remarks", choices=["drop", "keep"], help="for text and # among the rows")


def parse_floats(text: str) -> list[float]:
    """Parse a list such as 1,2,0.5."""
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a list such as 1,2") from None


def parse_count(text: str) -> int:
    """Parse a number of lines."""
    if not text.isdecimal() or float(text) >= MAX_LINE_COUNT:
        raise ArgumentTypeError(f"{text!r} is not a number of lines")
    return int(text)


def parse_path(text: str) -> str:
    """Reject an empty path, as from an unset variable, which would write nothing."""
    if not text:
        raise ArgumentTypeError("the path is empty")
    return text


def parse_delimiter(text: str) -> str:
    """Parse one character, or its name."""
    delimiter = DELIMITER_ALIASES.get(text, text)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise ArgumentTypeError(f"{text!r} is not one character, tab or space")
    return delimiter


def make_dataset_options(args: Namespace) -> DatasetOptions:
    """Return the options that fit, predict and score share."""
    reader_options = ReaderOptions(
        encoding=args.encoding,
        delimiter=args.delimiter,
        decimal=args.decimal,
        header=args.header,
        skip=args.skip or 0,
        until=args.until,
        missing_values=frozenset(args.missing),
        remarks=args.remarks,
    )
    drop_missing = args.command != "predict" and args.drop_missing
    return DatasetOptions(args.file, reader_options, drop_missing, args.totals)


def make_fit_options(args: Namespace) -> FitOptions:
    """Return the options of fit."""
    descent_options = DescentOptions(
        learning_rate=args.learning_rate,
        steps=args.steps,
        scaling=SCALINGS[args.scaling or "standard"],
        momentum=args.momentum,
        start=args.start,
    )
    return FitOptions(
        target=args.target,
        features=args.features,
        without=args.without,
        categories=args.categories,
        powers=args.powers,
        ridge=args.ridge,
        intercept=not args.no_intercept,
        solver=_select_solver(args),
        descent=descent_options,
        plot_directory=args.plot,
        model_path=args.save,
        json=args.json,
    )


def make_apply_options(args: Namespace) -> ApplyOptions:
    """Return the options of predict or score."""
    options = ApplyOptions(args.model, args.features, args.command == "score")
    if options.is_scoring:
        return options._replace(target=args.target, json=args.json)
    return options


def _select_solver(args: Namespace) -> str:
    given = [name for name in DescentOptions._fields if getattr(args, name) is not None]
    if args.solver == "normal" and given:
        raise InputError(
            f"{format_option(given[0])} is for gradient descent",
            OptionHint("--solver descent"),
            OptionHint("--solver both"),
        )
    if args.solver:
        return str(args.solver)
    if given:
        return "descent"
    return "normal"


def filter_hints(hints: list[str | OptionHint], args: Namespace) -> list[str]:
    """Return the hints, less options that the command lacks or that are in `args`."""
    texts = []
    for hint in hints:
        if isinstance(hint, str):
            texts.append(hint)
        elif all(_get_destination(each) in args for each in hint.arguments):
            remaining = [each for each in hint.arguments if not _is_given(each, args)]
            if remaining:
                texts.append(str(OptionHint(*remaining, purpose=hint.purpose)))
    return texts


def _split_argument(argument: str) -> tuple[str, str]:
    """Return the option and the value, or "", of --remarks drop or --missing=-99."""
    option, _, value = argument.replace("=", " ").partition(" ")
    return option, value.strip('"')


def _get_destination(argument: str) -> str:
    """Return the attribute of the `Namespace` that `argument` sets."""
    option, _ = _split_argument(argument)
    return option.removeprefix("--").removeprefix("no-").replace("-", "_")


def _is_given(argument: str, args: Namespace) -> bool:
    """Return True if `args` has `argument`. With no value, or N, any value counts."""
    option, value = _split_argument(argument)
    actual = getattr(args, _get_destination(argument))
    if isinstance(actual, list):
        return value in actual
    if isinstance(actual, bool):
        return actual != option.startswith("--no-")
    if value in ("", "N"):
        return actual is not None
    return str(actual) == DELIMITER_ALIASES.get(value, value)
