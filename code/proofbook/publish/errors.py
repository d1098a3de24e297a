"""The one error that stops a build for a reason the user can mend."""


class BuildError(Exception):
    """Its message is all that the command line prints."""
