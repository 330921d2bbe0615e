"""The enclave uses an object of the host's, whose state stays on the host."""

from cleave import declassify, secret

PASSWORD = secret("CANARY-horse")


class AuditLog:
    def __init__(self, title):
        self.title = title
        self.entries = []

    def record(self, entry):
        self.entries.append(entry)
        return len(self.entries)


def log_in(user, password, log):
    accepted = declassify(password == PASSWORD)
    number = log.record(f"{user}: {accepted}")
    return f"{log.title} #{number}"


audit = AuditLog("logins")
print(log_in("ada", "guess", audit))
audit.record("restart")
print(log_in("bob", "other", audit))
print(audit.entries)
