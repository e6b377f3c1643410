"""Run the self-check under an audit hook that forbids files, imports and the like.

Usage: python -I -S -B locked_down.py DIRECTORY_OR_WHEEL
"""

import sys

FORBIDDEN = (
    "open",
    "import",
    "exec",
    "compile",
    "socket",
    "subprocess",
    "os",
    "ctypes",
)


def raise_if_forbidden(event, arguments):
    if event.split(".")[0] in FORBIDDEN:
        raise RuntimeError(f"the sandbox forbids {event}")


def is_forbidden(function):
    try:
        function()
    except RuntimeError:
        return True
    return False


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    from pure_lr import selfcheck

    assert (
        sys.flags.isolated
        and sys.flags.no_site
        and selfcheck.__file__.startswith(sys.argv[1])
    )
    sys.addaudithook(raise_if_forbidden)
    assert is_forbidden(lambda: open(__file__)) and is_forbidden(lambda: exec("pass"))
    selfcheck.main()
