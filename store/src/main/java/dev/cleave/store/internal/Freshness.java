package dev.cleave.store.internal;

import dev.cleave.store.Counter;
import dev.cleave.store.StoreException;
import org.jspecify.annotations.Nullable;

/**
 * Ties a store to a monotonic counter. A root holds the counter's next value, and the counter is
 * advanced once the root is durable. So a crash between the two leaves a root that is one ahead.
 */
public final class Freshness {
  private final @Nullable Counter counter;
  private final boolean acceptsAny;
  private final String place;
  private long count;

  public Freshness(@Nullable Counter counter, boolean acceptsAny, String place) {
    this.counter = counter;
    this.acceptsAny = acceptsAny;
    this.place = place;
  }

  boolean isCounted() {
    return counter != null;
  }

  /** Before a store is made, since removing the file is a rollback too. */
  public void requireUnused() {
    if (counter != null && !acceptsAny && counter.read() != 0) {
      throw refusal("is missing, and its counter has been used. Put the file back");
    }
  }

  /** Refuses a root that is not the latest. */
  void admit(long claimed) {
    if (counter == null) {
      if (claimed != 0 && !acceptsAny) {
        throw refusal("is tied to a counter, and none was given. Give it in the options");
      }
      return;
    }
    count = counter.read();
    if (!acceptsAny && claimed != count && (count == 0 || claimed != count + 1)) {
      throw refusal(
          "is at "
              + claimed
              + " and its counter at "
              + count
              + (claimed < count
                  ? ", so it is an older copy. Put the latest back"
                  : ", so the counter was replaced. Use the store's own"));
    }
    if (count == 0) {
      count = counter.advance();
    } else if (claimed == count + 1) {
      advance();
    }
  }

  private StoreException refusal(String why) {
    return new StoreException(
        StoreException.Reason.ROLLED_BACK,
        "The store " + place + " " + why + ", or open it once with insecureAcceptRollback.");
  }

  /** What the next root holds. */
  long next() {
    return counter == null ? 0 : count + 1;
  }

  void advance() {
    if (counter != null && counter.advance() != ++count) {
      throw new StoreException(
          StoreException.Reason.ROLLED_BACK,
          "Something else advanced the counter of the store "
              + place
              + ", such as an enclave with a copy of it. Give each store a counter of its own.");
    }
  }
}
