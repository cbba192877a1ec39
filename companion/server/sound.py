"""The routes of the speaking phone, and those of Set-up's sound."""

from typing import Annotated, Literal, get_args

import msgspec
from flask import Blueprint, Response

from companion.caller.delivery import Level
from companion.caller.racecourse import Effect
from companion.caller.wording import wording_for
from companion.devices.speaker import Speaker
from companion.errors import N_, NotFound
from companion.runtime.caller_loop import CallerLoop
from companion.runtime.voice_fetch import VoiceFetch
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.sound.library import Library
from companion.sound.playback import MAKING
from companion.sound.samples import Sound, to_wav
from companion.table.table import Table

MAX_PHONE_NAME = 64
_SAMPLES = {"on": N_("Sound on."), "test": N_("And they're off!")}
_EFFECTS: dict[str, Effect] = {effect: effect for effect in get_args(Effect)}


class _PhoneNews(msgspec.Struct, forbid_unknown_fields=True):
    phone: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_PHONE_NAME)]
    does: Literal["speak", "hush", "said", "speaks-on", "stands-by"]
    number: int = 0


def phone_sound_routes(table: Table, caller: CallerLoop, library: Library) -> Blueprint:
    routes = Blueprint("sound", __name__, url_prefix="/page")

    @routes.post("/voice")
    def news() -> Response:
        told = body_as(_PhoneNews)
        if told.does == "said":
            caller.said(told.phone, told.number)
        elif told.does in ("speak", "hush"):
            (caller.phones.turn_on if told.does == "speak" else caller.phones.turn_off)(told.phone)
            caller.wake()
        else:
            caller.phones.answered(told.phone, speaking=told.does == "speaks-on")
        return reply({})

    @routes.get("/sounds/effects/<name>")
    def effect(name: str) -> Response:
        return _wav(library.effect(_EFFECTS[name]) if name in _EFFECTS else None)

    @routes.get("/sounds/clips/<key>")
    def clip(key: str) -> Response:
        """Only what the caller has asked for, so that nobody can set the voice to work on words of their own."""
        return spoken(*part) if (part := caller.sentence(key)) else _wav(None)

    @routes.get("/sounds/samples/<name>")
    def sample(name: str) -> Response:
        wording = wording_for(table.snapshot.preferences)
        return spoken(wording.say(_SAMPLES[name]).spoken, "lively") if name in _SAMPLES else _wav(None)

    def spoken(text: str, level: Level) -> Response:
        library.need([(text, level)])
        return _wav(library.clip(text, level, MAKING))

    return routes


def sound_set_up_routes(table: Table, speaker: Speaker, voice: VoiceFetch, access: Access) -> Blueprint:
    routes = access.host_routes("sound-set-up")

    @routes.post("/speaker-test")
    def test() -> Response:
        speaker.test()
        return reply({})

    @routes.get("/natural-voice")
    def progress() -> Response:
        return reply(voice.view(table.snapshot.preferences.language))

    @routes.post("/natural-voice")
    def fetch() -> Response:
        voice.start(table.snapshot.preferences.language)
        return progress()

    return routes


def _wav(sound: Sound | None) -> Response:
    if sound is None:
        raise NotFound(N_("There is no such sound."))
    return Response(to_wav(sound), mimetype="audio/wav")
