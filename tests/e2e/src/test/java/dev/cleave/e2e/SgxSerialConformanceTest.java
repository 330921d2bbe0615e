package dev.cleave.e2e;

class SgxSerialConformanceTest extends SgxConformanceTest {
  @Override
  String settings() {
    return "[sgx]\ntransport = 'serial'\n";
  }
}
