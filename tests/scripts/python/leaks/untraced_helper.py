"""On a path that no trace took, the secret is sent to a function of the host's."""

import sys

from cleave import secret

KEY = secret("CANARY-untraced")


def show(text):
    print(text)


def discard(text):
    pass


SINKS = {"show": show, "discard": discard}


def send(sink):
    SINKS[sink](KEY)  # stops here


send("show" if sys.argv[1:] == ["leak"] else "discard")
