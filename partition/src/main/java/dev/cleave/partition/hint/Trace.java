package dev.cleave.partition.hint;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.config.ConfigText;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What runs of a program reached. The file is sorted lines of text, so two merge by their union:
 *
 * <pre>
 * cleave-trace 1
 * jdk 25.0.3+9-LTS by Eclipse Adoptium on linux-x64
 * load com.acme.Plugin
 * resource com/acme/rules.txt
 * run com.acme.Plugin#start()V
 * </pre>
 *
 * <p>Format 2 adds lines that count calls, and is written only if there are some:
 *
 * <pre>
 * count com.acme.Main#main()V &gt; com.acme.Plugin#start()V 12
 * </pre>
 *
 * @param lines all but the counts. A build reads only these, since counts differ from run to run.
 * @param counts for each chain of methods, how often the last was called by way of the others
 */
public record Trace(SortedSet<String> lines, SortedMap<String, Long> counts) {
  /** Between the methods of a chain. */
  public static final String CALLS = " > ";

  public static final String JDK = "jdk ";
  public static final String LOAD = "load ";
  public static final String RESOURCE = "resource ";
  public static final String RUN = "run ";
  static final String ON = " on ";
  private static final String NAME = "cleave-trace ";
  private static final String HEADER = NAME + "1";
  private static final String COUNTED_HEADER = NAME + "2";
  private static final Pattern COUNT = Pattern.compile("count ([^#]+#.+) (\\d{1,15})");
  private static final Pattern LINE =
      Pattern.compile("(jdk|load|resource) .+|run [^#]+#[^(]+\\(.*\\).+");

  public Trace(SortedSet<String> lines) {
    this(lines, new TreeMap<>());
  }

  public static Trace readAll(List<Path> files) {
    Trace all = new Trace(new TreeSet<>());
    files.forEach(file -> all.add(read(file)));
    return all;
  }

  /** Adds another run to this one. */
  public void add(Trace other) {
    lines.addAll(other.lines);
    other.counts.forEach((chain, count) -> counts.merge(chain, count, Long::sum));
  }

  private static Trace read(Path file) {
    String fix = "Record it with cleave trace.";
    List<String> lines =
        ConfigText.read(file, "trace", 256, fix).lines().map(String::strip).toList();
    if (lines.stream()
        .filter(line -> !line.isEmpty())
        .findFirst()
        .filter(line -> line.startsWith(NAME))
        .isEmpty()) {
      throw new BuildFailure(
          file.toString(), "this is not a trace: it does not start with \"" + HEADER + "\"", fix);
    }
    Trace facts = new Trace(new TreeSet<>());
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher count = COUNT.matcher(line);
      boolean header = line.equals(HEADER) || line.equals(COUNTED_HEADER);
      if (LINE.matcher(line).matches()) {
        facts.lines.add(line);
      } else if (count.matches()) {
        facts.counts.merge(count.group(1), Long.valueOf(count.group(2)), Long::sum);
      } else if (line.startsWith(NAME) && !header) {
        throw new BuildFailure(
            file + ":" + (i + 1),
            "this trace has a format that a later Cleave writes",
            "Use that version, or record it again.");
      } else if (!line.isEmpty() && !header && !line.startsWith("#")) {
        throw new BuildFailure(
            file + ":" + (i + 1),
            "this line does not belong in a trace",
            "Remove it, or record the trace again.");
      }
    }
    return facts;
  }

  /** What follows {@link #JDK}. */
  public static String nameOf(Jdk jdk) {
    return jdk.release() + ON + jdk.platform();
  }

  public static String lineOf(JavaMethod method) {
    return RUN + nameOf(method);
  }

  public static String nameOf(JavaMethod method) {
    return method.owner() + "#" + method.signature();
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  /** The rest of each line of a kind. */
  public List<String> all(String kind) {
    return lines.subSet(kind, kind + Character.MAX_VALUE).stream()
        .map(line -> line.substring(kind.length()))
        .toList();
  }

  /** Those that the program still has. */
  public List<JavaMethod> methods(Program program) {
    return all(RUN).stream()
        .map(text -> text.split("#", 2))
        .flatMap(
            parts ->
                Stream.ofNullable(program.find(parts[0].replace('.', '/')))
                    .flatMap(type -> Stream.ofNullable(type.method(parts[1]))))
        .toList();
  }

  public List<JavaClass> classes(Program program) {
    return all(LOAD).stream()
        .flatMap(name -> Stream.ofNullable(program.find(name.replace('.', '/'))))
        .toList();
  }

  public String format() {
    return Stream.of(
            Stream.of(counts.isEmpty() ? HEADER : COUNTED_HEADER),
            counts.entrySet().stream()
                .map(count -> "count " + count.getKey() + " " + count.getValue()),
            lines.stream())
        .flatMap(part -> part)
        .collect(joining("\n", "", "\n"));
  }
}
