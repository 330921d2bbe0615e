package dev.cleave.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.host.child.Programs;
import java.nio.file.Path;
import java.util.Optional;

/** On the real {@code gramine-direct}, which runs the same image without SGX. */
class SgxConformanceTest extends Conformance {
  /** Without it, the calling test is skipped. */
  static Path gramine(String program) {
    Optional<Path> found = Programs.find(program);
    assumeTrue(
        found.isPresent(), program + " is not on the PATH; docs/sgx.md says how to install it");
    return found.get();
  }

  @Override
  String backend() {
    gramine("gramine-direct");
    return "sgx";
  }

  @Override
  Command prepared(Command command) {
    return command.env("CLEAVE_GRAMINE", "direct");
  }
}
