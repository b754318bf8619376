"""The person who started a server, who knows no more than it printed."""

import re

from burgernight.server.http import network
from tests.server.databases import require
from tests.serving import wait_until


def home_address():
    """This computer's own. Connecting to it stands in for a phone, and sends nothing out."""
    return require(network.home_addresses(), "a computer that is on a private network")[0]


class Owner:
    def __init__(self, server):
        self.server = server

        def printed():
            return re.search(r"http\S+/#/owner/(\S+)\n", server.log.rpartition("is open at")[2])

        found = wait_until(printed)
        self.url, self.key = found[0].strip(), found[1]

    def request(self, method, path="", **arguments):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.server.http.request(method, f"/api/owner{path}", headers=headers, **arguments)

    def switch(self, on):
        return self.request("PUT", "/phones", json={"on": on})

    def link(self, table, seat):
        return self.request("POST", f"/tables/{table.id}/seats/{seat}/token")


def answers_to_a_visitor(server, table, **headers):
    """The statuses that the owner's calls give."""
    calls = [("GET", ""), ("PUT", "/phones"), ("GET", "/tables"), ("POST", f"/tables/{table.id}/seats/0/token")]
    return {
        server.http.request(
            method, f"/api/owner{path}", headers=headers, json={"on": True} if method == "PUT" else None
        ).status_code
        for method, path in calls
    }
