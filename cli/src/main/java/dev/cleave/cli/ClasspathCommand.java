package dev.cleave.cli;

import static java.util.stream.Collectors.joining;

import dev.cleave.Trusted;
import dev.cleave.keys.CleaveProvider;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.processor.TrustedProcessor;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "classpath",
    description = "Prints the path of the API jar, to compile against.",
    footer = {"", "Example:", "  javac -cp \"$(cleave classpath)\" -d classes Main.java"})
final class ClasspathCommand implements Runnable {
  /** Each by one of its classes. */
  enum Part {
    API(Trusted.class),
    KEYS(CleaveProvider.class),
    PROCESSOR(TrustedProcessor.class);

    private final Class<?> member;

    Part(Class<?> member) {
      this.member = member;
    }
  }

  @Parameters(
      paramLabel = "JAR",
      description = "api (default), keys for the JCA provider, or processor for javac's checks.")
  private List<Part> parts = List.of();

  @Override
  public void run() {
    System.out.println(
        // The processor cannot run without the API.
        Stream.concat(
                parts.stream(),
                Stream.of(Part.API).filter(_ -> parts.isEmpty() || parts.contains(Part.PROCESSOR)))
            .distinct()
            .map(part -> CleaveRuntime.pathOf(part.member).toString())
            .collect(joining(File.pathSeparator)));
  }
}
