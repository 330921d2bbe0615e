"""Signs and verifies messages with a key that the host never sees."""

import base64
import hashlib
import hmac
import json

from cleave import declassify, secret

KEY = secret(b"CANARY-signing-key")


def tag_of(body):
    return hmac.new(KEY, body.encode(), hashlib.sha256).hexdigest()


def sign(claims):
    body = base64.urlsafe_b64encode(json.dumps(claims).encode()).decode()
    return f"{body}.{declassify(tag_of(body))}"


def verify(token):
    body, tag = token.split(".")
    if declassify(hmac.compare_digest(tag, tag_of(body))):
        return json.loads(base64.urlsafe_b64decode(body))
    return None


signed = sign({"user": "ada", "admin": False})
print(signed, hashlib.sha1(signed.encode()).hexdigest())
print(verify(signed), verify("x" + signed))
