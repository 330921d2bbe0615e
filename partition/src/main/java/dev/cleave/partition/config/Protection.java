package dev.cleave.partition.config;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.boundary.Grants;
import dev.cleave.internal.platform.Counters;
import dev.cleave.internal.platform.Identity;
import dev.cleave.partition.diagnostic.Diagnostics;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table {@code [protected]}: the key of protected folders, and the NV index of their counter.
 */
public record Protection(
    Optional<String> secret,
    Optional<Sealing> sealing,
    Optional<Integer> counter,
    boolean acceptsRollback) {
  static Protection read(TomlKeys keys, Grants grants, Diagnostics diagnostics) {
    TomlKeys table = keys.table("protected");
    Protection protection =
        new Protection(
            table.parsed("secret", "folder-key", Identity.NAME_RULE, Protection::name),
            table.parsed(
                "sealing",
                "signer",
                "signer or measurement",
                text -> Sealing.valueOf(text.toUpperCase(Locale.ROOT))),
            table.parsed(
                "counter",
                "0x01000020",
                "an NV index from 0x01000000 to 0x013fffff, in quotes",
                Protection::index),
            table.flag("insecure-accept-rollback"));
    table.refuseUnknownKeys();
    List<String> folders = grants.of(Grants.Kind.PROTECTED);
    if (protection.secret.isPresent() && protection.sealing.isPresent()) {
      diagnostics.error(
          table.place("sealing"),
          "the key is either a secret or a sealed one",
          "Drop secret or sealing.");
    }
    if ((protection.secret.isPresent() || protection.sealing.isPresent()) && folders.isEmpty()) {
      diagnostics.error(
          keys.place("protected"),
          "no folder is protected",
          "List one as protected under [grants].");
    }
    if (protection.acceptsRollback) {
      diagnostics.warn(
          table.place("insecure-accept-rollback"),
          "this image takes a protected folder however old it is",
          "Run it once, and then build without this key at a higher security version.");
    }
    if (protection.counter.isPresent() && folders.size() != 1) {
      diagnostics.error(
          table.place("counter"),
          "a counter guards one protected folder, and [grants] lists " + folders.size(),
          "Protect one folder that holds all the files.");
    }
    grants.of(Grants.Kind.TEMP).stream()
        .filter(
            temp ->
                !folders.isEmpty() && folders.stream().noneMatch(folder -> isWithin(temp, folder)))
        .forEach(
            temp ->
                diagnostics.warn(
                    keys.table("grants").place("temp"),
                    "temporary files are not encrypted, though a database may put its rows there",
                    "Drop temp, so that they go to the protected folder."));
    refuseNested(keys.table("grants"), grants, diagnostics);
    return protection;
  }

  /** The kernel would be asked for a path that exists only in the store. */
  private static void refuseNested(TomlKeys table, Grants grants, Diagnostics diagnostics) {
    for (String folder : grants.of(Grants.Kind.PROTECTED)) {
      Stream.of(Grants.Kind.READ, Grants.Kind.WRITE)
          .flatMap(kind -> grants.of(kind).stream())
          .filter(other -> isWithin(other, folder) && !isWithin(folder, other))
          .forEach(
              other ->
                  diagnostics.error(
                      table.place("protected"),
                      other + " is granted, and lies in the protected folder " + folder,
                      "Drop that grant. All in the folder can be written, and the first such folder"
                          + " is the default temp."));
    }
  }

  private static boolean isWithin(String path, String folder) {
    return GrantRules.fault(Grants.Kind.WRITE, path + folder).isEmpty()
        && Path.of(path).normalize().startsWith(Path.of(folder).normalize());
  }

  private static String name(String text) {
    if (!Identity.isName(text)) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }

  private static int index(String text) {
    int index = Integer.decode(text);
    try {
      Counters.requireIndex(index);
    } catch (EnclaveException e) {
      throw new IllegalArgumentException(e);
    }
    return index;
  }
}
