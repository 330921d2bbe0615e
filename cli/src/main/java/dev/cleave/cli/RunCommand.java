package dev.cleave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a split application, as java -jar DIST/host.jar does.")
final class RunCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DIST", description = "The folder that cleave build wrote.")
  private Path dist = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "ARGS",
      description = "The application's arguments, after --.")
  private List<String> arguments = List.of();

  @CommandLine.Option(
      names = "--profile",
      description = "Print the busiest entries when the program ends.")
  private boolean profile;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Dists.jdkTool("java"), "-jar", Dists.hostJar(dist).toAbsolutePath().toString()));
    if (profile) {
      command.add(1, "-D" + dev.cleave.host.metrics.Profile.PROPERTY + "=true");
    }
    command.addAll(arguments);
    Process host = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(host)));
    return host.waitFor();
  }

  private static void stop(Process host) {
    host.destroy();
    host.onExit().join();
  }
}
