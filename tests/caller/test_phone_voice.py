from companion.caller.director import Line
from companion.caller.phone_voice import PhoneVoice
from companion.games.speech import Phrase

LINE = Line((Phrase("Seven leads!", "Seven leads!"),))


def test_a_phone_is_the_voice_only_while_it_listens_and_answers(clock):
    voice = PhoneVoice(clock, lambda number: None)
    voice.choose("ada")
    with voice.listening("bo"):
        assert not voice.ready
    with voice.listening("ada"):
        voice.begin(1, LINE)
        assert voice.ready
        clock.wait(13)
        assert not voice.ready
        voice.said("ada", 1)
        assert voice.ready
    assert not voice.ready


def test_the_director_learns_how_slowly_a_phone_speaks_and_other_phones_have_no_say(clock):
    finished = []
    voice = PhoneVoice(clock, finished.append)
    voice.choose("ada")
    for number in range(20):
        voice.begin(number, LINE)
        voice.said("bo", number)
        clock.wait(1.5)
        voice.said("ada", number)
    assert finished == list(range(20))
    assert 1.45 < voice.duration(LINE.phrases) <= 1.5
