package dev.cleave.partition.write;

import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/** Adds libraries to an application's jar, where each name can occur only once. */
final class Merger {
  /** Their readers take the lines of every file of the name. */
  private static final Pattern LISTS =
      Pattern.compile("META-INF/(services/[^/]+|spring/[^/]+\\.imports)");

  /** Each jar's own notices and descriptions, which no code reads. */
  private static final Pattern NOTICES =
      Pattern.compile(
          "(META-INF/)?((LICEN[CS]E|NOTICE|COPYRIGHT|DEPENDENCIES|README|AL2|LGPL)[^/]*)",
          Pattern.CASE_INSENSITIVE);

  private final Map<String, byte[]> entries;
  private final Manifest manifest;
  private final Diagnostics diagnostics;

  /** It changes {@code entries} and {@code manifest}. */
  Merger(
      Container application,
      Map<String, byte[]> entries,
      Manifest manifest,
      Diagnostics diagnostics) {
    this.entries = entries;
    this.manifest = manifest;
    this.diagnostics = diagnostics;
    if (entries.keySet().removeIf(ModuleInfos::isAt)) {
      diagnostics.warn(
          application.path().toString(),
          "a packed jar is no module, so it loses its module-info",
          "Put it on the class path, or leave out pack.");
    }
  }

  void add(Container library, Map<String, byte[]> added) {
    boolean multiRelease = library.isMultiRelease();
    List<String> lost = new ArrayList<>();
    added.forEach(
        (name, bytes) -> {
          boolean versioned = !Inputs.unversioned(name).equals(name);
          if (ModuleInfos.isAt(name) || (versioned && !multiRelease)) {
            return;
          }
          if (versioned) {
            manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
          }
          byte[] first = entries.putIfAbsent(name, bytes);
          if (first == null || Arrays.equals(first, bytes) || name.endsWith(".class")) {
            return;
          }
          if (LISTS.matcher(name).matches() || NOTICES.matcher(name).matches()) {
            entries.put(
                name,
                ByteBuffer.allocate(first.length + 1 + bytes.length)
                    .put(first)
                    .put((byte) '\n')
                    .put(bytes)
                    .array());
          } else {
            lost.add(name);
          }
        });
    if (!lost.isEmpty()) {
      diagnostics.warn(
          library.place(lost.getFirst()),
          "an earlier jar has another file of this name, and the packed jar holds only that one"
              + (lost.size() > 1 ? "; the same goes for " + (lost.size() - 1) + " more" : ""),
          "If the program reads them all, leave out pack, or merge the jars first with a tool that"
              + " knows these files.");
    }
  }
}
