"""The base of every error that a user can cause and mend."""


class UserError(Exception):
    """A mistake whose message names the cause and the cure. It is shown without a traceback."""
