package programs.exceptions;

import dev.cleave.Trusted;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** An exception crosses with its class, message, fields, causes and suppressed exceptions. */
public final class Main {
  public static void main(String[] args) {
    Teller teller = new Teller();
    try {
      teller.withdraw(130);
    } catch (OverdraftException e) {
      System.out.println("short by " + e.missing);
      show("thrown", e);
    }
    try {
      teller.lock();
    } catch (Teller.LockedException e) {
      show("nested", e);
    }
    for (Error error : List.of(new AssertionError("impossible"), new StackOverflowError())) {
      try {
        teller.raise(error);
      } catch (AssertionError | StackOverflowError e) {
        show("error", e);
      }
    }
    show("result", teller.wrap(new OverdraftException(7, new IOException("from the host"))));
  }

  private static void show(String role, Throwable thrown) {
    System.out.println(role + " " + thrown.getClass().getName() + " " + thrown.getMessage());
    for (Throwable suppressed : thrown.getSuppressed()) {
      show("  suppressed", suppressed);
    }
    if (thrown.getCause() != null) {
      show("  cause", thrown.getCause());
    }
  }
}

final class OverdraftException extends Exception {
  final long missing;

  OverdraftException(long missing, Throwable cause) {
    super("overdraft", cause);
    this.missing = missing;
  }

  @Override
  public String getMessage() {
    return super.getMessage() + " of " + missing;
  }
}

@Trusted
final class Teller {
  static final class LockedException extends RuntimeException {
    LockedException() {
      super(null, null, false, false);
    }
  }

  void withdraw(long amount) throws OverdraftException {
    Exception cause = new IllegalStateException("ledger", new ArithmeticException("negative"));
    OverdraftException failure = new OverdraftException(amount - 100, cause);
    failure.addSuppressed(new IOException("no receipt"));
    failure.addSuppressed(new LockedException());
    throw failure;
  }

  @SuppressWarnings("DoNotCallSuggester") // Throwing is the point.
  void lock() {
    throw new LockedException();
  }

  @SuppressWarnings("DoNotCallSuggester") // Throwing is the point.
  void raise(Error error) {
    throw error;
  }

  Exception wrap(Exception cause) {
    return new ExecutionException("saw " + cause.getMessage(), cause);
  }
}
