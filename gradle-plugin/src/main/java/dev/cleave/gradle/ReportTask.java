package dev.cleave.gradle;

import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Runs {@code cleave report}. */
@UntrackedTask(because = "it only prints")
public abstract class ReportTask extends CleaveTask {
  @InputDirectory
  public abstract DirectoryProperty getDist();

  @Internal
  @Option(option = "since", description = "An earlier output folder to compare with.")
  public abstract Property<String> getSince();

  @TaskAction
  public void report() {
    List<String> since = getSince().isPresent() ? List.of("--diff", getSince().get()) : List.of();
    cleave(Stream.of(List.of("report"), since, List.of(getDist().get().getAsFile().toString())));
  }
}
