package dev.cleave.e2e;

@NeedsGramine
class SgxSerialConformanceTest extends SgxConformanceTest {
  @Override
  String settings() {
    return "[sgx]\ntransport = 'serial'\n";
  }
}
