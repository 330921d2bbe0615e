package dev.cleave.cli;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.report.Page;
import dev.cleave.partition.report.Report;
import dev.cleave.partition.report.ScriptReport;
import dev.cleave.partition.report.SecretFlows;
import dev.cleave.partition.report.Size;
import dev.cleave.script.internal.ScriptEnclave;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.jar.Attributes;
import java.util.stream.Stream;

/** What {@code cleave build} prints when it is done. */
final class Summary {
  private static final int ENTRIES_SHOWN = 12;

  private Summary() {}

  static String of(Report report, Optional<Path> config) {
    StringBuilder text = new StringBuilder();
    config.ifPresent(
        file ->
            text.append("Configuration: ").append(Diagnostic.plain(file.toString())).append('\n'));
    list(text, "Entries", calls(report, report.entries(), ScriptReport.Program::entries));
    List<String> callsOut = calls(report, report.callsOut(), ScriptReport.Program::callsOut);
    if (!callsOut.isEmpty()) {
      list(text, "Calls out to the host", callsOut);
    }
    if (report.shields() != null) {
      text.append("Shielded:\n");
      report
          .shielded()
          .forEach(line -> text.append("  ").append(Diagnostic.plain(line)).append('\n'));
    }
    Report.Remote remote = report.remote();
    if (remote != null) {
      text.append("Over an attested channel:\n");
      remote.lines().forEach(line -> text.append("  ").append(Diagnostic.plain(line)).append('\n'));
    }
    SecretFlows secrets = report.secrets();
    if (secrets != null && !secrets.sources().isEmpty()) {
      text.append("Secrets: ").append(secrets.summary()).append('\n');
    }
    Report.Totals before = report.input();
    Report.Totals after = report.tcb();
    text.append(
        String.format(
            Locale.ROOT, "%n%-27s %19s  %19s%n", "Before -> in the enclave", "classes", "methods"));
    row(text, "application and libraries", before.application(), after.application());
    row(text, "Cleave", before.cleave(), after.cleave());
    row(text, "JDK", before.jdk(), after.jdk());
    if (before.engine() != null && after.engine() != null) {
      row(text, "script engine", before.engine(), after.engine());
    }
    if (report.nativeCode().bytes() > 0) {
      text.append(
          String.format(
              Locale.ROOT,
              "  and %.1f MB of native code, mostly the JVM%n",
              report.nativeCode().bytes() / 1e6));
    }
    Report.JdkBuild jdk = report.jdk();
    if (jdk != null && jdk.glibc() != null) {
      text.append(
          String.format(
              "%nTarget:      %s with glibc %s or later, JDK %s by %s",
              Stream.of(jdk.platform(), jdk.glibc(), jdk.version(), jdk.vendor())
                  .map(Diagnostic::plain)
                  .toArray()));
    }
    text.append("\nMeasurement: ").append(report.measurement()).append('\n');

    return text.toString();
  }

  static String nextStep(Path out) {
    return "Review it:   "
        + quoted(out.resolve(Page.FILE_NAME))
        + (isExecutable(Dists.hostJar(out)) ? "\nRun it:      java -jar " : "\nDeploy it:   ")
        + quoted(Dists.hostJar(out));
  }

  private static boolean isExecutable(Path jar) {
    try (Container container = Container.open(jar)) {
      return container.manifest().getMainAttributes().containsKey(Attributes.Name.MAIN_CLASS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A script's own calls say more than the Java that carries them. */
  private static List<String> calls(
      Report report, List<Report.Entry> java, Function<ScriptReport.Program, List<String>> of) {
    return Stream.concat(
            java.stream()
                .map(Report.Entry::name)
                .filter(name -> !name.startsWith(ScriptEnclave.class.getPackageName() + ".")),
            Stream.ofNullable(report.scripts()).flatMap(scripts -> scripts.lines(of)))
        .toList();
  }

  private static void list(StringBuilder text, String title, List<String> calls) {
    text.append(title).append(" (").append(calls.size()).append("):\n");
    calls.stream()
        .limit(ENTRIES_SHOWN)
        .forEach(call -> text.append("  ").append(Diagnostic.plain(call)).append('\n'));
    if (calls.size() > ENTRIES_SHOWN) {
      text.append("  and more in ").append(Report.FILE_NAME).append('\n');
    }
  }

  private static void row(StringBuilder text, String label, Size before, Size after) {
    text.append(
        String.format(
            Locale.ROOT,
            "  %-25s %,8d -> %,7d  %,8d -> %,7d%n",
            label,
            before.classes(),
            after.classes(),
            before.methods(),
            after.methods()));
  }

  /** Safe to paste into a shell. */
  private static String quoted(Path path) {
    String text = Diagnostic.plain(path.toString());
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
