package dev.cleave.cli;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.Freshness;
import dev.cleave.partition.Pipeline;
import dev.cleave.partition.Request;
import dev.cleave.partition.Targets;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Digest;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.report.Leaks;
import dev.cleave.partition.report.Report;
import dev.cleave.partition.script.Scripts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "build",
    description = "Splits an application into a host jar and an enclave image.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  cleave build app.jar --out dist",
      "  cleave build app.py --trace app.trace --out dist",
      "  cleave build app.jar --classpath 'lib/*' --trusted com.acme.Signer --pack --out dist",
      "  cleave build app.jar --target linux-aarch64 --target-jdk linux-aarch64=jdk-25 --out dist"
    })
final class BuildCommand implements Callable<Integer> {
  private static final int USUAL_DEBUG_PORT = 5005;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write.")
  private Path out = Path.of("");

  @CommandLine.Mixin private ApplicationOptions application = new ApplicationOptions();

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      converter = TargetByName.class,
      completionCandidates = TargetByName.class,
      description = "One of ${COMPLETION-CANDIDATES}. The first is the default.")
  private Target target = Target.all().getFirst();

  @Option(
      names = "--shred",
      paramLabel = "MODE",
      converter = ModeByName.class,
      completionCandidates = ModeByName.class,
      description =
          "sound (default) keeps what can run, traced what the traces ran, none everything.")
  private @Nullable Shredding shredding;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "What cleave trace recorded. May be repeated.")
  private List<Path> traces = List.of();

  @Option(
      names = "--lock",
      paramLabel = "FILE",
      description = "Write the boundary to FILE if it is missing, or else build exactly that one.")
  private @Nullable Path lock;

  @Option(
      names = "--pack",
      negatable = true,
      description = "Put the image and the libraries into host.jar, to deploy one file.")
  private @Nullable Boolean pack;

  @Option(
      names = "--debug",
      description = "Insecure: give exceptions their stack frames, and let a debugger attach.")
  private boolean debug;

  @Option(
      names = "--debug-port",
      paramLabel = "PORT",
      description = "Where the debugger attaches, on loopback. Default: 5005; 0 picks a free one.")
  private @Nullable Integer port;

  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Option(
      names = "--if-changed",
      description = "Do nothing if DIR holds the build of these very inputs.")
  private boolean ifChanged;

  @Option(
      names = "--sarif",
      paramLabel = "FILE",
      description = "Write leaks and declassifications to FILE, also if leaks fail the build.")
  private @Nullable Path sarif;

  @Override
  public Integer call() throws IOException {
    if (!application.targets().isEmpty() && !target.hasOwnJdk()) {
      throw application.misuse(
          "--target is for an enclave with a JVM of its own. With this back end, one build runs"
              + " anywhere");
    }
    Request request =
        application.request(
            Optional.ofNullable(pack),
            debugPort(),
            Optional.ofNullable(shredding),
            traces,
            Optional.ofNullable(lock),
            target,
            out);
    LeakReports reports = new LeakReports(out, Optional.ofNullable(sarif));
    List<Path> folders = new ArrayList<>();
    try {
      Targets.build(
          request,
          application.targets(),
          part -> {
            build(part);
            folders.add(part.out());
          });
    } catch (Leaks.Refusal refusal) {
      throw reports.refused(refusal);
    }
    reports.built(folders.getFirst());
    return 0;
  }

  private void build(Request request) throws IOException {
    Path folder = request.out();
    if (!folder.equals(out)) {
      System.out.println("\nFor " + request.options().platform().orElseThrow() + ":");
    }
    // Only a build can tell which files a script imports.
    Freshness freshness =
        ifChanged && !Scripts.isScript(request.application()) ? new Freshness(request) : null;
    if (freshness != null && freshness.isCurrent()) {
      try (Digest warnings = Digest.ofWarnings(BuildCommand::warn)) {
        Report.read(folder).warnings().forEach(warnings);
      }
      System.out.println(
          "Nothing has changed, so " + Diagnostic.plain(folder.toString()) + " is up to date.");
      return;
    }
    Report report;
    try (Digest warnings = Digest.ofWarnings(BuildCommand::warn)) {
      report = Pipeline.build(request, warnings, new Progress(System.out));
    }
    if (freshness != null) {
      freshness.record();
    }
    System.out.println("\n" + Summary.of(report, request.config()) + Summary.nextStep(folder));
  }

  private Optional<Integer> debugPort() {
    String mistake =
        port != null && (!debug || port < 0 || port > Character.MAX_VALUE)
            ? "--debug-port goes with --debug, and takes a number from 0 to 65535"
            : debug && !target.hasOwnJdk()
                ? "--debug is for an enclave with a JVM of its own. With this back end, debug the"
                    + " host"
                : "";
    if (!mistake.isEmpty()) {
      throw new CommandLine.ParameterException(requireNonNull(spec).commandLine(), mistake);
    }
    return debug
        ? Optional.of(Objects.requireNonNullElse(port, USUAL_DEBUG_PORT))
        : Optional.empty();
  }

  private static void warn(Diagnostic warning) {
    System.err.println(warning.format("warning"));
  }

  static final class TargetByName implements CommandLine.ITypeConverter<Target>, Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Target.all().stream().map(Target::name).iterator();
    }

    @Override
    public Target convert(String name) {
      return Target.all().stream()
          .filter(target -> target.name().equals(name))
          .findFirst()
          .orElseThrow(
              () ->
                  new CommandLine.TypeConversionException(
                      "the back ends are " + String.join(" and ", this)));
    }
  }

  static final class ModeByName implements CommandLine.ITypeConverter<Shredding>, Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Shredding.values())
          .map(mode -> mode.name().toLowerCase(Locale.ROOT))
          .iterator();
    }

    @Override
    public Shredding convert(String name) {
      try {
        return Shredding.parse(name);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
