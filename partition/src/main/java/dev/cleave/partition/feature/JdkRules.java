package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Applies {@code jdk-rules.txt}, which describes its own syntax. */
final class JdkRules implements Feature {
  private final Analysis analysis;
  private final World world;
  private final Map<JavaMethod, List<List<String>>> effects = new HashMap<>();

  JdkRules(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
  }

  @Override
  public void start() {
    List<List<String>> block = new ArrayList<>();
    Point root = null;
    boolean wanted = false;
    List<Runnable> undo = new ArrayList<>();
    for (List<String> row : Table.rows(JdkRules.class, "jdk-rules.txt")) {
      List<String> rest = row.subList(1, row.size());
      switch (row.getFirst()) {
        case "always" -> root = analysis.root(String.join(" ", rest));
        case "when" -> {
          root = null;
          block = new ArrayList<>();
          for (JavaMethod trigger : methods(rest)) {
            if (effects.put(trigger, block) != null) {
              throw new IllegalStateException(trigger + " has two blocks");
            }
          }
        }
        case "unless" -> {
          wanted = world.uses().stream().anyMatch(anyOf(rest));
          undo = new ArrayList<>();
        }
        case "until" -> {
          if (!wanted) {
            undoOnCall(rest.getFirst(), rest.subList(1, rest.size()), undo);
          }
        }
        case "never", "skip", "gives" -> {
          if (!wanted) {
            fold(row.getFirst(), rest, undo);
          }
        }
        default -> {
          if (root == null) {
            block.add(row);
          } else {
            Point at = root;
            analysis.agenda.later(() -> apply(row, at));
          }
        }
      }
    }
  }

  private void fold(String word, List<String> rest, List<Runnable> undo) {
    for (JavaMethod method : methods(word.equals("never") ? rest : rest.subList(0, 1))) {
      switch (word) {
        case "never" -> analysis.assume(method, Value.NONE);
        case "gives" -> analysis.replace(method, Value.of(Integer.parseInt(rest.get(1))));
        default -> rest.stream().skip(1).forEach(callee -> analysis.cut(method, callee));
      }
      undo.add(() -> analysis.admit(method));
    }
  }

  private void undoOnCall(String callee, List<String> harmless, List<Runnable> undo) {
    Predicate<String> isHarmless = anyOf(harmless);
    analysis.afterCall(
        owner(callee),
        member(callee),
        call -> {
          if (!isHarmless.test(call.caller().owner().name() + "#" + call.caller().name())) {
            undo.forEach(Runnable::run);
            undo.clear();
          }
        });
  }

  @Override
  public void onReached(JavaMethod method) {
    List<List<String>> block = effects.get(method);
    if (block != null) {
      Point at = analysis.onBehalfOf(method, "by name, or from native or generated code");
      block.forEach(row -> apply(row, at));
    }
  }

  private void apply(List<String> row, Point at) {
    List<String> names = row.subList(1, row.size());
    switch (row.getFirst()) {
      case "call" -> methods(names).forEach(method -> analysis.invoke(method, at));
      case "keep" -> methods(names).forEach(method -> analysis.invokeExactly(method, at));
      case "link" -> methods(names).forEach(method -> analysis.link(method, at));
      case "make" -> classes(names).forEach(name -> analysis.make(name, at));
      case "load" -> need(names, Need.MEMBERS, at);
      case "init" -> need(names, Need.INITIALIZED, at);
      case "fill" -> {
        need(names, Need.INSTANCES, at);
        for (String name : classes(names)) {
          analysis.pools.escape(Value.of(analysis.types.named(name).exact));
          JavaClass type = analysis.program.get(name);
          analysis.fields.open(
              type, field -> (requireNonNull(type.field(field)).access & ACC_STATIC) == 0);
        }
      }
      case "open" ->
          names.forEach(
              name -> classes(List.of(owner(name))).forEach(owner -> open(owner, member(name))));
      case "file" -> world.findings().jdkFiles().addAll(names);
      case "resource" ->
          names.forEach(
              name ->
                  world.modules().stream()
                      .flatMap(module -> world.inputs().jdk().resourceNames(module).stream())
                      .filter(Pattern.compile(regex(name)).asMatchPredicate())
                      .forEach(world.findings().resources()::add));
      default ->
          throw new IllegalStateException("jdk-rules.txt has the unknown word " + row.getFirst());
    }
  }

  private void need(List<String> names, Need level, Point at) {
    classes(names).forEach(name -> analysis.classes.need(analysis.types.named(name), level, at));
  }

  private void open(String className, String fields) {
    Optional.ofNullable(analysis.types.named(className).declaration)
        .ifPresent(type -> analysis.fields.open(type, Pattern.compile(fields).asMatchPredicate()));
  }

  /**
   * A name in a linked module that matches nothing is a mistake in the table, or a JDK that has
   * changed.
   */
  private <T> List<T> found(String name, List<T> matches) {
    String module = world.inputs().jdk().moduleOf(owner(name));
    if (matches.isEmpty()
        && module != null
        && world.modules().contains(module)
        && System.getenv("CLEAVE_DEBUG") != null) {
      world
          .diagnostics()
          .warn("jdk-rules.txt", name + " matches nothing in this JDK", "Update the table.");
    }
    return matches;
  }

  private List<String> classes(List<String> names) {
    return names.stream().flatMap(name -> found(name, matching(name)).stream()).toList();
  }

  private List<String> matching(String name) {
    if (!name.contains("*") && !name.contains("{")) {
      return analysis.types.named(name).declaration == null ? List.of() : List.of(name);
    }
    String prefix = name.replaceFirst("[*{].*", "");
    Pattern pattern = Pattern.compile(regex(name));
    return world.jdkClasses(type -> type.startsWith(prefix) && pattern.matcher(type).matches());
  }

  private List<JavaMethod> methods(List<String> names) {
    List<JavaMethod> all = new ArrayList<>();
    for (String name : names) {
      Pattern member = Pattern.compile(member(name) + (name.contains("(") ? ".*" : "\\(.*"));
      all.addAll(
          found(
              name,
              matching(owner(name)).stream()
                  .flatMap(owner -> analysis.methods(owner, _ -> true).stream())
                  .filter(
                      method ->
                          !method.name().equals("<clinit>")
                              && member.matcher(method.signature()).matches())
                  .toList()));
    }
    return all;
  }

  private static String owner(String name) {
    return name.replaceFirst("#.*", "");
  }

  private static String member(String name) {
    return regex(name.substring(name.indexOf('#') + 1));
  }

  private static Predicate<String> anyOf(List<String> globs) {
    return Pattern.compile(globs.stream().map(JdkRules::regex).collect(joining("|")))
        .asMatchPredicate();
  }

  private static String regex(String glob) {
    return glob.replaceAll("[$()\\[.]", "\\\\$0")
        .replace("*", "[^(]*")
        .replace("{", "(?:")
        .replace('}', ')')
        .replace(',', '|');
  }
}
