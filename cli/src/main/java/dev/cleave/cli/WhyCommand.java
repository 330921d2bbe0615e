package dev.cleave.cli;

import dev.cleave.partition.report.Inventory;
import dev.cleave.partition.report.Why;
import dev.cleave.partition.report.WhyScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Prints the shortest chain that keeps a class or method in the enclave.",
    footer = {"", "Example:", "  cleave why dist 'java.math.BigInteger#modPow'"})
final class WhyCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DIST", description = "The folder that cleave build wrote.")
  private Path dist = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "CLASS[#METHOD]",
      description = "As in java.math.BigInteger#modPow, or a script's function.")
  private String query = "";

  @Override
  public Integer call() throws IOException {
    System.out.print(
        WhyScript.explain(dist, query).orElseGet(() -> Why.explain(Inventory.read(dist), query)));
    return 0;
  }
}
