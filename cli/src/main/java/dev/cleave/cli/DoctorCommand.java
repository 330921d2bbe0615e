package dev.cleave.cli;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.doctor.Doctor;
import dev.cleave.partition.doctor.Finding;
import dev.cleave.partition.link.Target;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description =
        "Checks that this machine can build and run enclaves, and gives the fix for what is"
            + " missing.",
    footer = {"", "Example, where the application will run:", "  cleave doctor"})
final class DoctorCommand implements Callable<Integer> {
  @Option(
      names = "--backend",
      paramLabel = "NAME",
      converter = BuildCommand.TargetByName.class,
      completionCandidates = BuildCommand.TargetByName.class,
      description =
          "Check only this one, and fail if it needs a fix. Otherwise all are checked, and the"
              + " default one decides.")
  private @Nullable Target chosen;

  @Override
  public Integer call() {
    List<Finding> general = Doctor.general();
    general.forEach(finding -> print(finding, true));
    boolean allGood = general.stream().allMatch(Finding::isGood);
    Target wanted = chosen != null ? chosen : Target.all().getFirst();
    for (Target target : chosen != null ? List.of(wanted) : Target.all()) {
      List<Finding> findings = target.examine();
      boolean good = findings.stream().allMatch(Finding::isGood);
      boolean needed = target.name().equals(wanted.name());
      String state =
          good ? "is ready." : needed ? "needs a fix." : "is not set up, and is optional.";
      System.out.println("\nThe " + target.name() + " back end " + state);
      findings.forEach(finding -> print(finding, needed));
      allGood &= good || !needed;
    }
    return allGood ? 0 : 1;
  }

  private static void print(Finding finding, boolean needed) {
    String bad = needed ? "@|red problem|@ " : "@|yellow missing|@ ";
    System.out.println(
        Ansi.AUTO.string(finding.isGood() ? "@|green ok     |@ " : bad)
            + finding.subject()
            + ": "
            + Diagnostic.plain(finding.state()));
    if (!finding.isGood()) {
      System.out.println("   fix: " + Diagnostic.plain(finding.fix()));
    }
  }
}
