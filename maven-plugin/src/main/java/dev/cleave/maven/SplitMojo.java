package dev.cleave.maven;

import dev.cleave.tooling.Tool;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;

/**
 * Splits the project's jar or WAR. A result that is one file is attached with the classifier
 * "split".
 */
@Mojo(
    name = "split",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven fills the fields.
public class SplitMojo extends CleaveMojo {
  /** More options for cleave build, such as --debug. */
  @Parameter(property = "cleave.options")
  private String options = "";

  @Inject private MavenProjectHelper helper;

  @Override
  void run() throws MojoFailureException {
    File packaged = project.getArtifact().getFile();
    if (packaged == null || !packaged.isFile()) {
      throw new MojoFailureException(
          "The project is not packaged yet. Run mvn package, with this goal in an <execution>.");
    }
    cleave(
        Stream.of(
            List.of("build", "--if-changed", "--out=" + out),
            naming(packaged.toPath()),
            Tool.words(options)));
    for (String type : List.of("jar", "war")) {
      File host = new File(out, "host." + type);
      if (host.isFile() && !new File(out, "lib/cleave-host.jar").exists()) {
        helper.attachArtifact(project, type, "split", host);
      }
    }
  }
}
