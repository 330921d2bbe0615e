package dev.cleave.enclave.vm;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.vm.Wiring;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.enclave.linux.Syscall;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The guest's kernel and devices. */
final class Machine {
  static final int O_RDWR = 2;

  private static final int AT_FDCWD = -100;
  private static final int MODULE_INIT_COMPRESSED_FILE = 4;
  private static final int CLONE_NOFOLLOW_CLOEXEC = 0x80101;
  private static final int FROM_EMPTY_PATH = 4;
  private static final int ENXIO = 6;
  private static final int ENODEV = 19;
  private static final long POLLHUP = 0x10;
  private static final int STANDARD_ERROR = 2;
  private static final int TCGETS = 0x5401;
  private static final int TCSETS = 0x5402;
  private static final int TCSBRK = 0x5409;
  private static final int TERMIOS_BYTES = 64;
  private static final long POWER_OFF = 0x4321fedc;
  private static final long PAUSE_NANOS = 5_000_000;
  private static final int MOST_PAUSES = 6000;

  private Machine() {}

  /** Turns off the terminal's echo, and its carriage return before each new line. */
  static void plainErrors() {
    try (Memory memory = new Memory()) {
      long settings = memory.zeros(TERMIOS_BYTES);
      if (Linux.call(Syscall.IOCTL, STANDARD_ERROR, TCGETS, settings) == 0) {
        // c_oflag and c_lflag.
        Memory.view(settings, TERMIOS_BYTES).putInt(4, 0).putInt(12, 0);
        Linux.call(Syscall.IOCTL, STANDARD_ERROR, TCSETS, settings);
      }
    }
  }

  /** Their names sort each after those that it needs. */
  static void loadModules(File folder) throws IOException {
    String[] names = requireNonNull(folder.list());
    Arrays.sort(names);
    for (String name : names) {
      long file = Linux.requireOpen(folder + "/" + name, 0);
      try (Memory memory = new Memory()) {
        int flags = name.endsWith(".ko") ? 0 : MODULE_INIT_COMPRESSED_FILE;
        long result = Linux.call(Syscall.FINIT_MODULE, file, memory.text(""), flags);
        // A driver for a processor's extension declines on others.
        Linux.check("loading the kernel module " + name, result == -ENODEV ? 0 : result);
      }
      Linux.require(Syscall.CLOSE, file);
    }
  }

  static void write(String path, String text) throws IOException {
    long file = Linux.requireOpen(path, 1);
    Streams.writing((int) file).write(text.getBytes(StandardCharsets.UTF_8));
    Linux.require(Syscall.CLOSE, file);
  }

  static void mount(String type, String path, long flags, String options) throws IOException {
    try (Memory memory = new Memory()) {
      long name = memory.text(type);
      Linux.check(
          "mounting " + path,
          Linux.call(Syscall.MOUNT, name, memory.text(path), name, flags, memory.text(options)));
    }
  }

  /** Makes a link that cannot be replaced, as one in {@code /proc}, lead elsewhere. */
  static void redirect(String link, String target) throws IOException {
    try (Memory memory = new Memory()) {
      long other = memory.text(target + ".link");
      Linux.require(Syscall.SYMLINKAT, memory.text(target), AT_FDCWD, other);
      long tree = Linux.require(Syscall.OPEN_TREE, AT_FDCWD, other, CLONE_NOFOLLOW_CLOEXEC);
      Linux.require(
          Syscall.MOVE_MOUNT, tree, memory.text(""), AT_FDCWD, memory.text(link), FROM_EMPTY_PATH);
    }
  }

  /** The driver learns of its ports a little after it has started. */
  private static String awaitPort(int number) throws IOException {
    String path = "/dev/vport0p" + number;
    for (int pauses = 0; !new File(path).exists(); pauses++) {
      pause(pauses, path);
    }
    return path;
  }

  private static void pause(int pauses, String path) throws IOException {
    if (pauses == MOST_PAUSES) {
      throw new IOException(
          "the guest's " + path + " did not come up. Use a kernel with virtio-console.");
    }
    LockSupport.parkNanos(PAUSE_NANOS);
  }

  /** Until the host's end is known to be open, a read would take that for the end. */
  static int port(int number) throws IOException {
    String path = awaitPort(number);
    long port;
    // The driver makes a port's node before it lists the port.
    for (int pauses = 0; (port = Linux.open(path, O_RDWR)) == -ENXIO; pauses++) {
      pause(pauses, path);
    }
    Linux.check("open " + path, port);
    try (Memory memory = new Memory()) {
      long poll = memory.words(port);
      ByteBuffer view = Memory.view(poll, Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      long noWait = memory.words(0, 0);
      for (int pauses = 0;
          Linux.require(Syscall.PPOLL, poll, 1, noWait) > 0 && (view.getChar(6) & POLLHUP) != 0;
          pauses++) {
        pause(pauses, path);
      }
    }
    return (int) port;
  }

  /**
   * Makes a port the enclave's device of that name, in place of any that the guest has. It is not
   * opened here, since closing it would drop what had come.
   */
  static void attach(int number, String device) throws IOException {
    File link = new File(device);
    link.delete();
    requireNonNull(link.getParentFile()).mkdirs();
    try (Memory memory = new Memory()) {
      long port = memory.text(awaitPort(number));
      Linux.require(Syscall.FCHMODAT, AT_FDCWD, port, 0666);
      Linux.require(Syscall.SYMLINKAT, port, AT_FDCWD, memory.text(device));
    }
  }

  /** Opens the memory of the ivshmem device. */
  static long region() throws IOException {
    String device = "/sys/bus/pci/devices/0000:00:0" + Wiring.REGION_SLOT + ".0/";
    write(device + "enable", "1");
    return Linux.requireOpen(device + "resource2", O_RDWR);
  }

  /** Only before the enclave starts. Nothing sets the clock later, so it never runs backward. */
  static void setClock(long millis) throws IOException {
    try (Memory memory = new Memory()) {
      Linux.require(
          Syscall.CLOCK_SETTIME, 0, memory.words(millis / 1000, millis % 1000 * 1_000_000));
    }
  }

  /** Returns once the kernel's generator is seeded, which it does not take from the host. */
  static void awaitEntropy() throws IOException {
    try (Memory memory = new Memory()) {
      Linux.require(Syscall.GETRANDOM, memory.zeros(1), 1, 0);
    }
  }

  static void powerOff() {
    Linux.call(Syscall.IOCTL, STANDARD_ERROR, TCSBRK, 1);
    // The two numbers that reboot(2) asks for.
    Linux.call(Syscall.REBOOT, 0xfee1deadL, 0x28121969, POWER_OFF);
  }
}
