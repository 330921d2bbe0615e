package dev.cleave.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.tooling.Jdks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Runs {@code cleave build}. */
public abstract class SplitTask extends ApplicationTask {
  private static final Pattern FILE_LISTS =
      Pattern.compile(
          "(?m)^\\s*[\"']?(?:trace|(?:remote\\.)?(?:clients|provisioners))[\"']?\\s*=\\s*\\[[^]]*");
  private static final Pattern QUOTED = Pattern.compile("[\"']([^\"'\\n]+)[\"']");

  @OutputDirectory
  public abstract DirectoryProperty getOut();

  /** Whether the application plugin makes archives beside it, which are not split. */
  @Internal
  public abstract Property<Boolean> getDistributed();

  /** The image is linked from it. */
  @Input
  public String getJdkRelease() {
    return Jdks.describe(jdk());
  }

  /** The configuration, and the traces and keys that it names. */
  @InputFiles
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public List<File> getSettings() throws IOException {
    Path config = config().toPath();
    // Dropping the zeros reads UTF-16 well enough to find the names.
    String text =
        Files.isRegularFile(config)
            ? new String(Files.readAllBytes(config), UTF_8).replace("\0", "")
            : "";
    Stream<Path> named =
        FILE_LISTS
            .matcher(text)
            .results()
            .flatMap(list -> QUOTED.matcher(list.group()).results())
            .map(name -> config.resolveSibling(name.group(1)));
    return Stream.concat(Stream.of(config), named).map(Path::toFile).toList();
  }

  @TaskAction
  public void split() {
    cleave(
        Stream.of(
            List.of("build", "--if-changed", "--out=" + getOut().get().getAsFile()), naming()));
    if (getDistributed().getOrElse(false)) {
      getLogger()
          .warn(
              "The archives of distZip, distTar and installDist are not split, and run trusted"
                  + " classes on the host. Deploy {} instead.",
              getOut().get());
    }
  }
}
