package dev.cleave.partition.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.host.Listing;
import dev.cleave.partition.config.ConfigText;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Sightings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where runs of a script saw secrets. Each line has an event, a line's distance from the start of
 * its unit, and a name that outlasts edits elsewhere. It holds no value.
 */
public record ScriptTrace(SortedSet<String> lines) {
  private static final String NAME = "cleave-script-trace ";
  private static final String HEADER = NAME + "1";
  private static final Pattern LINE =
      Pattern.compile("(touches|receives|holds) (\\d{1,9}) (.+#.+)");

  public static ScriptTrace readAll(List<Path> files) {
    ScriptTrace all = new ScriptTrace(new TreeSet<>());
    files.forEach(all::read);
    return all;
  }

  private void read(Path file) {
    String fix = "Record it again, with cleave trace and this script.";
    List<String> text =
        ConfigText.read(file, "trace", 256, fix).lines().map(String::strip).toList();
    if (text.stream().noneMatch(line -> line.startsWith(NAME))) {
      throw new BuildFailure(
          file.toString(), "this is not a script's trace: it lacks \"" + HEADER + "\"", fix);
    }
    for (int i = 0; i < text.size(); i++) {
      String line = text.get(i);
      if (LINE.matcher(line).matches()) {
        lines.add(line);
      } else if (!line.isEmpty() && !line.equals(HEADER) && !line.startsWith("#")) {
        throw new BuildFailure(
            file + ":" + (i + 1),
            line.startsWith(NAME)
                ? "this trace has a format that a later Cleave writes"
                : "this line does not belong in a script's trace",
            fix);
      }
    }
  }

  /** From the runtime's events, each of which is a word, an index and a line. */
  static ScriptTrace of(List<String> events, Outline outline) {
    SortedSet<String> lines = new TreeSet<>();
    for (String event : events) {
      String[] parts = event.split(" ", -1);
      if (parts[0].equals("holds")) {
        lines.add("holds 0 " + variableName(outline, Integer.parseInt(parts[1])));
      } else if (parts[0].equals("touches") || parts[0].equals("receives")) {
        int unit = Integer.parseInt(parts[1]);
        int distance = Math.max(0, Integer.parseInt(parts[2]) - outline.units().get(unit).line());
        lines.add(parts[0] + " " + distance + " " + unitName(outline, unit));
      }
    }
    return new ScriptTrace(lines);
  }

  /** Passes over the lines that name nothing any more, with a warning. */
  Sightings in(Outline outline, Diagnostics diagnostics) {
    Map<String, List<Integer>> units = index(outline.units().size(), id -> unitName(outline, id));
    Map<String, List<Integer>> variables =
        index(outline.variables().size(), id -> variableName(outline, id));
    Sightings seen = Sightings.none();
    SortedSet<String> stale = new TreeSet<>();
    for (MatchResult line : lines.stream().flatMap(text -> LINE.matcher(text).results()).toList()) {
      boolean held = line.group(1).equals("holds");
      List<Integer> ids = (held ? variables : units).getOrDefault(line.group(3), List.of());
      if (ids.isEmpty()) {
        stale.add(line.group(3));
      }
      for (int id : ids) {
        if (held) {
          seen.holds().put(id, 0);
        } else {
          (line.group(1).equals("touches") ? seen.touches() : seen.receives())
              .merge(
                  id, outline.units().get(id).line() + Integer.parseInt(line.group(2)), Math::min);
        }
      }
    }
    if (!stale.isEmpty()) {
      diagnostics.warn(
          stale.first(),
          "a trace names this, and the script no longer has it"
              + (stale.size() > 1 ? ", nor " + (stale.size() - 1) + " more" : ""),
          "Delete the trace and record it again, or calls that it allowed may be stopped.");
    }
    return seen;
  }

  public String format() {
    return Stream.concat(Stream.of(HEADER), lines.stream()).collect(joining("\n", "", "\n"));
  }

  private static Map<String, List<Integer>> index(int count, Function<Integer, String> name) {
    return IntStream.range(0, count).boxed().collect(Collectors.groupingBy(name));
  }

  /** A statement goes by the hash of its text without literals, which could be guessed from it. */
  private static String unitName(Outline outline, int id) {
    Outline.Unit unit = outline.units().get(id);
    Outline.File file = outline.files().get(unit.file());
    if (!unit.name().isEmpty()) {
      return name(file, unit.name());
    }
    StringBuilder text = new StringBuilder();
    int at = unit.start();
    for (Outline.Span span : file.spans()) {
      if (span.start() >= at && span.end() <= unit.end()) {
        text.append(file.text(), at, span.start());
        at = span.end();
      }
    }
    String bare = text.append(file.text(), at, unit.end()).toString().replaceAll("\\s", "");
    return name(file, "<" + Listing.sha256(bare.getBytes(UTF_8)).substring(0, 12) + ">");
  }

  private static String variableName(Outline outline, int id) {
    Outline.Variable variable = outline.variables().get(id);
    return name(outline.files().get(variable.file()), variable.name());
  }

  private static String name(Outline.File file, String name) {
    return Diagnostic.plain(file.path() + "#" + name).strip();
  }
}
