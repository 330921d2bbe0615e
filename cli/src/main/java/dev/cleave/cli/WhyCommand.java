package dev.cleave.cli;

import dev.cleave.partition.report.Inventory;
import dev.cleave.partition.report.Why;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Prints the shortest chain that keeps a class or method in the enclave.",
    footer = {"", "Example:", "  cleave why dist 'java.math.BigInteger#modPow'"})
final class WhyCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "DIST", description = "The folder that cleave build wrote.")
  private Path dist = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "CLASS[#METHOD]",
      description = "As in java.math.BigInteger#modPow.")
  private String query = "";

  @Override
  public void run() {
    System.out.print(Why.explain(Inventory.read(dist), query));
  }
}
