package dev.cleave.partition.classify;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.hook.Folders;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Brings the store into an image that has protected folders, though no code of the program names
 * it.
 */
public final class ProtectedFolders {
  private static final String PROVIDER = Folders.PROVIDER.replace('.', '/');

  private ProtectedFolders() {}

  /** Only the image needs the store, so it counts as one more jar that the host need not get. */
  public static List<Path> provided(
      List<Path> given, Config config, boolean ownJdk, Diagnostics diagnostics) {
    if (!config.grants().has(Grants.Kind.PROTECTED)) {
      return given;
    }
    if (!ownJdk) {
      diagnostics.warn(
          "protected",
          "this back end shares the host's JDK, so protected folders hold plain files",
          "Use it only for development, with folders of its own.");
      return given;
    }
    return Stream.concat(given.stream(), Stream.of(CleaveRuntime.pathOf(Store.class))).toList();
  }

  public static List<Hint> roots(Program program, Config config) {
    return config.grants().has(Grants.Kind.PROTECTED) && program.find(PROVIDER) != null
        ? List.of(
            new Hint(
                Hint.ALWAYS,
                PROVIDER,
                Need.INSTANCES,
                JavaMethod::isConstructor,
                "a folder is protected"))
        : List.of();
  }
}
