package dev.cleave.cli;

import dev.cleave.Trusted;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "classpath", description = "Prints the path of the API jar, to compile against.")
final class ClasspathCommand implements Callable<Integer> {
  @Override
  public Integer call() throws URISyntaxException {
    System.out.println(
        Path.of(Trusted.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    return 0;
  }
}
