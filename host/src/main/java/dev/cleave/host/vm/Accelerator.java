package dev.cleave.host.vm;

import dev.cleave.EnclaveException;
import dev.cleave.host.ImageCache;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Chooses between KVM and emulation. A nested KVM can open, and still be too slow to boot on. */
public final class Accelerator {
  private static final Path KVM = Path.of("/dev/kvm");
  private static final int PROBE_SECONDS = 4;

  private Accelerator() {}

  /** Why a guest would be emulated, and the fix. Empty if it gets KVM. */
  public static Optional<String> whyEmulated(Path kernel) throws IOException {
    String chosen = Settings.get("vm-accelerator");
    if (!chosen.matches("|kvm|emulation")) {
      throw new EnclaveException(
          "CLEAVE_VM_ACCELERATOR is \"" + chosen + "\". Set it to kvm or emulation.", null, false);
    } else if (!chosen.isEmpty()) {
      return chosen.equals("kvm")
          ? Optional.empty()
          : Optional.of("CLEAVE_VM_ACCELERATOR says so.");
    } else if (!Files.exists(KVM)) {
      return Optional.of(
          "there is no /dev/kvm. Turn on virtualization, or pass that device to the container.");
    } else if (!Files.isWritable(KVM)) {
      return Optional.of("this user cannot open /dev/kvm. Add it to the group kvm.");
    }
    return works(kernel)
        ? Optional.empty()
        : Optional.of(
            "KVM did not boot a kernel within "
                + PROBE_SECONDS
                + " s. Use a machine that is not itself a guest, or insist with"
                + " CLEAVE_VM_ACCELERATOR=kvm.");
  }

  /** The answer is kept until this machine boots again. */
  private static boolean works(Path kernel) throws IOException {
    String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
    Path memo;
    try {
      memo = ImageCache.choose(cache -> cache.resolve("kvm"));
    } catch (IOException noCache) {
      return boots(kernel);
    }
    String known = Files.exists(memo) ? Files.readString(memo) : "";
    if (known.equals(boot + " true") || known.equals(boot + " false")) {
      return known.endsWith("true");
    }
    boolean boots = boots(kernel);
    Files.writeString(memo, boot + " " + boots);
    return boots;
  }

  /** A kernel without a root file system runs to its end, and resets the machine. */
  private static boolean boots(Path kernel) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Tool.QEMU.find().toString());
    builder.command().addAll(Qemu.BARE);
    builder
        .command()
        .addAll(
            List.of(
                "-accel", "kvm", "-m", "256", "-kernel", kernel.toString(), "-append", "panic=-1"));
    Process probe =
        builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      return probe.waitFor(PROBE_SECONDS, TimeUnit.SECONDS) && probe.exitValue() == 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The start was interrupted.");
    } finally {
      probe.destroyForcibly();
    }
  }
}
