package dev.cleave.e2e;

import dev.cleave.host.child.Programs;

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
}
