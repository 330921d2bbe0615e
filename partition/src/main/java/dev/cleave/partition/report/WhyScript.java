package dev.cleave.partition.report;

import dev.cleave.host.Deployment;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.script.Scripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Answers {@code cleave why} for a script's functions and classes, and for its engine's classes.
 */
public final class WhyScript {
  private WhyScript() {}

  public static Optional<String> explain(Path dist, String query) throws IOException {
    if (!Files.isDirectory(dist.resolve(Deployment.IMAGE_FOLDER).resolve(Scripts.FOLDER))) {
      return Optional.empty();
    }
    ScriptReport scripts = Report.read(dist).scripts();
    if (scripts == null) {
      return Optional.empty();
    }
    String name = query.strip().split("#", 2)[0];
    List<String> answers = new ArrayList<>();
    scripts.programs().stream()
        .flatMap(program -> program.files().stream())
        .forEach(
            file ->
                file.parts().stream()
                    .filter(part -> !name.isEmpty() && part.name().equals(name))
                    .forEach(part -> answers.add(describe(file, part))));
    for (ScriptReport.Jar jar :
        answers.isEmpty() ? scripts.engine() : List.<ScriptReport.Jar>of()) {
      String file = jar.artifact() + "-" + jar.version() + ".jar";
      try (Container contents =
          Container.open(
              dist.resolve(Deployment.IMAGE_FOLDER).resolve(Scripts.FOLDER).resolve(file))) {
        if (contents.has(name.replace('.', '/') + ".class")) {
          answers.add(
              name + " is in the enclave because the scripts' engine has " + file + " whole");
        }
      }
    }
    return answers.stream().map(answer -> Diagnostic.plain(answer) + "\n").reduce(String::concat);
  }

  private static String describe(ScriptReport.Source file, ScriptReport.Part part) {
    return "%s at %s:%d is %s because %s"
        .formatted(
            part.name(),
            file.path(),
            part.line(),
            part.side().name().toLowerCase(Locale.ROOT),
            part.reason());
  }
}
