package dev.cleave.e2e;

class ProcessConformanceTest extends Conformance {
  @Override
  String backend() {
    return "process";
  }
}
