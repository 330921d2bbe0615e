package dev.cleave.host.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Share;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.host.vm.files.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** QEMU's arguments. A guest has the devices that are listed here, and no other. */
final class Qemu {
  static final List<String> BARE =
      List.of("-nodefaults", "-no-user-config", "-display", "none", "-no-reboot");

  /** Where a PC has the serial port {@link Wiring#ERRORS}. */
  private static final String ERRORS_PORT = "isa-serial,chardev=errors,index=" + Wiring.ERRORS;

  private final List<String> words = new ArrayList<>(BARE);
  private final Guest guest;

  private Qemu(Guest guest) {
    this.guest = guest;
  }

  /** {@code devices} are the host's paths for {@link Wiring#devices}. */
  static List<String> arguments(
      Guest guest, Grants grants, boolean kvm, Path region, Sockets sockets, List<Path> devices) {
    Qemu qemu = new Qemu(guest);
    qemu.machine(kvm);
    qemu.add("-chardev", "file,id=errors,path=/dev/stderr,append=on", "-device", ERRORS_PORT);
    qemu.add("-device", qemu.virtio("virtio-serial-pci", Wiring.PORTS_SLOT));
    qemu.port(Wiring.DOORBELL, "stdio,signal=off");
    qemu.port(Wiring.CONTROL, "socket,path=" + escaped(sockets.control()));
    if (!Share.of(grants, Names::granted).isEmpty()) {
      qemu.port(Wiring.FILES, "socket,path=" + escaped(sockets.files()));
    }
    for (int i = 0; i < devices.size(); i++) {
      qemu.port(Wiring.FIRST_DEVICE + i, "pipe,path=" + escaped(devices.get(i)));
    }
    if (guest.shared()) {
      qemu.add(
          "-object",
          "memory-backend-file,id=region,share=on,size="
              + Wiring.REGION_BYTES
              + ",mem-path="
              + escaped(region),
          "-device",
          "ivshmem-plain,memdev=region,addr=" + Wiring.REGION_SLOT);
    }
    if (grants.has(Grants.Kind.CONNECT)) {
      qemu.add(
          "-netdev",
          "user,id=card,net=" + Wiring.IPV4 + "0/24,ipv6-net=" + Wiring.IPV6 + "/64",
          "-device",
          qemu.virtio("virtio-net-pci,netdev=card,romfile=", Wiring.NETWORK_SLOT));
    }
    if (guest.tpm()) {
      qemu.add("-chardev", "socket,id=swtpm,path=" + escaped(sockets.tpm()));
      qemu.add("-tpmdev", "emulator,id=tpm,chardev=swtpm", "-device", "tpm-tis,tpmdev=tpm");
    }
    return qemu.words;
  }

  private void machine(boolean kvm) {
    add("-sandbox", "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny");
    words.addAll(guest.hardware().qemuOptions(guest.memory(), guest.cpu()));
    add("-machine", "dump-guest-core=off,mem-merge=off,sata=off,smbus=off");
    if (!kvm) {
      add("-accel", "tcg,thread=multi", "-cpu", "max,la57=off");
    } else if (!guest.isConfidential()) {
      add("-accel", "kvm", "-cpu", "host");
    }
    // For a machine that can have only one processor, QEMU emulates no instruction atomically.
    add("-smp", guest.cpus() + (!kvm && guest.cpus() == 1 ? ",maxcpus=2" : ""));
    if (guest.hasFirmware()) {
      add("-bios", Guest.FIRMWARE);
    }
    add("-kernel", Guest.KERNEL, "-initrd", Guest.INITRAMFS, "-append", guest.commandLine());
  }

  private String virtio(String device, int slot) {
    return device + ",disable-legacy=on,addr=" + slot;
  }

  private void port(int number, String backend) {
    add("-chardev", backend + ",id=port" + number);
    add("-device", "virtserialport,nr=" + number + ",chardev=port" + number);
  }

  private void add(String... more) {
    words.addAll(List.of(more));
  }

  private static String escaped(Path path) {
    return path.toString().replace(",", ",,");
  }
}
