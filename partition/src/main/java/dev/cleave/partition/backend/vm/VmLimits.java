package dev.cleave.partition.backend.vm;

import dev.cleave.boundary.vm.Share;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.enclave.vm.Confinement;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.Jdk;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Refuses what a guest cannot do. */
final class VmLimits {
  private static final String WHERE = "--backend vm";
  private static final int MOST_DEVICES = Wiring.MOST_PORTS - Wiring.FIRST_DEVICE;

  private VmLimits() {}

  static void check(Config config, Jdk jdk) {
    if (jdk.platform() != Platform.LINUX_X64) {
      throw new BuildFailure(WHERE, "a guest is for x86-64 only", "Use --backend process.");
    }
    if (config.debugPort().isPresent()) {
      throw new BuildFailure(
          WHERE, "no debugger can reach a guest", "Debug the same source with --backend process.");
    }
    if (Wiring.devices(config.grants()).size() > MOST_DEVICES) {
      throw new BuildFailure(
          WHERE, "a guest takes at most " + MOST_DEVICES + " devices", "Grant fewer.");
    }
    for (Share share : Share.of(config.grants())) {
      // The loader would run a library that such a file names.
      Stream.concat(
              Confinement.SYSTEM.stream(),
              Stream.of("/etc/ld.so.preload", "/etc/ld.so.cache", "/init"))
          .map(Path::of)
          .filter(own -> own.startsWith(share.path()) || share.path().startsWith(own))
          .findFirst()
          .ifPresent(
              own -> {
                throw new BuildFailure(
                    WHERE,
                    "the grant of "
                        + share.path()
                        + " would let the host choose the guest's "
                        + own,
                    "Grant only the files that trusted code needs, away from the system's"
                        + " libraries.");
              });
    }
  }
}
