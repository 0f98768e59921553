"""The failures that users are meant to see."""


class FanbenError(Exception):
    """A failure whose message, in Chinese, tells the user the cause and what to do."""
