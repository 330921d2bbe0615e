package dev.cleave.host.metrics;

import java.util.List;

/** Registered as {@code dev.cleave:type=Boundary,name=MEASUREMENT}. */
public interface BoundaryMXBean {
  List<EntryStatistics> getEntries();

  /** The enclave's objects that the host holds. */
  int getEnclaveObjects();

  /** The host's objects that the enclave holds. */
  int getHostObjects();

  boolean isUp();

  /** How often the enclave has come back after a loss. */
  int getRestarts();
}
