package dev.cleave.maven;

import dev.cleave.tooling.Jdks;
import dev.cleave.tooling.Tool;
import dev.cleave.tooling.ToolFailure;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** What the goals share. */
@SuppressWarnings("NullAway.Init") // Maven fills the fields.
abstract class CleaveMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  /** The folder that the split program is written to. */
  @Parameter(property = "cleave.out", defaultValue = "${project.build.directory}/cleave")
  File out;

  /** The configuration. By default it is cleave.toml beside the pom, if there is one. */
  @Parameter(property = "cleave.config")
  private @Nullable File config;

  /** Does nothing. */
  @Parameter(property = "cleave.skip")
  private boolean skip;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
  private List<Artifact> ownJars;

  @Inject private ToolchainManager toolchains;

  abstract void run() throws MojoFailureException;

  @Override
  public final void execute() throws MojoFailureException {
    if (skip || project.getPackaging().equals("pom")) {
      getLog().info("Skipped, as " + (skip ? "cleave.skip is set" : "this module has no classes"));
      return;
    }
    try {
      run();
    } catch (ToolFailure e) {
      throw new MojoFailureException(e.getMessage());
    }
  }

  /** Whether no other module is being built, so that the user must mean this one. */
  final boolean isAlone() {
    return session.getProjects().size() == 1;
  }

  final void cleave(Stream<List<String>> arguments) {
    Path jdk =
        Jdks.find(
            () ->
                toolchains.getToolchains(session, "jdk", null).stream()
                    .flatMap(toolchain -> Stream.ofNullable(toolchain.findTool("javac")))
                    .flatMap(javac -> Jdks.homeOf(Path.of(javac)).stream())
                    .toList());
    getLog().debug("Using the JDK at " + jdk);
    new Tool(
            jdk,
            ownJars.stream().map(jar -> jar.getFile().toPath()).toList(),
            project.getBasedir().toPath())
        .run(arguments.flatMap(List::stream).toList(), getLog()::info, getLog()::warn);
  }

  /**
   * The arguments that name the application, its configuration and those of its libraries that it
   * does not hold.
   */
  final List<String> naming(Path application) {
    Stream<Path> libraries =
        Tool.holdsLibraries(application)
            ? Stream.empty()
            : inScopes(Set.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_RUNTIME));
    return Stream.concat(
            Tool.naming(application, libraries, inScopes(Set.of(Artifact.SCOPE_PROVIDED))).stream(),
            Stream.ofNullable(config).map(file -> "--config=" + file))
        .toList();
  }

  private Stream<Path> inScopes(Set<String> scopes) {
    return project.getArtifacts().stream()
        .filter(
            library ->
                scopes.contains(library.getScope())
                    && library.getArtifactHandler().isAddedToClasspath())
        .map(library -> library.getFile().toPath());
  }
}
