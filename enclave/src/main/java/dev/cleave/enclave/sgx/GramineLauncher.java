package dev.cleave.enclave.sgx;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.Main;
import dev.cleave.enclave.Protection;
import dev.cleave.enclave.linux.Landlock;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Syscall;
import dev.cleave.enclave.linux.ThisProcess;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs outside SGX: confines its own thread, and then becomes Gramine. Gramine cannot allow a file
 * for reading alone, and follows the host's links wherever they lead, so Landlock does that.
 *
 * <p>The manifest is measured and cannot name what differs between machines or runs. It names
 * descriptors, which this opens.
 */
public final class GramineLauncher {
  public static final int REGION = 102;
  public static final int LIBRARY_OS = 103;

  /** Gramine adds {@code .manifest}, {@code .manifest.sgx} and {@code .sig}. */
  public static final String APPLICATION = "gramine";

  /** Set in an image that has a store. */
  public static final String EXCLUSIVE_PROPERTY = "cleave.exclusive";

  private static final int F_DUPFD = 0;
  private static final int LOCK_EXCLUSIVE_NOW = 2 | 4;
  private static final int EWOULDBLOCK = 11;
  private static final int O_RDONLY = 0;
  private static final int O_RDWR = 2;

  /** Gramine starts from a shell script, and then reads about the processor and itself. */
  private static final List<String> SYSTEM =
      List.of(
          "/bin",
          "/usr/bin",
          "/lib",
          "/usr/lib",
          "/lib64",
          "/usr/lib64",
          "/etc/ld.so.cache",
          "/dev/urandom",
          "/proc",
          "/sys");

  private GramineLauncher() {}

  /**
   * Runs in the image's folder. Each of the first arguments names a protection that the kernel may
   * lack. Then come the absolute paths of Gramine's command, of its library OS, and of the shared
   * region if there is one.
   */
  public static void main(String[] args) {
    int command = 0;
    while (!args[command].startsWith("/")) {
      command++;
    }
    File libraryOs = new File(args[command + 1]);
    try {
      ThisProcess.tieToHost();
      ThisProcess.forbidCoreDumpsAndPrivileges();
      Grants grants = Grants.read(new File("."));
      Set<String> readable = new HashSet<>(SYSTEM);
      readable.addAll(List.of(".", args[command], String.valueOf(libraryOs.getParent())));
      readable.addAll(grants.of(Grants.Kind.READ));
      if (grants.has(Grants.Kind.CONNECT)) {
        readable.addAll(List.of("/etc/hosts", "/etc/resolv.conf"));
      }
      List<String> writable = Launcher.writable(grants);
      writable.add("/dev/sgx_enclave");
      if (Boolean.getBoolean(EXCLUSIVE_PROPERTY)) {
        lockWritable(grants);
      }
      passOn(libraryOs.getPath(), O_RDONLY, LIBRARY_OS);
      if (args.length > command + 2) {
        passOn(args[command + 2], O_RDWR, REGION);
        new File(args[command + 2]).delete();
        writable.add(pathOf(REGION));
      }
      Protection.LANDLOCK.apply(
          () -> Landlock.restrictTo(readable, writable), List.of(args).subList(0, command));
      List<String> inherited = new ArrayList<>();
      for (String name : grants.of(Grants.Kind.ENV)) {
        inherited.add(Grants.ENVIRONMENT_PREFIX + name);
      }
      ThisProcess.execute(List.of(args[command], APPLICATION), "PATH=/usr/bin:/bin", inherited);
    } catch (IOException e) {
      Main.refuse(e);
    }
  }

  /**
   * Gramine's file locks bind only its own enclave, so a store could not refuse a second opener.
   * These last as long as this process.
   */
  private static void lockWritable(Grants grants) throws IOException {
    for (String path : exclusiveFolders(grants)) {
      long kept =
          Linux.require(Syscall.FCNTL, Linux.requireOpen(path, O_RDONLY), F_DUPFD, LIBRARY_OS + 1);
      if (Linux.call(Syscall.FLOCK, kept, LOCK_EXCLUSIVE_NOW) == -EWOULDBLOCK) {
        throw new IOException(
            path
                + " may hold a store that is open in another enclave. Stop that one, or grant"
                + " each a folder of its own.");
      }
    }
  }

  /**
   * Those that may hold a store, each under one name. Enclaves may share a temporary folder, unless
   * it is a protected one, as it is by default.
   */
  static List<String> exclusiveFolders(Grants grants) throws IOException {
    Set<String> seen = new HashSet<>();
    List<String> folders = new ArrayList<>();
    for (String path : grants.of(Grants.Kind.WRITE)) {
      boolean shared =
          grants.of(Grants.Kind.TEMP).contains(path)
              && !grants.of(Grants.Kind.PROTECTED).contains(path);
      if (!shared && seen.add(new File(path).getCanonicalPath())) {
        folders.add(path);
      }
    }
    return folders;
  }

  /** By which the process that has a descriptor opens its file again. */
  public static String pathOf(int descriptor) {
    return "/proc/self/fd/" + descriptor;
  }

  private static void passOn(String path, int flags, int descriptor) throws IOException {
    Linux.require(Syscall.DUP3, Linux.requireOpen(path, flags), descriptor, 0);
  }
}
