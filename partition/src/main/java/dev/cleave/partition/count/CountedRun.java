package dev.cleave.partition.count;

import static java.util.stream.Collectors.joining;

import dev.cleave.Enclave;
import dev.cleave.boundary.Side;
import dev.cleave.partition.Request;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.plan.MainClass;
import dev.cleave.partition.read.Bundle;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.suggest.OwnCode;
import dev.cleave.partition.write.JarWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Prepares an unsplit run under the {@link Counter}, and turns its counts into a {@link Trace}. */
public final class CountedRun implements AutoCloseable {
  private static final String AGENT = "counter.jar";

  private final Path folder = Files.createTempDirectory("cleave-count").toRealPath();
  private final Map<Long, String> names = new HashMap<>();

  public CountedRun() throws IOException {}

  /** Whether a program has no enclave yet, so that only its calls can be recorded. */
  public static boolean isAllThereIs(Request request) throws IOException {
    Diagnostics diagnostics = new Diagnostics(_ -> {});
    Config config = ConfigReader.read(request.config(), request.options(), diagnostics);
    if (config.whole() || !config.trusted().isEmpty()) {
      return false;
    }
    try (Inputs inputs = inputs(request, config, diagnostics)) {
      return !new OwnCode(inputs, config, diagnostics).trustsAny();
    }
  }

  private static Inputs inputs(Request request, Config config, Diagnostics diagnostics) {
    return Inputs.read(
        request.application(),
        request.classPath(),
        request.provided(),
        Jdk.of(config.targetJdk()),
        diagnostics);
  }

  /** Returns the arguments of {@code java} that come before the program's own. */
  public List<String> prepare(Request request) throws IOException {
    Diagnostics diagnostics = new Diagnostics(_ -> {});
    Config config = ConfigReader.read(request.config(), request.options(), diagnostics);
    try (Inputs inputs = inputs(request, config, diagnostics)) {
      OwnCode own = new OwnCode(inputs, config, diagnostics);
      try (JarWriter jar = new JarWriter(folder.resolve(Counter.CLASSES), false)) {
        int number = 0;
        for (JavaClass type : inputs.classes()) {
          if (own.has(type)) {
            jar.add(type.name() + ".class", CountedClass.of(type, number++, names));
          }
        }
      }
      String agent = "-javaagent:" + writeAgent() + "=" + folder;
      if (inputs.containers().getFirst() instanceof Bundle) {
        return List.of(agent, "-jar", request.application().toString());
      }
      JavaClass main =
          MainClass.find(inputs, inputs.program(Side.HOST), config, diagnostics)
              .orElseThrow(
                  () ->
                      new BuildFailure(
                          request.application().toString(),
                          "there is no main class to run",
                          "Name one with --main."));
      String classPath =
          inputs.containers().stream()
              .map(container -> container.path().toString())
              .collect(joining(File.pathSeparator));
      return List.of(agent, "-cp", classPath, main.toString());
    }
  }

  /** It also puts the API on the class path, since the application need not carry it. */
  private Path writeAgent() throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", Counter.class.getName());
    attributes.putValue("Boot-Class-Path", "boot.jar");
    attributes.put(
        Attributes.Name.CLASS_PATH, CleaveRuntime.pathOf(Enclave.class).toUri().toString());
    try (JarWriter boot = new JarWriter(folder.resolve("boot.jar"), false)) {
      for (JavaClass type : CleaveRuntime.module(Counter.class)) {
        if ((type + "$").startsWith(Counter.class.getName() + "$")) {
          boot.add(type.name() + ".class", type.bytes());
        }
      }
    }
    Path agent = folder.resolve(AGENT);
    new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    return agent;
  }

  /** After the program has ended. */
  public Trace read() throws IOException {
    Path file = folder.resolve(Counter.COUNTS);
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    if (lines.isEmpty()) {
      throw new BuildFailure(
          "",
          "nothing was counted: the program did not start, or it was killed",
          "Let it exit, or stop it with Ctrl-C.");
    }
    Trace trace = new Trace(new TreeSet<>());
    for (String line : lines) {
      List<Long> numbers = Stream.of(line.split(" ", -1)).map(Long::valueOf).toList();
      trace
          .counts()
          .put(
              numbers.stream().skip(1).map(names::get).collect(joining(Trace.CALLS)),
              numbers.getFirst());
    }
    return trace;
  }

  @Override
  public void close() throws IOException {
    Folders.delete(folder);
  }
}
