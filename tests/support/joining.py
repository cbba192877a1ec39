"""A guest who scans the QR code: as a browser's requests, and as taps on the page."""

import re

from playwright.sync_api import expect

from companion.table.table import fresh_id


class Guest:
    """A phone that has opened the page. Cookies are named by the port, so after a restart give it the new `client`."""

    def __init__(self, client):
        self.client, self.cookie = client, ""
        self.scan()

    def scan(self):
        """Opens the page, and returns what that knows of this phone."""
        response, page = self.request("/")
        self.cookie = response.getheader("Set-Cookie").partition(";")[0].partition("=")[2]
        found = dict(re.findall(r'data-([\w-]+)="([^"]*)"', page.decode()))
        self.tag = found["phone"]
        return found

    def request(self, path, body=None):
        return self.client.request(path, body, {"Cookie": f"seat-{self.client.port}={self.cookie}"})

    def ask(self, name, colour=None):
        """The status and the answer. With no colour, it asks for the seat that has that name."""
        response, answer = self.request("/page/join", {"name": name, "colour": colour})
        return response.status, answer

    def join(self, name, colour=None):
        status, answer = self.ask(name, colour)
        assert status == 200, answer
        return self

    def post(self, kind, **fields):
        """A command's status."""
        return self.request("/api/commands", {"id": fresh_id(), "type": kind, **fields})[0].status

    def command(self, kind, **fields):
        response, answer = self.request("/api/commands", {"id": fresh_id(), "type": kind, **fields})
        assert response.status == 200, answer
        return answer

    @property
    def seat(self):
        return next((one["name"] for one in seating(self.client)["players"] if one["phone"] == self.tag), None)


def seating(client):
    """What every page is told."""
    stream = client.stream("?phone=looking")
    try:
        return stream.next("seating")
    finally:
        stream.close()


def answer(client, guest, *, admit=True, **more):
    """The host's yes or no to a guest who waits. Returns the status and the answer."""
    [knock] = [one for one in seating(client)["waiting"] if one["phone"] == guest.tag]
    return client.as_host("/page/admit", {"id": knock["id"], "admit": admit, **more})


def seat_of(client, name):
    """A new phone, to which the host has handed a player's seat."""
    guest = Guest(client).join(name)
    assert answer(client, guest)[0] == 200
    return guest


def join_on(page, name, colour):
    """One field and one tap, on a guest's form or in the host's I play too or Add a name."""
    form = page.locator(".name-form:visible").last
    form.get_by_role("textbox").fill(name)
    form.locator(f'[data-colour="{colour}"]').click()


def expect_seat(page, name):
    expect(page.locator("body")).to_have_attribute("data-seat", name)
