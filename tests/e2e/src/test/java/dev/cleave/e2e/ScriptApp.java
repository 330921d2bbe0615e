package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.cleave.partition.disk.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A program in JavaScript or Python, in a folder of its own with the shim beside it. */
record ScriptApp(Path folder, String main) {
  /** The optimizing compiler takes an engine many seconds to start. */
  static final String QUICK = "[scripts]\noptimize = false\n";

  /** The first of the files is the main one. */
  static ScriptApp of(String... namesAndTexts) {
    ScriptApp app = new ScriptApp(Io.scratch(), namesAndTexts[0]);
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      Io.write(app.folder.resolve(namesAndTexts[i]), namesAndTexts[i + 1]);
    }
    return app.configured(QUICK);
  }

  /** A copy of a folder of the project. */
  static ScriptApp from(String source, String main) {
    ScriptApp app = new ScriptApp(Io.scratch(), main);
    Io.files(Command.ROOT.resolve(source))
        .forEach(
            (name, bytes) -> {
              if (!name.startsWith("node_modules/") && !name.endsWith(".pyc")) {
                Io.write(app.folder.resolve(name), bytes);
              }
            });
    return app.configured(QUICK);
  }

  ScriptApp configured(String toml) {
    Io.write(folder.resolve("cleave.toml"), toml);
    return this;
  }

  Path dist() {
    return folder.resolve("dist");
  }

  Result build(Object... options) {
    return Command.cleave("build", main, "--out", "dist").with(options).in(folder).run();
  }

  ScriptApp built(Object... options) {
    assertThat(build(options).succeeded().err()).doesNotContain("dev.cleave");
    return this;
  }

  Result trace(Object... arguments) {
    return Command.cleave("trace", main, "--out", "app.trace", "--")
        .with(arguments)
        .in(folder)
        .run();
  }

  Command split(Object... arguments) {
    return new App(folder).split(arguments);
  }

  /** On Node or CPython. */
  Result oracle(Object... arguments) {
    String program = main.endsWith(".py") ? "python3" : "node";
    Tools.assume(program);
    Command.cleave("shim", main).in(folder).run().succeeded();
    return new Command(program, main).with(arguments).in(folder).run();
  }

  JsonObject report() {
    return new App(folder).report();
  }

  /** For each function and class, its side and the reason. */
  Map<String, String> sides() {
    Map<String, String> sides = new TreeMap<>();
    JsonObject program =
        report().getAsJsonObject("scripts").getAsJsonArray("programs").get(0).getAsJsonObject();
    for (JsonElement file : program.getAsJsonArray("files")) {
      for (JsonElement element : file.getAsJsonObject().getAsJsonArray("parts")) {
        JsonObject part = element.getAsJsonObject();
        sides.put(
            part.get("name").getAsString(),
            part.get("side").getAsString() + ": " + part.get("reason").getAsString());
      }
    }
    sides.remove("");
    return sides;
  }

  /**
   * The files outside the image, and those in Cleave's own jars there, that hold one of the texts.
   */
  static List<String> hostFilesWith(Path dist, String... texts) {
    List<String> found = new ArrayList<>();
    for (Path file : Io.get(() -> Folders.walk(dist))) {
      String name = dist.relativize(file).toString();
      boolean engine = name.startsWith("lib/engine/") && !name.contains("cleave");
      if (Files.isRegularFile(file) && !name.startsWith("enclave/") && !engine) {
        Map<String, byte[]> contents =
            name.endsWith(".jar")
                ? Io.unzip(file)
                : Map.of("", Io.get(() -> Files.readAllBytes(file)));
        contents.forEach(
            (entry, bytes) -> {
              if (Stream.of(texts).anyMatch(new String(bytes, UTF_8)::contains)) {
                found.add(name + " " + entry);
              }
            });
      }
    }
    return found;
  }
}
