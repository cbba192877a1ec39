"""Errors whose message is meant for the people at the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def N_(message: str) -> str:
    """Mark a message for translation where the language is not yet known."""
    return message


@dataclass(frozen=True)
class Message:
    """The template and its values stay apart, so that the page can have it in the table's language.

    A value that is itself a Message is translated too.
    """

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def text(self, translate: Callable[[str], str] = str) -> str:
        template = translate(self.template) if self.template else ""
        values = {name: one.text(translate) if isinstance(one, Message) else one for name, one in self.values.items()}
        return template.format(**values) if values else template


def joined(*parts: Message | str | None, by: str = " ") -> Message:
    """Each part is translated by itself. A plain text stays as it is."""
    values = {f"part{place}": part for place, part in enumerate(parts) if part}
    return Message(by.join(f"{{{name}}}" for name in values), values)


class CompanionError(Exception):
    """One line that names a cause. `field` is the path of the value to blame, if there is one."""

    field = ""

    def __init__(self, words: Message | str, /, **values: object) -> None:
        self.message = words if isinstance(words, Message) else Message(words, values)
        super().__init__(self.message.text())


class BadInput(CompanionError):
    """A command, a setting or a file is malformed."""


class TooLarge(CompanionError):
    """What was sent is over its limit."""


class TooOften(CompanionError):
    """It may be sent again in a moment."""


class BadField(BadInput):
    """One value is wrong. The message is for whoever looks at that field; the error's own text adds its path."""

    def __init__(self, field: str, message: Message) -> None:
        super().__init__(message)
        self.field = field

    def __str__(self) -> str:
        return joined(self.field, self.message, by=": ").text()


class Invalid(ValueError):
    """What a type's own check raises, for validation to make a BadField of. `field` is within that type."""

    def __init__(self, template: str, /, *, field: str = "", **values: object) -> None:
        self.message, self.field = Message(template, values), field
        super().__init__(self.message.text())


class Refused(CompanionError):
    """A well-formed command is against the rules just now."""


class NameTaken(Refused):
    """Somebody or something else has that name."""

    field = "name"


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
