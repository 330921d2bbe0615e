package dev.cleave.partition.backend.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Share;
import dev.cleave.enclave.vm.Steward;
import dev.cleave.host.vm.Guest;
import dev.cleave.host.vm.Hardware;
import dev.cleave.partition.backend.vm.measure.KernelHeader;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.link.SystemLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Makes an image bootable. The initramfs holds the image's other files, which stay beside it for
 * reviewers.
 */
final class GuestImage {
  /** For the kernel, the steward, and what the enclave's JVM needs beside its heap. */
  private static final long SYSTEM_MIB = 384;

  private static final String COMMAND_LINE =
      String.join(
          " ",
          // A crash would print registers. It ends the machine instead.
          "console=null quiet panic=-1 oops=panic",
          // The host would know a seed that came from it.
          "random.trust_cpu=on random.trust_bootloader=off",
          // Tests and searches that only slow the boot.
          "cryptomgr.notests no_timer_check i8042.noaux i8042.nokbd ipv6.autoconf=0");

  private final Path image;
  private final SortedMap<String, Path> files = new TreeMap<>();

  private GuestImage(Path image) {
    this.image = image;
  }

  static void write(
      Path image,
      Kernel kernel,
      VmSettings settings,
      Config config,
      long heap,
      boolean needsPlatform)
      throws IOException {
    SystemLibraries system = SystemLibraries.of(image);
    GuestImage guest = new GuestImage(image);
    List<Path> modules = kernel.load(modules(settings, config.grants(), needsPlatform));
    for (int i = 0; i < modules.size(); i++) {
      Path module = modules.get(i);
      guest.copy(
          module,
          String.format(Locale.ROOT, "%s/%02d-%s", Steward.MODULES, i, module.getFileName()));
    }
    for (Path file : Folders.walk(image)) {
      if (Files.isRegularFile(file)) {
        guest.files.put(Steward.IMAGE + "/" + image.relativize(file), file);
      }
    }
    guest.addSystem(system);
    Path initramfs = image.resolve(Guest.INITRAMFS);
    Cpio.write(
        initramfs,
        guest.files,
        "/dev",
        "/proc",
        "/sys",
        Steward.IMAGE + "/system",
        Steward.IMAGE + "/" + Steward.MODULES);

    // Direct buffers may take as much as the heap. The kernel holds the archive beside its files.
    long memory = SYSTEM_MIB + 2 * ((heap + Files.size(initramfs)) >> 20);
    Guest machine =
        new Guest(
            memory + 63 & ~63,
            settings.cpus(),
            settings.cpu(),
            settings.hardware(),
            settings.isShared(),
            needsPlatform && settings.hardware() == Hardware.NONE,
            COMMAND_LINE);
    byte[] plain = Files.readAllBytes(kernel.file());
    Files.write(
        image.resolve(Guest.KERNEL),
        machine.hasFirmware()
            ? KernelHeader.asLoaded(plain, Files.size(initramfs), machine.memory() << 20)
            : plain);
    if (machine.hasFirmware()) {
      guest.copy(settings.findFirmware(), Guest.FIRMWARE);
    }
    Files.write(image.resolve(Guest.GUARD), Stubs.guard());
    Files.writeString(image.resolve(Guest.FILE), machine.format());
  }

  private static List<String> modules(VmSettings settings, Grants grants, boolean needsPlatform) {
    List<String> names = new ArrayList<>(List.of("virtio_pci", "virtio_console"));
    if (!Share.of(grants).isEmpty()) {
      names.add("fuse");
    }
    if (grants.has(Grants.Kind.CONNECT)) {
      names.add("virtio_net");
    }
    if (needsPlatform) {
      names.addAll(
          settings.hardware() == Hardware.NONE
              ? List.of("tpm_tis")
              : settings.hardware().guestModules());
    }
    return names;
  }

  /** Each goes where the loader and the C library look for it. */
  private void addSystem(SystemLibraries system) throws IOException {
    files.put(
        "/init",
        Files.write(
            Files.createDirectories(image.resolve("system")).resolve("init"), Stubs.init()));
    List<Path> found = new ArrayList<>(List.of(system.loader()));
    found.addAll(system.libraries().values());
    system.locale().ifPresent(found::add);
    for (Path file : found) {
      // Without its cache, the loader does not look in /usr/local.
      files.put(
          file.toString().replace("/usr/local/", "/usr/"),
          copy(file, "system/" + file.getFileName()));
    }
  }

  private Path copy(Path from, String to) throws IOException {
    Path file = image.resolve(to);
    Files.createDirectories(file.resolveSibling(""));
    return Files.write(file, Files.readAllBytes(from));
  }
}
