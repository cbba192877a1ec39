"""Errors whose message is meant for the people at the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def N_(message: str) -> str:
    """Mark a message for translation where the language is not yet known."""
    return message


@dataclass(frozen=True)
class Message:
    """The template and its values stay apart, so that the page can have it in the table's language."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def text(self, translate: Callable[[str], str] = str) -> str:
        template = translate(self.template) if self.template else ""
        return template.format(**self.values) if self.values else template


class CompanionError(Exception):
    """One line that names a cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, values)
        super().__init__(self.message.text())


class BadInput(CompanionError):
    """A command, a setting or a file is malformed."""


class Refused(CompanionError):
    """A well-formed command is against the rules just now."""


class Overrulable(Refused):
    """A limit that the table may set aside, by giving the command again with `overrule`."""


class Overtaken(Refused):
    """The table has changed since the sender looked, so that the command would not do what was meant."""


class NotAllowed(CompanionError):
    """The command is somebody else's to give."""


class NotFound(CompanionError):
    """No such thing is stored."""


class StorageError(CompanionError):
    """The data folder cannot be used."""


class DamagedJournal(StorageError):
    """The disk works, and what it holds is wrong."""
