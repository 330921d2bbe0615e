package dev.cleave.partition.script;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.config.Options;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.script.engine.Engines;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Sightings;
import dev.cleave.partition.script.side.Split;
import dev.cleave.partition.script.side.Splitter;
import dev.cleave.script.internal.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run of a whole script in one process, on the engine of a split one: traced, or as it is. */
public final class UnsplitRun implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("cleave-script");
  private final Path events = folder.resolve("events");
  private @Nullable Outline outline;

  public UnsplitRun() throws IOException {}

  /** Returns the arguments of {@code java}, which the script's own may follow. */
  public List<String> prepare(
      Path script, Optional<Path> settings, boolean traced, Consumer<String> progress)
      throws IOException {
    Diagnostics quiet = new Diagnostics(_ -> {});
    Config config = ConfigReader.read(settings, Options.NONE, quiet);
    Language language = Scripts.languageOf(script);
    Path bundle = folder.resolve("bundle");
    try (FrontEnd frontEnd = new FrontEnd(language, Scripts.rootOf(script), progress)) {
      outline = frontEnd.outline(Scripts.nameOf(script), quiet);
      Split split =
          new Splitter(outline, Sightings.none(), Optional.empty())
              .split(traced ? Split.Mode.TRACE : Split.Mode.PLAIN);
      Files.writeString(bundle, frontEnd.emit(split).apply("whole"));
    }
    List<String> launch =
        new ArrayList<>(
            new Engines(Set.of(language), config.optimizeScripts(), progress).optionsInCache());
    launch.addAll(Scripts.hostTuning(config));
    launch.addAll(
        List.of(
            "dev.cleave.polyglot.Unsplit",
            language.id,
            bundle.toString(),
            traced ? events.toString() : ""));
    return launch;
  }

  public ScriptTrace read() throws IOException {
    if (!Files.exists(events)) {
      throw new BuildFailure(
          "", "the script was stopped before it could write its trace", "Let it run to its end.");
    }
    return ScriptTrace.of(Files.readAllLines(events), requireNonNull(outline));
  }

  @Override
  public void close() throws IOException {
    Folders.delete(folder);
  }
}
