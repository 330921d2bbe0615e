package dev.cleave.enclave;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Mirror;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.enclave.linux.Syscall;
import java.io.File;
import java.io.IOException;

/**
 * The file descriptors that join the enclave to its host. The doorbell arrives as standard input
 * and output, and is moved away so that nothing else in the JVM reads or writes it.
 */
public final class Descriptors {
  /**
   * Set in a guest, whose doorbell is a virtio port: {@link #SHARED} or {@link #SERIAL}. It is a
   * property, so that an image loses the code of the others.
   */
  public static final String TRANSPORT_PROPERTY = "cleave.transport";

  public static final String SHARED = "shared";
  public static final String SERIAL = "serial";

  // Far above any that the launcher's JVM has open.
  private static final int DOORBELL_IN = 100;
  private static final int DOORBELL_OUT = 101;
  private static final int REGION = 102;
  private static final int HOSTS = 105;

  private static final int O_RDONLY = 0;
  private static final int O_RDWR = 2;
  private static final int O_PATH = 0x200000;
  private static final int F_GETFD = 1;
  private static final int F_SETFD = 2;
  private static final int FD_CLOEXEC = 1;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED = 1;

  private Descriptors() {}

  /** What the launcher's JVM opened must not outlive it: an open file escapes Landlock. */
  static void closeOnExecution() {
    for (String open : requireNonNull(new File("/proc/self/fd").list())) {
      int descriptor = Integer.parseInt(open);
      if (descriptor > 2) {
        Linux.call(Syscall.FCNTL, descriptor, F_SETFD, FD_CLOEXEC);
      }
    }
  }

  /** In the launcher. */
  static void arrange(String regionPath) throws IOException {
    copy(0, DOORBELL_IN);
    copy(1, DOORBELL_OUT);
    copy(Linux.requireOpen("/dev/null", O_RDONLY), 0);
    copy(2, 1);
    copy(Linux.requireOpen(regionPath, O_RDWR), REGION);
    if (!new File(regionPath).delete()) {
      throw new IOException(
          "the enclave could not be set up: " + regionPath + " cannot be deleted");
    }
  }

  /** In a guest's first process. {@code region} is negative where there is none. */
  public static void passOn(long doorbell, long region) throws IOException {
    copy(doorbell, DOORBELL_IN);
    copy(doorbell, DOORBELL_OUT);
    if (region >= 0) {
      copy(region, REGION);
    }
  }

  /** In the launcher of a service. */
  static void passOnHosts(String folder) throws IOException {
    copy(Linux.requireOpen(folder, O_PATH), HOSTS);
  }

  /** In the enclave: the folder through which hosts attach, or -1 if it is no service. */
  static int hosts() {
    return Linux.call(Syscall.FCNTL, HOSTS, F_GETFD) < 0 ? -1 : HOSTS;
  }

  static boolean inGuest() {
    return System.getProperty(TRANSPORT_PROPERTY) != null;
  }

  private static void copy(long from, int to) throws IOException {
    Linux.require(Syscall.DUP3, from, to, 0);
  }

  /** In the enclave. */
  static Transport transport() throws IOException {
    if (SERIAL.equals(System.getProperty(TRANSPORT_PROPERTY))) {
      return Mirror.over(Side.ENCLAVE, Streams.reading(DOORBELL_IN), Streams.writing(DOORBELL_OUT));
    }
    return new Pipes(mapRegion(REGION), DOORBELL_IN, DOORBELL_OUT).transport();
  }

  /** Returns the address of the region, and closes its file. */
  public static long mapRegion(long file) throws IOException {
    long address =
        Linux.require(Syscall.MMAP, 0, Layout.REGION_BYTES, PROT_READ_WRITE, MAP_SHARED, file, 0);
    Linux.require(Syscall.CLOSE, file);
    return address;
  }
}
