package dev.cleave.store;

import org.jspecify.annotations.Nullable;

/** A store refused or failed. The message holds nothing that was stored. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Reason {
    /** Another opener has the store. */
    IN_USE,
    /** The key or the name is not the store's, or the file is no store of a known format. */
    UNREADABLE,
    /** The file was changed, cut short, or put together from several moments. */
    DAMAGED,
    /** The counter shows that the file is not the latest. */
    ROLLED_BACK,
    /** The disk is full or failed. The transaction did not happen, and the store stays usable. */
    IO,
    /** A commit may or may not have happened. Open the store again to find out. */
    IN_DOUBT
  }

  private final Reason reason;

  public StoreException(Reason reason, String message) {
    this(reason, message, null);
  }

  public StoreException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
