package dev.cleave.partition.backend.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cleave.internal.Settings;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A distribution's kernel for x86-64, and the folder of its modules. */
record Kernel(Path file, String version, Path modules) {
  private static final String FIX =
      "Install one, as with apt-get install linux-image-cloud-amd64, or name its vmlinuz with"
          + " kernel under [vm] in cleave.toml or with CLEAVE_KERNEL.";

  // The setup header, in the kernel's boot protocol.
  private static final int MAGIC = 0x202;
  private static final int VERSION = 0x20e;
  private static final int SETUP = 0x200;
  private static final int HEAD_BYTES = 1 << 17;

  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  /** That of the settings or of {@code CLEAVE_KERNEL}, or else the best in {@code /boot}. */
  static Kernel find(Optional<Path> named) {
    Path file =
        named
            .or(() -> Settings.paths("kernel").stream().findFirst())
            .or(Kernel::installed)
            .orElseThrow(() -> new BuildFailure("--backend vm", "/boot holds no kernel", FIX));
    String head;
    try (InputStream in = Files.newInputStream(file)) {
      head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    } catch (IOException e) {
      throw new BuildFailure(
          file.toString(), "this kernel cannot be read (" + BuildFailure.describe(e) + ")", FIX);
    }
    if (head.length() < HEAD_BYTES || !head.startsWith("HdrS", MAGIC)) {
      throw new BuildFailure(file.toString(), "this is no Linux kernel for x86-64", FIX);
    }
    int at = SETUP + head.charAt(VERSION) + (head.charAt(VERSION + 1) << 8);
    String version = head.substring(at).split("[^\\w.+~-]", 2)[0];
    return new Kernel(file, version, modulesOf(file, version));
  }

  /** One for clouds boots soonest. Then the newest is best. */
  private static Optional<Path> installed() {
    return Stream.ofNullable(new File("/boot").list())
        .flatMap(Stream::of)
        .filter(name -> name.startsWith("vmlinuz-") && !name.contains("rescue"))
        .max(
            Comparator.comparing((String name) -> name.contains("cloud"))
                .thenComparing(
                    name -> NUMBER.matcher(name).replaceAll(n -> "%9s".formatted(n.group()))))
        .map(name -> Path.of("/boot", name));
  }

  /** They lie beside the kernel, or as they do beside {@code /boot}, or are installed. */
  private static Path modulesOf(Path file, String version) {
    Path folder = file.toAbsolutePath().resolveSibling("");
    return Stream.of("../lib/modules/", "../usr/lib/modules/", "../", "/lib/modules/")
        .map(parent -> folder.resolve(parent + version).normalize())
        .filter(modules -> Files.exists(modules.resolve("modules.dep")))
        .findFirst()
        .orElseThrow(
            () ->
                new BuildFailure(
                    file.toString(),
                    "there is no lib/modules/" + version + "/modules.dep for this kernel",
                    "Install its package, or unpack that into a folder and run depmod -b FOLDER "
                        + version
                        + "."));
  }

  /** The files of those modules that are not built in, each after all that it needs. */
  List<Path> load(List<String> names) throws IOException {
    Set<String> builtIn =
        Files.readAllLines(modules.resolve("modules.builtin")).stream()
            .map(Kernel::nameOf)
            .collect(Collectors.toSet());
    Map<String, List<String>> needs = new HashMap<>();
    for (String line : Files.readAllLines(modules.resolve("modules.dep"))) {
      List<String> files = List.of(line.split(":? +|:$", 0));
      needs.put(nameOf(files.getFirst()), files.reversed());
    }
    Set<String> files = new LinkedHashSet<>();
    for (String given : names) {
      String name = nameOf(given);
      if (!builtIn.contains(name) && !needs.containsKey(name)) {
        throw new BuildFailure(
            file.toString(), "this kernel has no " + name + ", which the guest needs", FIX);
      }
      files.addAll(needs.getOrDefault(name, List.of()));
    }
    return files.stream().map(modules::resolve).toList();
  }

  private static String nameOf(String file) {
    return file.replaceAll(".*/|\\.ko.*", "").replace('-', '_');
  }
}
