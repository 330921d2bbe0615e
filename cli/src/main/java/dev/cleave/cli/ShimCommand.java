package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.read.Table;
import dev.cleave.partition.script.engine.Embedder;
import dev.cleave.script.internal.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "shim",
    description =
        "Writes the cleave module beside a script, so that Node or CPython runs it unsplit.",
    footer = {"", "Example:", "  cleave shim app.js && node app.js"})
final class ShimCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SCRIPT", description = "The main .js or .py file.")
  private Path script = Path.of("");

  @Override
  public Integer call() throws IOException {
    Language language =
        Language.of(script.toString())
            .filter(_ -> Files.isRegularFile(script))
            .orElseThrow(
                () ->
                    new BuildFailure(
                        script.toString(),
                        "there is no such script",
                        "Name a .js, .cjs, .mjs or .py file."));
    if (language == Language.PYTHON) {
      write("python/cleave.py", "cleave.py");
    } else {
      for (String file : List.of("package.json", "index.js", "index.d.ts")) {
        write("node/" + file, "node_modules/cleave/" + file);
      }
    }
    return 0;
  }

  private void write(String shim, String name) {
    Path file = script.resolveSibling(name);
    byte[] text = Table.text(Embedder.member(), "shims/" + shim).getBytes(UTF_8);
    try {
      if (!Files.exists(file)) {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Files.write(file, text);
        System.out.println("Wrote " + Diagnostic.plain(file.toString()));
      } else if (!Arrays.equals(text, Files.readAllBytes(file))) {
        throw new BuildFailure(
            file.toString(),
            "this is not the shim that this Cleave writes",
            "Remove it, if it is an older one.");
      }
    } catch (IOException e) {
      throw new BuildFailure(
          file.toString(),
          "this cannot be written (" + BuildFailure.describe(e) + ")",
          "Check the folder's permissions.");
    }
  }
}
