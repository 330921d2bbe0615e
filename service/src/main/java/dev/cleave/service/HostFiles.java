package dev.cleave.service;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.cleave.boundary.inside.Door;
import dev.cleave.host.child.RegionFile;
import dev.cleave.internal.platform.Crypto;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;

/**
 * One host's region and pipes, until both sides have them open. Java 17 cannot pass a descriptor,
 * so any user may open them who knows their random name. Their folder cannot be listed.
 */
record HostFiles(Path folder, String name) implements Closeable {
  private static final int NAME_BYTES = 16;
  private static final List<String> ENDINGS = List.of(Door.REGION, Door.TO_ENCLAVE, Door.TO_HOST);
  private static final MethodHandle MKFIFO = mkfifo();

  static HostFiles in(Path folder) {
    return new HostFiles(folder, HexFormat.of().formatHex(Crypto.random(NAME_BYTES)));
  }

  /** Whether a file is one of some host's. */
  static boolean isOne(Path file) {
    return ENDINGS.stream()
        .anyMatch(ending -> String.valueOf(file.getFileName()).matches("[0-9a-f]{32}\\" + ending));
  }

  void create() throws IOException {
    try (RandomAccessFile region = new RandomAccessFile(file(Door.REGION).toFile(), "rw")) {
      RegionFile.fill(region);
    }
    makePipe(file(Door.TO_ENCLAVE));
    makePipe(file(Door.TO_HOST));
    for (String ending : ENDINGS) {
      Files.setPosixFilePermissions(file(ending), PosixFilePermissions.fromString("rw-rw-rw-"));
    }
  }

  private Path file(String ending) {
    return folder.resolve(name + ending);
  }

  @SuppressWarnings("restricted")
  private static MethodHandle mkfifo() {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow("mkfifo"),
        FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
  }

  private static void makePipe(Path path) throws IOException {
    int result;
    try (Arena arena = Arena.ofConfined()) {
      result = (int) MKFIFO.invokeExact(arena.allocateFrom(path.toString()), 0600);
    } catch (Throwable e) {
      throw new IOException(e);
    }
    if (result != 0) {
      throw new IOException("no pipe can be made in " + path.getParent());
    }
  }

  @Override
  public void close() throws IOException {
    for (String ending : ENDINGS) {
      Files.deleteIfExists(file(ending));
    }
  }
}
