package dev.cleave.partition.backend.sgx;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.sgx.GramineLauncher;
import dev.cleave.host.Listing;
import dev.cleave.partition.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes Gramine's manifest. It names no path of the machine that builds, so the image can move.
 */
final class Manifest {
  static final String FILE = GramineLauncher.APPLICATION + ".manifest";
  static final String JVM_OPTIONS = "enclave.options";

  private static final String JAVA = Mounts.IMAGE + "/runtime/bin/java";
  private static final int EPERM = 1;

  private final StringBuilder text = new StringBuilder();

  private Manifest() {}

  /** Every file that the image has by now is trusted. The library OS is known only for signing. */
  static String of(
      Path image, Config config, long heap, SgxSettings settings, Optional<Path> libraryOs)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.addProgram(config.grants(), libraryOs);
    manifest.addSystem(config);
    manifest.addEnclave(config, heap, settings);
    manifest.addFiles(image, Mounts.of(config.grants(), settings.serial()));
    return manifest.text.toString();
  }

  private void addProgram(Grants grants, Optional<Path> libraryOs) throws IOException {
    set("loader.entrypoint.uri", "file:" + GramineLauncher.pathOf(GramineLauncher.LIBRARY_OS));
    if (libraryOs.isPresent()) {
      set("loader.entrypoint.sha256", hash(libraryOs.get()));
    }
    set("loader.log_level", "error");
    set("libos.entrypoint", JAVA);
    list("loader.argv", Stream.of(JAVA, "@" + JVM_OPTIONS).map(Manifest::quoted));
    set("loader.env.LC_CTYPE", "C.UTF-8");
    set("loader.env.LD_LIBRARY_PATH", "/lib");
    set("loader.env.MALLOC_ARENA_MAX", "4");
    grants.of(Grants.Kind.ENV).stream()
        .distinct()
        .sorted()
        .forEach(
            name -> set("loader.env." + Grants.ENVIRONMENT_PREFIX + name + ".passthrough", true));
  }

  private void addSystem(Config config) {
    boolean connects = config.grants().has(Grants.Kind.CONNECT);
    // Gramine grows no stack, and the JVM's launcher runs on this one.
    set("sys.stack.size", "2M");
    set("sys.disallow_subprocesses", true);
    set("sys.enable_extra_runtime_domain_names_conf", connects);
    List<String> denied = new ArrayList<>(List.of("execve", "chmod", "fchmod", "fchmodat"));
    if (config.debugPort().isEmpty()) {
      denied.addAll(List.of("bind", "listen", "accept", "accept4"));
      denied.addAll(connects ? List.of() : List.of("socket", "connect"));
    }
    comment("Despite its name, this works in every build. These calls fail inside the enclave.");
    list(
        "sys.debug__mock_syscalls",
        denied.stream().map(call -> "{ name = " + quoted(call) + ", return = " + -EPERM + " }"));
  }

  private void addEnclave(Config config, long heap, SgxSettings settings) {
    Sizes sizes = Sizes.of(heap, config.limits().threads());
    set("sgx.debug", config.debugPort().isPresent());
    set("sgx.remote_attestation", "dcap");
    set("sgx.enclave_size", sizes.bytes() / Sizes.MIB + "M");
    set("sgx.max_threads", sizes.threads());
    comment("Without SGX2 no page can be guarded, and a deep call would overrun its stack.");
    set("sgx.edmm_enable", true);
    comment("The JVM needs the address of a fault, to tell a null from a full stack.");
    set("sgx.use_exinfo", true);
    set("sgx.isvprodid", settings.productNumber());
    set("sgx.isvsvn", settings.isvsvn());
  }

  private void addFiles(Path image, Mounts mounts) throws IOException {
    set("fs.root.uri", "file:/");
    set("fs.start_dir", Mounts.IMAGE);
    list(
        "fs.mounts",
        mounts.mounts().stream()
            .map(
                mount ->
                    "{ type = %s, path = %s, uri = %s }"
                        .formatted(
                            quoted(mount.type()), quoted(mount.path()), quoted(mount.uri()))));
    set("sgx.file_check_policy", "strict");
    list("sgx.allowed_files", mounts.allowed().stream().map(Manifest::quoted));
    List<String> trusted = new ArrayList<>();
    try (Stream<Path> files = Files.walk(image)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        trusted.add(
            "{ uri = %s, sha256 = %s }"
                .formatted(quoted("file:" + image.relativize(file)), quoted(hash(file))));
      }
    }
    list("sgx.trusted_files", trusted.stream());
  }

  private static String hash(Path file) throws IOException {
    return Listing.sha256(Files.readAllBytes(file));
  }

  private void comment(String line) {
    text.append("# ").append(line).append('\n');
  }

  private void set(String key, Object value) {
    text.append(key).append(" = ");
    text.append(value instanceof String string ? quoted(string) : value).append('\n');
  }

  private void list(String key, Stream<String> items) {
    text.append(key).append(" = [\n");
    text.append(items.map(item -> "  " + item + ",\n").collect(joining())).append("]\n");
  }

  private static String quoted(String value) {
    return value
        .codePoints()
        .mapToObj(
            c ->
                c < ' ' || c == 0x7f || c == '"' || c == '\\'
                    ? "\\u%04x".formatted(c)
                    : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}
