"""The error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line: what is wrong, and the fix."""
