"""The route by which a phone asks to become a host."""

from companion.table.table import fresh_id


def test_only_the_phone_that_was_admitted_gets_the_cookie(served, monkeypatch):
    monkeypatch.setattr("companion.controls.host_requests.SILENCE", 60)

    def ask(ticket=""):
        response, answer = served.request("/page/host-request", {"ticket": ticket})
        return answer, (response.getheader("Set-Cookie") or "").partition(";")[0]

    (first, early), (second, _) = ask(), ask()
    for _ in range(2):
        served.running.runtime.controls.press("admit", fresh_id(), "numpad", None)
    assert (early, ask(second["ticket"])[1], ask("a guess")[1], ask()[1]) == ("", "", "", "")
    roll = {"id": "a", "type": "roll", "total": 7}
    assert served.request("/api/commands", roll, {"Cookie": ask(first["ticket"])[1]})[0].status == 200
