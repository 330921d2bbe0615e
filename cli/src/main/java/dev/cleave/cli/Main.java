package dev.cleave.cli;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.shield.ShieldException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Exit status: 0 done, 1 refused or failed, 2 wrong usage. */
@Command(
    name = "cleave",
    description = "Splits a JVM application so that its trusted classes run in an enclave.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      DemoCommand.class,
      SuggestCommand.class,
      BuildCommand.class,
      TraceCommand.class,
      WhyCommand.class,
      ReportCommand.class,
      RunCommand.class,
      MeasureCommand.class,
      KeygenCommand.class,
      SignCommand.class,
      ServeCommand.class,
      OciCommand.class,
      VerifyCommand.class,
      ProvisionCommand.class,
      KeysCommand.class,
      WrapCommand.class,
      EncryptCommand.class,
      JobCommand.class,
      DecryptCommand.class,
      ClasspathCommand.class,
      ShimCommand.class,
      DoctorCommand.class,
      CompletionCommand.class
    },
    footer = {
      "",
      "Example:",
      "  javac -cp \"$(cleave classpath)\" -d classes src/*.java",
      "  cleave build classes --out dist",
      "  java -jar dist/host.jar"
    })
public final class Main {
  private static final int FAILED = 1;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  /** Runs one command and returns its exit status. */
  public static int run(String... args) {
    CommandLine command =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true);
    command.setExecutionExceptionHandler((failure, _, _) -> report(failure));

    try {
      return command.execute(args);
    } catch (OutOfMemoryError e) {
      return report(
          new BuildFailure(
              "", "the build ran out of memory", "Give it more, as in CLEAVE_OPTS=-Xmx4g."));
    }
  }

  private static int report(Exception failure) {
    if (failure instanceof BuildFailure) {
      System.err.println(failure.getMessage());
    } else if (failure instanceof Explained || failure instanceof ShieldException) {
      System.err.println("error: " + Diagnostic.plain(String.valueOf(failure.getMessage())));
    } else if (System.getenv("CLEAVE_DEBUG") != null) {
      failure.printStackTrace();
    } else {
      System.err.println(
          new Diagnostic(
                  "",
                  "Cleave failed: " + failure,
                  "This is a bug. Run again with CLEAVE_DEBUG=1, and report what it prints.")
              .format("error"));
    }
    return FAILED;
  }

  /** The version in the tool's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"cleave " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
