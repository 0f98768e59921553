"""The failures that users are meant to see."""

import logging
import traceback


class FanbenError(Exception):
    """A failure whose message, in Chinese, tells the user the cause and what to do."""


def explain(error: BaseException) -> str:
    """The message for the user. A fault of ours is logged without its text, which may quote a document."""
    if isinstance(error, FanbenError):
        return str(error)
    logging.getLogger(__name__).error("%s", code_trace(error))
    return f"程序出现意外错误（{type(error).__name__}），已记入日志。已保存的内容不受影响。"


def code_trace(error: BaseException) -> str:
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
