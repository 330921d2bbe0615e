package dev.cleave.e2e;

import java.util.List;

@Thorough
@NeedsGuests
class VmSerialConformanceTest extends Conformance {
  @Override
  String backend() {
    return "vm";
  }

  @Override
  String settings() {
    return "[vm]\ntransport = 'serial'\ncpus = 1\n";
  }

  @Override
  List<Object> trust() {
    return List.of("--collateral", state.resolve("vm/platform-tpm.pem"));
  }
}
