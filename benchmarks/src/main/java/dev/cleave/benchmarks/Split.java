package dev.cleave.benchmarks;

import dev.cleave.benchmarks.subject.Subject;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The subject in its enclave. */
@State(Scope.Benchmark)
public class Split {
  final Subject subject = new Subject();

  @Setup
  public void requireEnclave() {
    if (!subject.isInside()) {
      throw new IllegalStateException(
          "The subject is not split. Put dist/host.jar first on the class path.");
    }
  }
}
