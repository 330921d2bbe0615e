package dev.cleave.cli;

import dev.cleave.partition.config.TrustedKey;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.leak.Findings.Step;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.report.Report;
import dev.cleave.partition.report.Size;
import dev.cleave.partition.suggest.Crossings;
import dev.cleave.partition.suggest.Move;
import dev.cleave.partition.suggest.Proposal;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What {@code cleave suggest} prints. */
final class ProposalText {
  private final StringBuilder text = new StringBuilder();

  private ProposalText() {}

  static String of(Proposal proposal) {
    ProposalText page = new ProposalText();
    if (!proposal.trusted().isEmpty()) {
      page.trusted(proposal);
    }
    if (!proposal.entries().isEmpty()) {
      page.list("Entries", proposal.entries());
    }
    if (!proposal.callsOut().isEmpty()) {
      page.list("Calls out to the host", proposal.callsOut());
    }
    proposal.size().ifPresent(page::size);
    if (proposal.errors().isEmpty() || !proposal.declassifications().isEmpty()) {
      page.declassifications(proposal.declassifications());
    }
    proposal.crossings().ifPresent(crossings -> page.crossings(crossings, proposal));
    return page.text.toString();
  }

  static String nextStep(Proposal proposal) {
    return proposal.added().isEmpty()
        ? "No more classes need to be trusted."
        : "For cleave.toml, to which --write adds it:\n  " + TrustedKey.line(proposal.added());
  }

  private void trusted(Proposal proposal) {
    int width = proposal.trusted().keySet().stream().mapToInt(String::length).max().orElse(1);
    heading("Trusted classes (%d):", proposal.trusted().size());
    proposal
        .trusted()
        .forEach((name, why) -> line("  %s%s  %s", name, " ".repeat(width - name.length()), why));
  }

  private void list(String title, List<String> names) {
    heading("%s (%d):", title, names.size());
    names.forEach(name -> line("  %s", name));
  }

  private void size(Report.Totals size) {
    heading("%-27s %8s %8s %11s", "In the enclave", "classes", "methods", "bytes");
    row("application and libraries", size.application());
    row("Cleave", size.cleave());
    row("JDK", size.jdk());
    row("total", new Size(size.classes(), size.methods(), size.bytes()));
  }

  private void row(String label, Size size) {
    line("  %-25s %,8d %,8d %,11d", label, size.classes(), size.methods(), size.bytes());
  }

  private void declassifications(List<Proposal.Declassification> all) {
    if (all.isEmpty()) {
      heading("No declassification is needed.");
      return;
    }
    heading("Declassification needed (%d):", all.size());
    for (Proposal.Declassification one : all) {
      Step last = one.leak().path().getLast();
      String place =
          last.file().isEmpty() || last.line() == 0
              ? last.place()
              : last.file() + ":" + last.line();
      line("  %s: a secret reaches %s", place, one.leak().exit());
      one.leak().path().forEach(step -> line("      %s: %s", step.place(), step.what()));
      if (one.leak().call().filter(ProposalText::comparesRecords).isPresent()) {
        line(
            "    A record compares and hashes its fields. Declare this method, or use a plain"
                + " class.");
      } else if (one.whole()) {
        line(
            "    This is the secret itself. Rather move the code that uses it into a trusted"
                + " class.");
      }
    }
    line("  Keep each inside, or pass it through Enclave.declassify if the host may see it.");
  }

  private static boolean comparesRecords(EntryPoint entry) {
    return entry.holder().isRecord() && entry.target().name().matches("equals|hashCode");
  }

  private void crossings(Crossings crossings, Proposal proposal) {
    heading("Crossings in the trace (%,d):", crossings.total());
    crossings.calls().entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEach(call -> line("  %,11d  %s", call.getValue(), call.getKey()));
    proposal
        .uncounted()
        .forEach(
            name -> line("  Calls to %s count only in a trace made while it is trusted.", name));
    if (proposal.moves().isEmpty()) {
      heading("No move of a class would remove a chatty boundary.");
    } else {
      heading("Moves that remove a chatty boundary (%d):", proposal.moves().size());
      proposal.moves().forEach(this::move);
    }
  }

  private void move(Move move) {
    line(
        "  %s %s: %,d -> %,d crossings, %+,d application methods in the enclave",
        move.inward() ? "Trust" : "Stop trusting",
        String.join(" and ", move.classes()),
        move.before(),
        move.after(),
        move.growth());
    if (move.inward()) {
      line("    Add to cleave.toml: %s", TrustedKey.line(move.classes()));
    } else {
      line("    No marked secret reaches it. If it guards nothing else, remove its mark.");
    }
  }

  private void heading(String format, Object... values) {
    text.append('\n');
    line(format, values);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private void line(String format, Object... values) {
    text.append(Diagnostic.plain(String.format(Locale.ROOT, format, values))).append('\n');
  }
}
