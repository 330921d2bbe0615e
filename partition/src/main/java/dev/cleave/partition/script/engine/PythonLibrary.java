package dev.cleave.partition.script.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.read.Container;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks from GraalPy's library the modules that import statements can reach. */
final class PythonLibrary {
  private static final String STANDARD = "META-INF/resources/libpython/";
  private static final String CORE = "META-INF/resources/libgraalpy/";
  private static final String HOME = "python/python-home/lib/";

  /** The engine's Java imports these by name, and a codec's name may be computed. */
  private static final Pattern ALWAYS =
      Pattern.compile(
          "(encodings|importlib)(\\.(?!metadata|resources|readers|simple|abc).*)?|re|copyreg|warnings|_strptime|io|struct|collections|functools|types|typing");

  private static final Pattern IMPORT =
      Pattern.compile(
          "^([ \\t]*)(?:from +([\\w.]+) +import +(\\([^)]*\\)|.*)|import +(.*))",
          Pattern.MULTILINE);

  /** What follows this in a module runs only when it is a program. */
  private static final Pattern PROGRAM =
      Pattern.compile("^if __name__ == .__main__.:|^def _(?:test|main)\\(", Pattern.MULTILINE);

  private static final Pattern NAME = Pattern.compile("(?:^|[(,])\\s*([\\w.]+)");

  private final Container jar;

  /** Each module's entry. */
  private final Map<String, String> modules = new TreeMap<>();

  private final Set<String> kept = new TreeSet<>();

  PythonLibrary(Container jar) {
    this.jar = jar;
    for (String entry : jar.names()) {
      if (entry.startsWith(STANDARD) && entry.endsWith(".py")) {
        modules.put(moduleOf(entry.substring(STANDARD.length())), entry);
      }
    }
  }

  private static String moduleOf(String path) {
    return path.replaceFirst("(/__init__)?\\.py$", "").replace('/', '.');
  }

  /** All of it, by the paths that Truffle expects. */
  Map<String, byte[]> whole() {
    return files(modules.values().stream());
  }

  /** The same for what the named modules and the {@code sources} import, at any depth. */
  Map<String, byte[]> reachedFrom(Collection<String> names, Collection<String> sources) {
    names.forEach(this::keep);
    modules.keySet().stream().filter(ALWAYS.asMatchPredicate()).forEach(this::keep);
    sources.forEach(source -> follow("", source));
    core().forEach(entry -> follow("", new String(jar.read(entry), UTF_8)));
    return files(kept.stream().map(modules::get));
  }

  private Stream<String> core() {
    return jar.names().stream()
        .filter(entry -> entry.matches(CORE + "(modules/_)?(?!pip_)\\w+\\.py"));
  }

  private Map<String, byte[]> files(Stream<String> standard) {
    Map<String, byte[]> files = new TreeMap<>();
    Stream.concat(standard, core())
        .forEach(
            entry ->
                files.put(
                    entry
                        .replace(STANDARD, HOME + "python3.12/")
                        .replace(CORE, HOME + "graalpy25.0/"),
                    jar.read(entry)));
    return files;
  }

  private void keep(String module) {
    if (module.contains(".")) {
      keep(module.substring(0, module.lastIndexOf('.')));
    }
    String entry = modules.get(module);
    if (entry != null && kept.add(module)) {
      follow(
          entry.endsWith("/__init__.py") ? module : parent(module),
          new String(jar.read(entry), UTF_8));
    }
  }

  private void follow(String inPackage, String source) {
    Matcher program = PROGRAM.matcher(source);
    int end = program.find() ? program.start() : source.length();
    for (Matcher found = IMPORT.matcher(source); found.find(); ) {
      if (found.start() > end
          && !found.group(1).isEmpty()
          && isWithin(source, end, found.start())) {
        continue;
      }
      String from = found.group(2) == null ? "" : absolute(found.group(2), inPackage);
      keep(from);
      String names = Objects.requireNonNullElse(found.group(3), found.group(4));
      NAME.matcher(names)
          .results()
          .forEach(name -> keep(from.isEmpty() ? name.group(1) : from + "." + name.group(1)));
    }
  }

  /** Whether no line between a block's header and a place starts at the margin. */
  private static boolean isWithin(String source, int header, int place) {
    return source.substring(header, place).lines().skip(1).noneMatch(line -> line.matches("\\w.*"));
  }

  private static String absolute(String name, String inPackage) {
    if (!name.startsWith(".")) {
      return name;
    }
    String rest = name.substring(1);
    return rest.startsWith(".")
        ? absolute(rest, parent(inPackage))
        : rest.isEmpty() ? inPackage : inPackage + "." + rest;
  }

  private static String parent(String module) {
    return module.substring(0, Math.max(0, module.lastIndexOf('.')));
  }
}
