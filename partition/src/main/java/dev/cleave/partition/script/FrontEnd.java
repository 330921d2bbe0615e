package dev.cleave.partition.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.script.engine.Engines;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Split;
import dev.cleave.script.internal.Language;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** A language's front end, which is written in that language and so runs in a JVM of its own. */
final class FrontEnd implements AutoCloseable {
  private static final int LINES_SHOWN = 6;

  private final Gson gson = new Gson();
  private final Path log = Files.createTempFile("cleave-front-end", ".log");
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  /** A program's paths are relative to {@code root}. */
  FrontEnd(Language language, Path root, Consumer<String> progress) throws IOException {
    List<String> command = new ArrayList<>(List.of(Jdk.home().resolve("bin/java").toString()));
    try {
      // It ends long before an optimizing compiler would pay.
      command.addAll(new Engines(Set.of(language), false, progress).optionsInCache());
      command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmn256m"));
      command.addAll(List.of("dev.cleave.polyglot.FrontEnd", language.id, root.toString()));
      process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    } catch (IOException | RuntimeException e) {
      Files.delete(log);
      throw e;
    }
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  /** Stops at a syntax error, or at an import that is not available. */
  Outline outline(String main, Diagnostics diagnostics) throws IOException {
    Outline outline = gson.fromJson(ask("outline", Map.of("main", main)), Outline.class);
    for (Outline.Fault fault : outline.errors()) {
      String file = Objects.requireNonNullElse(fault.file(), main);
      diagnostics.error(
          fault.line() > 0 ? file + ":" + fault.line() : file, fault.what(), fault.fix());
    }
    diagnostics.stopOnErrors();
    return outline;
  }

  /** The bundles of the program that was outlined last: host and enclave, or else whole. */
  Function<String, String> emit(Split split) throws IOException {
    JsonObject bundles = gson.fromJson(ask("emit", split), JsonObject.class);
    return side -> bundles.get(side).getAsString();
  }

  private String ask(String method, Object argument) throws IOException {
    String reply;
    try {
      requests.write(method + " " + gson.toJson(argument) + "\n");
      requests.flush();
      reply = replies.readLine();
    } catch (IOException e) {
      reply = null;
    }
    if (reply == null) {
      process.onExit().join();
      throw new BuildFailure(
          "",
          "the script could not be read: "
              + new String(Files.readAllBytes(log), UTF_8)
                  .lines()
                  .limit(LINES_SHOWN)
                  .map(String::strip)
                  .collect(joining(" ")),
          "This is a bug in Cleave, unless memory ran out. Please report it.");
    }
    return reply;
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    Files.delete(log);
  }
}
