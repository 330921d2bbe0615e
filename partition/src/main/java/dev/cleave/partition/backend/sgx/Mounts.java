package dev.cleave.partition.backend.sgx;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.sgx.GramineLauncher;
import dev.cleave.enclave.sgx.GramineMain;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The files that an enclave sees. The root is the host's, so that grants keep their paths and need
 * not exist at the start. Gramine opens only those that are trusted or allowed.
 *
 * @param allowed the URIs of what passes unchecked
 */
record Mounts(List<Mount> mounts, SortedSet<String> allowed) {
  record Mount(String type, String path, String uri) {}

  static final String IMAGE = "/cleave-image";

  /** Where the loader looks. It moves on to the next if the host hides a file. */
  static final List<String> LIBRARY_FOLDERS = List.of("/lib", "/lib64", "/usr/lib", "/usr/lib64");

  /** Gramine makes these up inside, where the host cannot choose their bytes. */
  private static final List<String> OWN_DEVICES =
      List.of("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom");

  private static Stream<String> paths(Grants grants) {
    return Stream.of(Grants.Kind.READ, Grants.Kind.WRITE, Grants.Kind.DEVICES)
        .flatMap(kind -> grants.of(kind).stream())
        .map(path -> Path.of(path).normalize().toString())
        .distinct()
        .sorted();
  }

  /** Refuses a grant by which the host could stand in for the enclave's code or keys. */
  static void check(Grants grants) {
    List<String> own = new ArrayList<>(LIBRARY_FOLDERS);
    own.addAll(List.of(IMAGE, "/proc", GramineMain.ATTESTATION, GramineMain.REGION));
    for (String path : paths(grants).toList()) {
      if (List.of("/dev", "/sys").contains(path)
          || own.stream().anyMatch(Path.of(path)::startsWith)) {
        throw new BuildFailure(
            "[grants]",
            path
                + " is granted, and in SGX the enclave has its own, which the host must not"
                + " replace",
            "Grant a copy that lies elsewhere, or the very device that is needed.");
      }
    }
  }

  static Mounts of(Grants grants, boolean serial) {
    List<Mount> mounts = new ArrayList<>(List.of(file(IMAGE, ".")));
    SortedSet<String> allowed = new TreeSet<>();
    LIBRARY_FOLDERS.forEach(folder -> mounts.add(file(folder, SystemFiles.LIBRARIES)));
    new TreeSet<>(SystemFiles.SETTINGS.keySet())
        .forEach(name -> mounts.add(file("/etc/" + name, SystemFiles.setting(name))));
    if (!serial) {
      // On any other mount a shared mapping is silently a private copy.
      String region = "dev:" + GramineLauncher.pathOf(GramineLauncher.REGION);
      mounts.add(new Mount("untrusted_shm", GramineMain.REGION, region));
      allowed.add(region);
    }
    if (grants.has(Grants.Kind.CONNECT)) {
      mounts.add(file("/proc/net/if_inet6", SystemFiles.INTERFACES));
      allowed.add("file:/etc/hosts");
    }
    for (String path : paths(grants).filter(path -> !OWN_DEVICES.contains(path)).toList()) {
      String uri = (path.startsWith("/dev/") ? "dev:" : "file:") + path;
      allowed.add(uri);
      if (path.startsWith("/dev/") || path.startsWith("/sys/")) {
        mounts.add(new Mount("chroot", path, uri));
      }
    }
    return new Mounts(mounts, allowed);
  }

  private static Mount file(String path, String inImage) {
    return new Mount("chroot", path, "file:" + inImage);
  }
}
