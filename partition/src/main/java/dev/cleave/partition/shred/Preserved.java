package dev.cleave.partition.shred;

import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Origin;

/** A library that an image holds byte for byte, at a path on the enclave's class path. */
public record Preserved(Container jar, String path) {
  public boolean holds(Kept type) {
    return type.original().origin().equals(new Origin.Input(jar));
  }
}
