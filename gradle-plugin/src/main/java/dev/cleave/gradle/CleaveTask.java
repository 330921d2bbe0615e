package dev.cleave.gradle;

import dev.cleave.tooling.Jdks;
import dev.cleave.tooling.Tool;
import dev.cleave.tooling.ToolFailure;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Internal;
import org.gradle.jvm.toolchain.JavaLanguageVersion;
import org.gradle.jvm.toolchain.JavaToolchainService;

/** What the tasks share. */
public abstract class CleaveTask extends DefaultTask {
  /** The command's own jars. */
  @Classpath
  public abstract ConfigurableFileCollection getTool();

  /** Where it runs. */
  @Internal
  public abstract DirectoryProperty getFolder();

  @Inject
  @SuppressWarnings("JavaxInjectOnAbstractMethod") // That is how Gradle gives a task its services.
  protected abstract JavaToolchainService getToolchains();

  final Path jdk() {
    return Jdks.find(this::toolchain);
  }

  private List<Path> toolchain() {
    try {
      return List.of(
          getToolchains()
              .compilerFor(
                  wanted -> wanted.getLanguageVersion().set(JavaLanguageVersion.of(Jdks.RELEASE)))
              .get()
              .getMetadata()
              .getInstallationPath()
              .getAsFile()
              .toPath());
    } catch (RuntimeException gradleKnowsOfNone) {
      return List.of();
    }
  }

  final void cleave(Stream<List<String>> arguments) {
    try {
      new Tool(
              jdk(),
              getTool().getFiles().stream().map(File::toPath).toList(),
              getFolder().get().getAsFile().toPath())
          .run(arguments.flatMap(List::stream).toList(), getLogger()::lifecycle, getLogger()::warn);
    } catch (ToolFailure e) {
      throw new GradleException(String.valueOf(e.getMessage()));
    }
  }
}
