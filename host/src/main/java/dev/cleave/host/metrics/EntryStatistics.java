package dev.cleave.host.metrics;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;

/** What one entry, or one call out of the enclave, has cost since the start. */
public final class EntryStatistics {
  private final Schema.EntryLine entry;
  private final long calls;
  private final long meanNanos;
  private final long bytes;
  private final int liveHandles;

  EntryStatistics(Schema.EntryLine entry, long calls, long meanNanos, long bytes, int liveHandles) {
    this.entry = entry;
    this.calls = calls;
    this.meanNanos = meanNanos;
    this.bytes = bytes;
    this.liveHandles = liveHandles;
  }

  public String getName() {
    return entry.name();
  }

  /** "in" for an entry, and "out" for a call to the host. */
  public String getDirection() {
    return entry.owner() == Side.ENCLAVE ? "in" : "out";
  }

  public long getCalls() {
    return calls;
  }

  /** From sending to the reply. Calls that are short and frequent are sampled. */
  public long getMeanNanos() {
    return meanNanos;
  }

  /** Of calls and replies together. */
  public long getBytes() {
    return bytes;
  }

  /** The host's proxies that came by this entry and are not yet released. */
  public int getLiveHandles() {
    return liveHandles;
  }
}
