package dev.cleave.tooling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * The cleave command, in a JVM of its own.
 *
 * @param jars the command's own
 * @param folder where it runs, and looks for {@code cleave.toml}
 */
public record Tool(Path jdk, List<Path> jars, Path folder) {
  public static final String CONFIG = "cleave.toml";

  /** The arguments that name an application and its libraries. */
  public static List<String> naming(
      Path application, Stream<Path> libraries, Stream<Path> provided) {
    return Stream.of(
            Stream.of(application.toAbsolutePath().toString()),
            each("--classpath=", libraries),
            each("--provided=", provided))
        .flatMap(arguments -> arguments)
        .toList();
  }

  private static Stream<String> each(String option, Stream<Path> libraries) {
    return libraries.filter(Files::exists).map(library -> option + library.toAbsolutePath());
  }

  /** Whether a file is a Spring Boot jar or a WAR, which holds its libraries. */
  public static boolean holdsLibraries(Path application) {
    try (ZipFile zip = new ZipFile(application.toFile())) {
      return zip.stream()
          .anyMatch(entry -> entry.getName().matches("(BOOT|WEB)-INF/(classes|lib)/.+"));
    } catch (IOException notAJar) {
      return false;
    }
  }

  public ProcessBuilder command(List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                jdk.resolve("bin/java").toString(),
                "-XX:+UseParallelGC",
                "-XX:NewSize=384m",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:TieredStopAtLevel=1",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8"));
    command.addAll(words(Objects.requireNonNullElse(System.getenv("CLEAVE_OPTS"), "")));
    command.addAll(
        List.of(
            "-cp",
            jars.stream().map(Path::toString).collect(joining(File.pathSeparator)),
            "dev.cleave.cli.Main"));
    command.addAll(arguments);
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  /** Splits at spaces, except within quotes. */
  public static List<String> words(String line) {
    return Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)+")
        .matcher(line)
        .results()
        .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
        .toList();
  }

  /**
   * Runs it to its end, and passes on each line that it prints. The lines of an error become the
   * message of a {@link ToolFailure}.
   */
  public void run(List<String> arguments, Consumer<String> information, Consumer<String> warning) {
    List<String> errors = new ArrayList<>();
    Process process = null;
    try {
      process = command(arguments).redirectErrorStream(true).start();
      process.getOutputStream().close();
      try (BufferedReader lines = process.inputReader(UTF_8)) {
        Consumer<String> kind = information;
        for (String line; (line = lines.readLine()) != null; ) {
          // An indented line, such as a step of a path or a fix, belongs to the one before.
          if (!line.startsWith("  ")) {
            kind =
                line.startsWith("error: ")
                    ? errors::add
                    : line.startsWith("warning: ") ? warning : information;
          }
          kind.accept(line.replaceFirst("^(error|warning): ", ""));
        }
      }
      if (process.waitFor() != 0) {
        throw new ToolFailure(
            errors.isEmpty()
                ? "cleave "
                    + arguments.get(0)
                    + " ended with status "
                    + process.exitValue()
                    + "; its output is above"
                : String.join("\n", errors));
      }
      errors.forEach(warning);
    } catch (IOException e) {
      throw new ToolFailure("The JDK at " + jdk + " cannot be run: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolFailure("The build was interrupted.");
    } finally {
      if (process != null) {
        process.destroy();
      }
    }
  }
}
