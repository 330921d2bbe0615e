package dev.cleave.partition.crossing;

import dev.cleave.partition.config.ConfigText;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A boundary as text: headings, each with its indented lines. The planner keeps all that a lock
 * lists, whether or not the program still needs it.
 */
public final class Lock {
  public static final Lock OFF = new Lock(false, new TreeMap<>());

  private static final String HEADER = "cleave-lock 1";
  private static final String PREFACE =
      """
      # The boundary that cleave build --lock keeps. To change it, delete this file and build again.
      # "in" lists the classes that the enclave accepts in a place, and "out" those that it may send.
      """;

  private final boolean on;
  private final SortedMap<String, SortedSet<String>> sections;

  private Lock(boolean on, SortedMap<String, SortedSet<String>> sections) {
    this.on = on;
    this.sections = sections;
  }

  public static Lock empty() {
    return new Lock(true, new TreeMap<>());
  }

  /** A missing file is an empty lock. */
  public static Lock read(Path file) {
    Lock lock = empty();
    if (!Files.exists(file)) {
      return lock;
    }
    String fix = "Restore it, or delete it to lock today's boundary.";
    List<String> lines =
        ConfigText.read(file, "lock", 64, fix)
            .lines()
            .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
            .toList();
    if (lines.isEmpty() || !lines.getFirst().strip().equals(HEADER)) {
      throw new BuildFailure(file.toString(), "this does not start with " + HEADER, fix);
    }
    String heading = "";
    for (String line : lines.subList(1, lines.size())) {
      if (Character.isWhitespace(line.charAt(0))) {
        lock.add(heading, line.strip());
      } else {
        heading = line.strip();
      }
    }
    return lock;
  }

  public boolean isOn() {
    return on;
  }

  public boolean isEmpty() {
    return sections.isEmpty();
  }

  public void add(String heading, String line) {
    sections
        .computeIfAbsent(Diagnostic.plain(heading), _ -> new TreeSet<>())
        .add(Diagnostic.plain(line));
  }

  public Set<String> under(String heading) {
    return on ? sections.getOrDefault(heading, Collections.emptySortedSet()) : Set.of();
  }

  /** Each line that this has and the other lacks, after its heading. */
  public List<String> beyond(Lock other) {
    List<String> extra = new ArrayList<>();
    sections.forEach(
        (heading, lines) ->
            lines.stream()
                .filter(line -> !other.under(heading).contains(line))
                .forEach(line -> extra.add(heading + ": " + line)));
    return extra;
  }

  public String format() {
    StringBuilder text = new StringBuilder(HEADER + "\n" + PREFACE);
    sections.forEach(
        (heading, lines) -> {
          text.append('\n').append(heading).append('\n');
          lines.forEach(line -> text.append("  ").append(line).append('\n'));
        });
    return text.toString();
  }
}
