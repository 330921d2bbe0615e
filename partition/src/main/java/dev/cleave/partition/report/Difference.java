package dev.cleave.partition.report;

import dev.cleave.partition.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What changed in the trusted code and the boundary between two builds. */
public final class Difference {
  private static final int CAUSES_SHOWN = 10;

  private final StringBuilder text = new StringBuilder();

  private Difference() {}

  public static String between(Path older, Path newer) {
    Report before = Report.read(older);
    Report after = Report.read(newer);
    Difference difference = new Difference();
    difference.line(
        before.measurement().equals(after.measurement())
            ? "The measurement is the same."
            : "Measurement: " + before.measurement() + " -> " + after.measurement());
    difference.line(
        String.format(
            Locale.ROOT,
            "Methods: %,d -> %,d (%+,d)",
            before.tcb().methods(),
            after.tcb().methods(),
            after.tcb().methods() - before.tcb().methods()));
    difference.section(
        "Entries", before, after, report -> report.entries().stream().map(Report.Entry::name));
    difference.section(
        "Calls out", before, after, report -> report.callsOut().stream().map(Report.Entry::name));
    difference.scripts("Entries of scripts", before, after, ScriptReport.Program::entries);
    difference.scripts("Calls out of scripts", before, after, ScriptReport.Program::callsOut);
    difference.scripts("Members of scripts", before, after, ScriptReport.Program::members);
    difference.scripts(
        "Declassifications in scripts", before, after, ScriptReport.Program::declassifications);
    difference.secrets("Flows", before, after, SecretChanges::mode);
    difference.secrets("Sources of secrets", before, after, SecretChanges::sources);
    difference.secrets("Declassifications", before, after, SecretChanges::releases);
    difference.secrets("Leaks", before, after, SecretChanges::leaks);
    difference.section("Shields", before, after, Report::shielded);
    difference.section(
        "Attested channel",
        before,
        after,
        report -> Stream.ofNullable(report.remote()).flatMap(Report.Remote::lines));
    difference.section(
        "Sealing root", before, after, report -> Stream.ofNullable(report.sealingRoot()));
    difference.section(
        "Classes accepted",
        before,
        after,
        report ->
            Stream.concat(report.entries().stream(), report.callsOut().stream())
                .flatMap(
                    entry ->
                        entry.profile().entrySet().stream()
                            .flatMap(
                                place ->
                                    place.getValue().stream()
                                        .map(
                                            name ->
                                                entry.name()
                                                    + ", "
                                                    + place.getKey()
                                                    + ": "
                                                    + name))));
    difference.section(
        "Grants",
        before,
        after,
        report ->
            report.grants().entrySet().stream()
                .flatMap(
                    kind -> kind.getValue().stream().map(value -> kind.getKey() + " " + value)));
    difference.section(
        "Native code", before, after, report -> report.nativeCode().files().keySet().stream());
    difference.code(Inventory.read(older), Inventory.read(newer));
    return difference.text.toString();
  }

  private void scripts(
      String title, Report before, Report after, Function<ScriptReport.Program, List<String>> of) {
    section(
        title,
        before,
        after,
        report -> Stream.ofNullable(report.scripts()).flatMap(scripts -> scripts.lines(of)));
  }

  private void secrets(
      String title, Report before, Report after, Function<SecretFlows, Stream<String>> lines) {
    section(
        title,
        SecretChanges.unmatched(before, after, lines),
        SecretChanges.unmatched(after, before, lines),
        Function.identity());
  }

  private void code(Inventory before, Inventory after) {
    section(
        "Libraries",
        before,
        after,
        inventory -> inventory.libraries().stream().map(Inventory.Library::name));
    Map<String, Integer> old = methods(before);
    Map<String, Long> causes =
        methods(after).entrySet().stream()
            .filter(method -> !old.containsKey(method.getKey()) && method.getValue() >= 0)
            .collect(
                Collectors.groupingBy(
                    method ->
                        String.join(
                            ", at ", after.chain(method.getValue()).stream().limit(2).toList()),
                    TreeMap::new,
                    Collectors.counting()));
    if (!causes.isEmpty()) {
      line("");
      line("What brought the new methods in:");
      causes.entrySet().stream()
          .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
          .limit(CAUSES_SHOWN)
          .forEach(
              cause ->
                  line(String.format(Locale.ROOT, "  %,6d  %s", cause.getValue(), cause.getKey())));
    }
    section("Methods", before, after, inventory -> methods(inventory).keySet().stream());
  }

  private static Map<String, Integer> methods(Inventory inventory) {
    Map<String, Integer> all = new HashMap<>();
    inventory
        .classes()
        .forEach(
            type ->
                type.methods()
                    .forEach(method -> all.put(type.name() + "#" + method.name(), method.why())));
    return all;
  }

  private <T> void section(String title, T before, T after, Function<T, Stream<String>> items) {
    Set<String> old = items.apply(before).collect(Collectors.toCollection(TreeSet::new));
    Set<String> now = items.apply(after).collect(Collectors.toCollection(TreeSet::new));
    if (!old.equals(now)) {
      line("");
      line(title + ":");
      now.stream().filter(item -> !old.contains(item)).forEach(item -> line("+ " + item));
      old.stream().filter(item -> !now.contains(item)).forEach(item -> line("- " + item));
    }
  }

  private void line(String line) {
    text.append(Diagnostic.plain(line)).append('\n');
  }
}
