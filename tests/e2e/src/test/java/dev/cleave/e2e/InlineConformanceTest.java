package dev.cleave.e2e;

@Thorough
class InlineConformanceTest extends Conformance {
  @Override
  String backend() {
    return "inline";
  }

  @Override
  boolean isolates() {
    return false;
  }
}
