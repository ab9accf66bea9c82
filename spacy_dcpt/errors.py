"""The errors that users are meant to read."""


class DcptError(ValueError):
    """Something the caller can fix. The message names the value, the cause and the fix."""


class InputError(DcptError):
    """A file, or a record in one, cannot be read."""

    def __init__(self, source: object, line: int | None, cause: str) -> None:
        super().__init__(str(source), line, cause)
        self.source, self.line, self.cause = str(source), line, cause

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


class ParseError(DcptError):
    """A Doc lacks the syntax that the model reads, or has it in another label scheme."""


class ModelError(DcptError):
    """A stored model is damaged, or was written by a newer release."""


class AnnotationError(DcptError):
    """Frames stored on a Doc cannot be read."""
