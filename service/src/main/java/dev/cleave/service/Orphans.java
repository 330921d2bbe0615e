package dev.cleave.service;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Does the duty of a container's first process. It inherits the keeper and the broker of an enclave
 * that died, and the JDK waits only for processes that it started, so each would stay a zombie.
 */
public final class Orphans {
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final int WNOHANG = 1;

  private Orphans() {}

  /** Does nothing unless this is process 1. */
  public static void reapFromNowOn() {
    if (ProcessHandle.current().pid() == 1) {
      Thread.ofPlatform().daemon().name("cleave-orphans").start(Orphans::reapForever);
    }
  }

  private static void reapForever() {
    try {
      while (true) {
        List<ProcessHandle> dead =
            ProcessHandle.current().children().filter(Orphans::isZombie).toList();
        // Meanwhile the JDK takes its own, whose exit status says why an enclave ended.
        Thread.sleep(PAUSE);
        dead.stream().filter(Orphans::isZombie).forEach(Orphans::reap);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isZombie(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/status"), ISO_8859_1)
          .contains("\nState:\tZ");
    } catch (IOException gone) {
      return false;
    }
  }

  @SuppressWarnings("restricted")
  private static void reap(ProcessHandle zombie) {
    Linker linker = Linker.nativeLinker();
    try {
      int _ =
          (int)
              linker
                  .downcallHandle(
                      linker.defaultLookup().findOrThrow("waitpid"),
                      FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT))
                  .invokeExact((int) zombie.pid(), MemorySegment.NULL, WNOHANG);
    } catch (Throwable e) {
      throw new IllegalStateException("waitpid cannot be called", e);
    }
  }
}
