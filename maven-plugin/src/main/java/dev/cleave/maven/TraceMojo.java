package dev.cleave.maven;

import dev.cleave.tooling.Tool;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs the split program unshredded, and adds what its enclave reaches to a trace. */
@Mojo(
    name = "trace",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_CLASSES)
@SuppressWarnings("NullAway.Init") // Maven fills the fields.
public class TraceMojo extends CleaveMojo {
  /** The file to add to. List it under trace in cleave.toml. */
  @Parameter(property = "cleave.trace", defaultValue = "${project.basedir}/enclave.trace")
  private File trace;

  /** The application's arguments. */
  @Parameter(property = "cleave.args")
  private String args = "";

  /** More options for cleave trace, such as --main. */
  @Parameter(property = "cleave.options")
  private String options = "";

  @Override
  void run() {
    if (!isAlone() && project.getPlugin("dev.cleave:cleave-maven-plugin") == null) {
      getLog().info("Skipped, as this module does not use Cleave");
      return;
    }
    cleave(
        Stream.of(
            List.of("trace", "--out=" + trace),
            naming(Path.of(project.getBuild().getOutputDirectory())),
            Tool.words(options),
            List.of("--"),
            Tool.words(args)));
  }
}
