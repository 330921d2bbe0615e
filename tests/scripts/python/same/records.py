"""Dataclasses, named tuples and enums cross as themselves."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from cleave import declassify, secret

CREDIT_LIMIT = secret(7351)


class Verdict(Enum):
    GRANTED = 1
    REFUSED = 2


class Decision(NamedTuple):
    applicant: str
    verdict: Verdict


@dataclass
class Application:
    applicant: str
    amount: int
    notes: list = field(default_factory=list)


def decide(application, otherwise):
    application.notes.append("seen")
    fits = declassify(application.amount <= CREDIT_LIMIT)
    return Decision(application.applicant, Verdict.GRANTED if fits else otherwise)


def run():
    for application in [Application("ada", 500), Application("bob", 9000, ["urgent"])]:
        decision = decide(application, Verdict.REFUSED)
        print(application, decision, decision.verdict is Verdict.GRANTED)


run()
