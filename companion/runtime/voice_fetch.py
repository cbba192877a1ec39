"""Fetches the natural voice in the background, for Set-up."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.errors import CompanionError, Message
from companion.languages import translations
from companion.sound.engines import models_for, piper_program
from companion.sound.fetch import OFFERED, fetch, licence
from companion.sound.places import Places


@dataclass(frozen=True)
class NaturalVoice:
    offered: bool
    installed: bool
    licence: str
    busy: bool
    step: str
    share: float | None
    failure: str


class VoiceFetch:
    def __init__(self, places: Callable[[], Places]) -> None:
        self._places = places
        self._stop, self._busy = threading.Event(), threading.Lock()
        self._step: tuple[Message, float | None] = (Message(""), None)
        self._failure: tuple[str, Message] | None = None

    def start(self, language: str) -> None:
        """A second tap joins the first."""
        if self._busy.acquire(blocking=False):
            self._failure, self._step = None, (Message(""), None)
            threading.Thread(target=self._fetch, args=(language,), name="fetch", daemon=True).start()

    def close(self) -> None:
        self._stop.set()
        if self._busy.acquire(timeout=0.3):
            self._busy.release()

    def view(self, language: str) -> NaturalVoice:
        translate, places = translations(language).gettext, self._places()
        model, (step, share), failure = min(models_for(language, places), default=None), self._step, self._failure
        shown = model or (places.voices / f"{OFFERED[language]}.onnx" if language in OFFERED else None)
        return NaturalVoice(
            offered=language in OFFERED,
            installed=bool(model and piper_program(places)),
            licence=licence(shown).text(translate) if shown else "",
            busy=self._busy.locked(),
            step=step.text(translate),
            share=share,
            failure=failure[1].text(translate) if failure and failure[0] == language else "",
        )

    def _fetch(self, language: str) -> None:
        def note(step: Message, share: float | None) -> None:
            self._step = step, share

        try:
            fetch(language, self._places(), note, self._stop.is_set)
        except CompanionError as error:
            self._failure = language, error.message
        finally:
            self._busy.release()
