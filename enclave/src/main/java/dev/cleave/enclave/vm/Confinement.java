package dev.cleave.enclave.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Share;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.Protection;
import dev.cleave.enclave.linux.Landlock;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Syscall;
import dev.cleave.enclave.linux.ThisProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Starts the enclave's JVM as confined as a process of the host would be, and not as root. */
public final class Confinement {
  /** Where a guest has the image and its C library. No grant may put the host's files there. */
  public static final List<String> SYSTEM =
      List.of(Steward.IMAGE, "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib");

  private Confinement() {}

  /** Binds the calling thread for good, and no other. */
  static void start(Grants grants, List<String> variables, List<String> optional)
      throws IOException {
    Set<String> readable = new HashSet<>(SYSTEM);
    readable.addAll(List.of("/dev/random", "/dev/urandom"));
    List<String> writable = new ArrayList<>(grants.of(Grants.Kind.DEVICES));
    for (Share share : Share.of(grants)) {
      // Within a share, the host tells what may be written.
      (share.writable() ? writable : readable).add(share.path().toString());
    }
    for (Path path : Share.paths(grants, Grants.Kind.READ, Path::of)) {
      if (Share.isGuestsOwn(path)) {
        readable.add(path.toString());
      }
    }
    ThisProcess.forbidCoreDumpsAndPrivileges();
    Protection.LANDLOCK.apply(() -> Landlock.restrictTo(readable, writable), optional);
    Linux.require(Syscall.SETGID, Share.USER);
    Linux.require(Syscall.SETUID, Share.USER);
    ThisProcess.spawn(List.of(Launcher.JAVA, "@enclave.options"), variables);
  }
}
