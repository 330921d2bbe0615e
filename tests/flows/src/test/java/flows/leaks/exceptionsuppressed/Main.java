package flows.leaks.exceptionsuppressed;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Closing a resource adds a suppressed exception that quotes the secret. */
public final class Main {
  public static void main(String[] args) {
    new Batch().run();
  }
}

final class Lease implements AutoCloseable {
  private final String token;

  Lease(String token) {
    this.token = token;
  }

  void renew(int days) {
    if (days > 30) {
      throw new IllegalStateException("too long");
    }
  }

  @Override
  public void close() {
    throw new IllegalStateException("cannot return " + token);
  }
}

@Trusted
final class Batch {
  @Secret private final String token = Outside.text();

  void run() {
    try (Lease lease = new Lease(token)) {
      lease.renew(90);
    }
  }
}
