"""The entry point of `python -m pure_lr`, and of a zipapp."""

import sys

from . import cli


def main() -> None:
    """Run the command line and exit with its status, which a zipapp would discard."""
    sys.exit(cli.main())


if __name__ == "__main__":
    main()
