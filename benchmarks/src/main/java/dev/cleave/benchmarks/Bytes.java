package dev.cleave.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A mebibyte, one way. */
@State(Scope.Thread)
public class Bytes {
  byte[] bytes = new byte[1 << 20];

  @Benchmark
  public int cleave(Split split) {
    return split.subject.length(bytes);
  }

  @Benchmark
  public byte[] copy() {
    return bytes.clone();
  }
}
