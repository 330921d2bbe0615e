package dev.cleave.cli;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.Request;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.TrustedKey;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Digest;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.script.Scripts;
import dev.cleave.partition.suggest.Proposal;
import dev.cleave.partition.suggest.Suggester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "suggest",
    description = "Proposes the classes to trust, given the data that is marked secret.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  cleave suggest app.jar --write",
      "  cleave trace app.jar --count --out app.trace -- ARGS",
      "  cleave suggest app.jar --trace app.trace"
    })
final class SuggestCommand implements Callable<Integer> {
  @CommandLine.Mixin private ApplicationOptions application = new ApplicationOptions();

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "What cleave trace --count recorded, to count crossings. May be repeated.")
  private List<Path> traces = List.of();

  @Option(
      names = "--write",
      arity = "0..1",
      paramLabel = "FILE",
      description = "Add the classes to trusted in FILE. Default: the cleave.toml in use, or here.")
  private @Nullable Path write;

  @Option(names = "--no-size", description = "Do not build the enclave to tell its size.")
  private boolean noSize;

  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Request request = request();
    if (Scripts.isScript(request.application())) {
      throw application.misuse(
          "suggest is for Java programs. cleave build splits a script by its secret(...) calls");
    }
    Optional<Path> file =
        Optional.ofNullable(write)
            .map(
                given ->
                    given.toString().isEmpty()
                        ? request.config().orElse(Path.of(Config.FILE_NAME))
                        : given);
    Proposal proposal = Suggester.suggest(request, traces, !noSize, new Progress(System.err));
    try (Digest warnings =
        Digest.ofWarnings(warning -> System.err.println(warning.format("warning")))) {
      proposal.warnings().forEach(warnings);
    }
    System.out.print(ProposalText.of(proposal));
    if (!proposal.errors().isEmpty()) {
      throw new BuildFailure(proposal.errors());
    }
    System.out.println(
        "\n"
            + file.map(to -> write(proposal, request, to))
                .orElseGet(() -> ProposalText.nextStep(proposal)));
    return 0;
  }

  private static String write(Proposal proposal, Request request, Path file) {
    int added = TrustedKey.add(proposal.added(), request.config(), file).size();
    String name = Diagnostic.plain(file.toString());
    return added == 0
        ? name + " has all of this already."
        : "Added " + added + (added == 1 ? " class" : " classes") + " to trusted in " + name + ".";
  }

  /** A file that is to be extended is also the one that is read. */
  private Request request() throws IOException {
    if (application.targets().size() > 1) {
      throw application.misuse("A proposal is for one --target at a time");
    }
    Request given =
        application.request(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Target.all().getFirst(),
            Path.of(""));
    Request request =
        application.targets().isEmpty()
            ? given
            : given.on(application.targets().getFirst(), given.out());
    if (write == null || write.toString().isEmpty() || !Files.exists(write)) {
      return request;
    }
    if (requireNonNull(spec).commandLine().getParseResult().hasMatchedOption("--config")
        && !(Files.exists(request.config().orElseThrow())
            && Files.isSameFile(write, request.config().orElseThrow()))) {
      throw application.misuse(
          "--write names another file than --config, and it exists. Name a new file, or the same");
    }
    return new Request(
        request.application(),
        request.classPath(),
        request.provided(),
        Optional.of(write),
        request.options(),
        request.target(),
        request.out());
  }
}
