package dev.cleave.partition.count;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The agent in a counted run. It is copied onto that JVM's boot class path, so it may use only the
 * JDK.
 *
 * <p>Whether a call crosses depends on the side of its caller, and a neutral class runs on the side
 * of its own caller. So calls are counted by their context: the latest method of each class on the
 * stack, in order. That settles it for any split, and recursion adds nothing to it.
 */
public final class Counter {
  /** In the run's folder. Each line is a count, and then the numbers of the methods. */
  static final String COUNTS = "counts";

  /** Beside it: the instrumented classes. */
  static final String CLASSES = "classes.jar";

  /** A method's number is that of its class, followed by this many bits. */
  static final int METHOD_BITS = 32;

  private static final int DEEPEST = 8;

  /** Beyond this many, a context is only the caller. */
  private static final int MOST_CONTEXTS = 50_000;

  private record Context(List<Long> methods, long type, Map<Long, Edge> calls) {}

  private record Edge(Context callee, LongAdder count) {}

  private static final Map<List<Long>, Context> CONTEXTS = new ConcurrentHashMap<>();
  private static final ThreadLocal<Context[]> CURRENT =
      ThreadLocal.withInitial(() -> new Context[] {context(List.of())});

  private Counter() {}

  public static void premain(String folder, Instrumentation jvm) throws IOException {
    Map<String, byte[]> classes = new HashMap<>();
    try (ZipFile jar = new ZipFile(Path.of(folder, CLASSES).toFile())) {
      for (ZipEntry entry : jar.stream().toList()) {
        classes.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
      }
    }
    jvm.addTransformer(
        new ClassFileTransformer() {
          @Override
          public byte @Nullable [] transform(
              ClassLoader loader,
              String name,
              Class<?> old,
              ProtectionDomain domain,
              byte[] bytes) {
            return classes.get(name + ".class");
          }
        });
    Runtime.getRuntime().addShutdownHook(new Thread(() -> write(Path.of(folder, COUNTS))));
  }

  /** Returns the caller's context. */
  public static Object enter(long method) {
    Context[] current = CURRENT.get();
    Context caller = current[0];
    if (caller.type != method >> METHOD_BITS) {
      Edge edge = edge(caller, method);
      edge.count.increment();
      current[0] = edge.callee;
    }
    return caller;
  }

  /** After a method has caught an exception, which may have come from a constructor. */
  public static void resume(Object caller, long method) {
    Context context = (Context) caller;
    leave(context.type == method >> METHOD_BITS ? context : edge(context, method).callee);
  }

  public static void leave(Object caller) {
    CURRENT.get()[0] = (Context) caller;
  }

  private static Edge edge(Context caller, long method) {
    Edge known = caller.calls.get(method);
    return known != null
        ? known
        : caller.calls.computeIfAbsent(
            method, _ -> new Edge(below(caller, method), new LongAdder()));
  }

  private static Context below(Context caller, long method) {
    List<Long> methods = new ArrayList<>(caller.methods);
    methods.removeIf(other -> other >> METHOD_BITS == method >> METHOD_BITS);
    methods.add(method);
    int depth = Math.min(methods.size(), CONTEXTS.size() < MOST_CONTEXTS ? DEEPEST : 1);
    return context(List.copyOf(methods.subList(methods.size() - depth, methods.size())));
  }

  private static Context context(List<Long> methods) {
    long type = methods.isEmpty() ? -1 : methods.getLast() >> METHOD_BITS;
    return CONTEXTS.computeIfAbsent(
        methods, _ -> new Context(methods, type, new ConcurrentHashMap<>()));
  }

  private static void write(Path file) {
    List<String> lines = new ArrayList<>();
    for (Context caller : CONTEXTS.values()) {
      String above = caller.methods.stream().map(method -> " " + method).collect(joining());
      caller.calls.forEach((method, edge) -> lines.add(edge.count.sum() + above + " " + method));
    }
    try {
      Files.move(Files.write(file.resolveSibling("draft"), lines), file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
