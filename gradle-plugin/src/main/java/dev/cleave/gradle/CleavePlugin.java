package dev.cleave.gradle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;

/**
 * Adds {@code cleaveSplit}, which {@code assemble} runs, {@code cleaveTrace} and {@code
 * cleaveReport}.
 */
public final class CleavePlugin implements Plugin<Project> {
  /** The first of these tasks that a project has makes what is deployed. */
  private static final List<String> ARCHIVES = List.of("bootWar", "bootJar", "war", "jar");

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply("java");
    Configuration tool =
        project
            .getConfigurations()
            .detachedConfiguration(
                project.getDependencies().create("dev.cleave:cleave-cli:" + version()));
    FileCollection provided =
        project
            .getConfigurations()
            .getByName("compileClasspath")
            .minus(project.getConfigurations().getByName("runtimeClasspath"));
    Directory home = project.getLayout().getProjectDirectory();
    Provider<Directory> out = project.getLayout().getBuildDirectory().dir("cleave");
    TaskContainer tasks = project.getTasks();
    tasks
        .withType(CleaveTask.class)
        .configureEach(
            task -> {
              task.setGroup("build");
              task.getTool().from(tool);
              task.getFolder().convention(home);
            });
    tasks
        .withType(ApplicationTask.class)
        .configureEach(
            task -> {
              task.getMainClass().convention(mainClass(project));
              task.getProvided().from(provided);
            });

    TaskProvider<SplitTask> split =
        tasks.register(
            "cleaveSplit",
            SplitTask.class,
            task -> {
              task.setDescription("Splits the application into a host jar and an enclave image.");
              String archive =
                  ARCHIVES.stream()
                      .filter(name -> tasks.findByName(name) != null)
                      .findFirst()
                      .orElseThrow();
              task.getApplication()
                  .convention(
                      tasks
                          .named(archive, AbstractArchiveTask.class)
                          .flatMap(AbstractArchiveTask::getArchiveFile));
              if (archive.equals("jar")) {
                task.getLibraries().from(project.getConfigurations().getByName("runtimeClasspath"));
              }
              task.getOut().convention(out);
              task.getDistributed().convention(project.getPluginManager().hasPlugin("application"));
            });
    tasks.named("assemble").configure(task -> task.dependsOn(split));
    tasks.register(
        "cleaveTrace",
        TraceTask.class,
        task -> {
          task.setDescription(
              "Runs the split program unshredded, and records what its enclave reaches.");
          task.getApplication()
              .convention(
                  tasks
                      .named("jar", AbstractArchiveTask.class)
                      .flatMap(AbstractArchiveTask::getArchiveFile));
          task.getLibraries().from(project.getConfigurations().getByName("runtimeClasspath"));
          task.getTrace().convention(home.file("enclave.trace"));
        });
    tasks.register(
        "cleaveReport",
        ReportTask.class,
        task -> {
          task.setDescription("Sums up the split program.");
          task.getDist().convention(split.flatMap(SplitTask::getOut));
        });
  }

  private static Provider<String> mainClass(Project project) {
    JavaApplication application = project.getExtensions().findByType(JavaApplication.class);
    return application == null
        ? project.getObjects().property(String.class)
        : application.getMainClass();
  }

  private static String version() {
    Properties pom = new Properties();
    try (InputStream in =
        CleavePlugin.class.getResourceAsStream(
            "/META-INF/maven/dev.cleave/cleave-gradle-plugin/pom.properties")) {
      pom.load(requireNonNull(in));
      return requireNonNull(pom.getProperty("version"));
    } catch (IOException e) {
      throw new GradleException("Cleave's plugin jar is damaged. Install it again.", e);
    }
  }
}
