"""Failures, each with a stable code and a one-line message that says what to do."""

import re
from typing import Any

MAX_CAUSE_LENGTH = 200
# An address may hold a password, a token or a visitor's claim.
_ADDRESS = re.compile(r"\w+://\S+|(?<=url: )\S+")


class CrosscheckError(Exception):
    """Any failure that Crosscheck can explain. Programs branch on `code`; people read `str(error)`.

    One that is raised `from` another names it, since the advice is a guess and the cause is not.
    """

    code = "failed"
    retryable = False
    _sent_cause = ""

    def __str__(self) -> str:
        cause = self._sent_cause or self._cause()
        return f"{super().__str__()} Cause: {cause}" if cause else super().__str__()

    def __reduce__(self) -> tuple[Any, ...]:
        """`__cause__` does not travel to another process, so its words do."""
        return type(self), self.args, vars(self) | {"_sent_cause": self._sent_cause or self._cause()}

    def _cause(self) -> str:
        root: BaseException = self
        # requests hands on urllib3's errors as an argument.
        while inner := root.__cause__ or next((a for a in root.args if isinstance(a, BaseException)), None):
            if type(inner).__name__.endswith("RemoteTraceback"):  # a process pool's own wrapping
                break
            root = inner
        if root is self or isinstance(root, CrosscheckError):
            return ""
        # Later lines quote the input, as pydantic's and SQLAlchemy's do.
        words = str(root).strip().partition("\n")[0][:MAX_CAUSE_LENGTH]
        if words and (getattr(root, "strerror", None) or words) in super().__str__():
            return ""
        return f"{type(root).__name__}: {_ADDRESS.sub('…', words)}".removesuffix(": ")


class InputError(CrosscheckError):
    """A claim, a row or a file that cannot be used as it is."""

    def __init__(self, message: str, code: str = "bad_input") -> None:
        super().__init__(message)
        self.code = code


class SettingsError(CrosscheckError):
    code = "bad_settings"


class ModelsError(CrosscheckError):
    code = "models_unusable"


class LocalIndexError(CrosscheckError):
    code = "index_unusable"


class UnknownTitleError(CrosscheckError):
    code = "unknown_title"


class WikiError(CrosscheckError):
    """The wiki refused a request, and would refuse it again."""

    code = "wiki_error"


class WikiUnavailableError(WikiError):
    """The wiki is down, lagged or throttling us."""

    code = "wiki_unavailable"
    retryable = True
