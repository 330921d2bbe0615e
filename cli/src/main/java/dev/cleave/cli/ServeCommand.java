package dev.cleave.cli;

import dev.cleave.EnclaveException;
import dev.cleave.attest.KeyFiles;
import dev.cleave.host.Launch;
import dev.cleave.internal.Durations;
import dev.cleave.internal.Settings;
import dev.cleave.partition.config.Custody;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.service.AuditLog;
import dev.cleave.service.Orphans;
import dev.cleave.service.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "serve",
    description = "Runs an enclave as a service, for hosts of other users to attach to.",
    footer = {
      "",
      "Example:",
      "  cleave serve dist --socket /run/vault/enclave.sock --allow-user app",
      "  CLEAVE_SERVICE=/run/vault/enclave.sock java -jar dist/host.jar    # as app"
    })
final class ServeCommand implements Runnable {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec command;

  @Parameters(paramLabel = "DIST", description = "The folder that cleave build wrote.")
  private Path dist = Path.of("");

  @Option(
      names = "--allow-user",
      paramLabel = "USER",
      split = ",",
      description = "A user, by name or number, whose hosts may attach. Default: only this one.")
  private List<String> users = List.of();

  @Option(
      names = "--socket",
      paramLabel = "PATH",
      description = "Where hosts attach. Default: service.sock in the state folder.")
  private @Nullable Path socket;

  @Option(
      names = "--state",
      paramLabel = "FOLDER",
      description =
          "For the root key, the secrets and the image's copy. Default: ~/.local/state/cleave.")
  private Path state = Settings.state();

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "Relay attested channels from HOST:PORT, or from a PORT of this machine alone.")
  private Optional<String> listen = Optional.empty();

  @Option(names = "--expect", paramLabel = "MEASUREMENT", description = "Serve only this image.")
  private Optional<String> expected = Optional.empty();

  @Option(
      names = "--tpm",
      paramLabel = "PATH",
      description = "The TPM's device, or swtpm's socket. Default: " + Launch.DEFAULT_TPM + ".")
  private String tpm = Launch.tpmOfSettings();

  @Option(
      names = "--access",
      paramLabel = "FILE",
      description = "Which users may call which entries, and how often. Default: all, freely.")
  private Optional<Path> access = Optional.empty();

  @Option(
      names = "--audit",
      paramLabel = "FILE",
      description =
          "The audit log, or - for standard output. Default: audit.log in the state folder.")
  private Optional<Path> audit = Optional.empty();

  @Option(
      names = "--secrets",
      paramLabel = "FILE",
      description = "Where each secret is kept: in files, under PKCS #11 or in Vault.")
  private Optional<Path> secrets = Optional.empty();

  @Option(
      names = "--keys",
      paramLabel = "ADDRESS",
      description = "Get secrets from cleave keys at HOST:PORT.")
  private Optional<String> broker = Optional.empty();

  @Option(
      names = "--refresh",
      paramLabel = "TIME",
      converter = Times.class,
      description = "How often to fetch the secrets again. Default: 1m.")
  private Duration refresh = Duration.ofMinutes(1);

  @Option(
      names = "--platform-root",
      paramLabel = "FILE",
      description = "A root key that replicas share, from cleave keygen --platform.")
  private Optional<Path> root = Optional.empty();

  @Option(
      names = "--probes",
      paramLabel = "ADDRESS",
      description = "Answer GET /live and /ready on HOST:PORT.")
  private Optional<String> probes = Optional.empty();

  @Option(
      names = "--drain",
      paramLabel = "TIME",
      converter = Times.class,
      description = "How long calls may go on after SIGTERM. Default: 20s.")
  private Duration drain = Duration.ofSeconds(20);

  static final class Times implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Durations.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  @Override
  public void run() {
    if (!System.getProperty("os.name", "").equals("Linux")) {
      throw new Explained("A service needs Linux. For development, build with --backend inline.");
    }
    if (socket == null && !users.isEmpty()) {
      throw new ParameterException(
          command.commandLine(),
          "Other users cannot enter the state folder, so --allow-user needs a --socket.");
    }
    Supervisor.Request request =
        new Supervisor.Request(
            dist.toAbsolutePath().normalize(),
            state.toAbsolutePath().normalize(),
            (socket != null ? socket : state.resolve("service.sock")).toAbsolutePath().normalize(),
            users,
            expected.map(hex -> hex.strip().toLowerCase(Locale.ROOT)),
            listen,
            tpm,
            access.map(AccessFile::read),
            audit
                .or(() -> Optional.of(state.resolve("audit.log")))
                .map(
                    file -> file.equals(AuditLog.OUTPUT) ? file : file.toAbsolutePath().normalize())
                .orElseThrow(),
            root,
            secrets.map(SecretsFile::new),
            broker,
            refresh,
            probes,
            drain,
            Stream.concat(access.stream(), secrets.stream()).map(Path::toAbsolutePath).toList());
    Orphans.reapFromNowOn();
    try {
      Supervisor.run(request, ready -> announce(ready, request));
    } catch (IOException e) {
      throw new Explained(e);
    } catch (EnclaveException | InterruptedException e) {
      throw new Explained(String.valueOf(e.getMessage()));
    }
  }

  private static void announce(Supervisor.Ready ready, Supervisor.Request request) {
    if (ready.admitsOwnUser()) {
      System.err.println(
          "cleave: warning: insecure: a host that runs as root or as the service's own user can"
              + " read its root key. Give each a user of its own, with --allow-user.");
    }
    System.out.println("Measurement: " + ready.measurement());
    System.out.println("Boundary:    " + ready.boundary());
    System.out.println(ready.signature().map(SignCommand::describe).orElse("Signed by:   nobody"));
    ready.platformKey().ifPresent(file -> System.out.println("Platform:    " + describe(file)));
    ready.address().ifPresent(address -> System.out.println("Listening:   " + address));
    ready.probes().ifPresent(address -> System.out.println("Probes:      " + address));
    System.out.println(
        "Ready:       CLEAVE_SERVICE=" + Diagnostic.plain(request.socket().toString()));
  }

  private static String describe(Path platformKey) {
    try {
      return Custody.FINGERPRINT + KeyFiles.fingerprint(KeyFiles.readPublic(platformKey));
    } catch (IOException e) {
      throw new Explained(e);
    }
  }
}
