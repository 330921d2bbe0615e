package dev.cleave.gradle;

import dev.cleave.tooling.Tool;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Runs {@code cleave trace}. */
@UntrackedTask(because = "each run adds to the trace")
public abstract class TraceTask extends ApplicationTask {
  /** The file to add to. List it under {@code trace} in {@code cleave.toml}. */
  @Internal
  public abstract RegularFileProperty getTrace();

  @Internal
  @Option(option = "args", description = "The application's arguments.")
  public abstract Property<String> getArgs();

  @TaskAction
  public void trace() {
    cleave(
        Stream.of(
            List.of("trace", "--out=" + getTrace().get().getAsFile()),
            naming(),
            List.of("--"),
            Tool.words(getArgs().getOrElse(""))));
  }
}
