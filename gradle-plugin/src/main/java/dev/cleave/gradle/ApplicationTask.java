package dev.cleave.gradle;

import dev.cleave.tooling.Tool;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** A task that reads an application. */
public abstract class ApplicationTask extends CleaveTask {
  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getApplication();

  @Classpath
  public abstract ConfigurableFileCollection getLibraries();

  /** What the host has already where it runs. By default the {@code compileOnly} dependencies. */
  @Classpath
  public abstract ConfigurableFileCollection getProvided();

  /** By default the application plugin's, or else the jar's own. */
  @Input
  @Optional
  public abstract Property<String> getMainClass();

  /** By default {@code cleave.toml} in the project's folder, if there is one. */
  @Internal
  public abstract RegularFileProperty getConfig();

  /** More options for the command, such as {@code --debug}. */
  @Input
  public abstract ListProperty<String> getOptions();

  final File config() {
    return getConfig().orElse(getFolder().file(Tool.CONFIG)).get().getAsFile();
  }

  final List<String> naming() {
    List<String> arguments =
        new ArrayList<>(
            Tool.naming(
                getApplication().get().getAsFile().toPath(),
                getLibraries().getFiles().stream().map(File::toPath),
                getProvided().getFiles().stream().map(File::toPath)));
    if (getConfig().isPresent()) {
      arguments.add("--config=" + config());
    }
    if (getMainClass().isPresent()) {
      arguments.add("--main=" + getMainClass().get());
    }
    arguments.addAll(getOptions().get());
    return arguments;
  }
}
