package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.host.child.Programs;
import org.junit.jupiter.api.Test;

/** On the real {@code gramine-direct}, which runs the same image without SGX. */
@NeedsGramine
class SgxConformanceTest extends Conformance {
  static boolean hasGramine() {
    return Programs.find("gramine-direct").isPresent();
  }

  @Override
  String backend() {
    return "sgx";
  }

  @Override
  Command prepared(Command command) {
    return command.env("CLEAVE_GRAMINE", "direct");
  }

  @Test
  void aSecondEnclaveIsKeptFromTheStoresFolders() {
    Io.await(() -> host.ask("keep").equals("1"));
    try (Command.Running second = split().start()) {
      assertThat(second.ask("keep") + second.finish().err()).contains("open in another enclave");
    }
  }
}
