package dev.cleave.host.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.host.Backend;
import dev.cleave.host.Launch;
import dev.cleave.host.child.Executable;
import dev.cleave.host.vm.files.Names;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Checks that this machine has what the image's guest needs, and boots it. */
public final class VmBackend implements Backend {
  private static final AtomicBoolean warned = new AtomicBoolean();

  @Override
  public Running start(Launch launch, Check check) throws IOException {
    if (!System.getProperty("os.name", "").equals("Linux")
        || !Executable.thisProcessor().equals("x64")) {
      throw new IOException(
          "The vm back end needs Linux on x86-64. Build with --backend process or inline.");
    }
    check.await();
    Guest guest = Guest.read(launch.image());
    Grants grants = Grants.read(launch.image().toFile());
    Tool.QEMU.find();
    if (guest.tpm()) {
      Tool.SWTPM.find();
    }
    for (String path : grants.of(Grants.Kind.WRITE)) {
      if (!Files.exists(Names.granted(path))) {
        throw Grants.missing(path);
      }
    }
    List<Path> devices = Devices.of(grants);
    boolean kvm = usesKvm(launch, guest);
    RunningGuest running = new RunningGuest(launch, guest, grants);
    running.boot(kvm, devices);
    return running;
  }

  /** A confidential guest never falls back to a machine that would not protect it. */
  private static boolean usesKvm(Launch launch, Guest guest) throws IOException {
    if (guest.isConfidential()) {
      Optional<String> missing = guest.hardware().missing(Path.of("/"), Tool.QEMU.version());
      if (missing.isPresent()) {
        throw new IOException(missing.get());
      }
      return true;
    }
    Optional<String> emulated = Accelerator.whyEmulated(launch.image().resolve(Guest.KERNEL));
    if (emulated.isPresent()
        && Settings.get("vm-accelerator").isEmpty()
        && !warned.getAndSet(true)) {
      System.err.println("cleave: warning: the guest is emulated, and so slow: " + emulated.get());
    }
    return emulated.isEmpty();
  }
}
