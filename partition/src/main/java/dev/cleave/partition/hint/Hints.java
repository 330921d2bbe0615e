package dev.cleave.partition.hint;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.ProtectedFolders;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Everything that is said of reflection.
 *
 * @param keep the user's own, which also undo what the build folds away
 * @param shipped what libraries carry
 * @param proxies interfaces of which dynamic proxies are made, at the level {@code INSTANCES}
 */
public record Hints(
    List<Hint> keep, List<Hint> shipped, List<Hint> proxies, List<Files> resources, Trace trace) {
  /** Resources that reflection reads. */
  public record Files(Hint.When when, Predicate<String> names) {}

  public static Hints read(Inputs inputs, Config config, Diagnostics diagnostics) {
    Program program = inputs.program(Side.ENCLAVE);
    Hints hints =
        new Hints(
            Keep.read(inputs, config, diagnostics),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            Trace.readAll(config.traces()));
    if (hints.trace().isEmpty() && !hints.trace().counts().isEmpty()) {
      diagnostics.error(
          config.traces().getFirst().toString(),
          "this trace only counts calls, for cleave suggest, and has nothing of what an enclave"
              + " ran",
          "Add that by running cleave trace again without --count, or build without the trace.");
    }
    diagnostics.stopOnErrors();
    hints.shipped().addAll(LibraryRules.read(program, hints.trace()));
    hints.shipped().addAll(Mirrored.read(program));
    hints.shipped().addAll(ProtectedFolders.roots(program, config));
    inputs
        .resources()
        .forEach(
            (name, files) -> {
              for (Inputs.Resource file : files) {
                if (GraalMetadata.isAt(name)) {
                  new GraalMetadata(program, file, hints).read(diagnostics);
                } else if (ProGuardRules.isAt(name)) {
                  hints.shipped().addAll(ProGuardRules.read(inputs, program, file));
                }
              }
            });
    return hints;
  }

  public List<Hint> all() {
    return Stream.concat(keep.stream(), shipped.stream()).toList();
  }
}
