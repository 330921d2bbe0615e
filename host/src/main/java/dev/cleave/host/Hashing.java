package dev.cleave.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes the files of a folder on two threads. It uses no lambda, whose first use would delay the
 * start.
 */
final class Hashing implements Runnable {
  /** Where the processor has no instructions for either, this takes half the time of SHA-256. */
  static final String ALGORITHM = "SHA-512";

  private static final int BLOCK_BYTES = 128;

  /** Stands for the hash of a link or a device, and equals no real one. */
  private static final String NOT_A_FILE = "-".repeat(Listing.HEX_DIGITS);

  private static final long LARGE_BYTES = 16 << 20;

  private final Deque<Map.Entry<String, File>> todo = new ArrayDeque<>();
  private final SortedMap<String, String> hashes = new TreeMap<>();
  private volatile @Nullable IOException failure;
  private int unfinished;

  private final Thread helper = new Thread(this, "cleave-measure");

  private Hashing() {}

  /** Hashes in the background. The caller may do other work, and joins in with {@link #finish}. */
  static Hashing start(Path folder) {
    Hashing hashing = new Hashing();
    try {
      hashing.add(folder.toRealPath().toFile(), "");
      warmUp();
      hashing.helper.setDaemon(true);
      hashing.helper.start();
    } catch (IOException e) {
      hashing.failure = e;
    }
    return hashing;
  }

  private void add(File folder, String prefix) throws IOException {
    File[] files = folder.listFiles();
    if (files == null) {
      throw new IOException(folder + " cannot be listed");
    }
    for (File file : files) {
      String path = prefix + file.getName();
      if (Files.isSymbolicLink(file.toPath()) || !(file.isFile() || file.isDirectory())) {
        hashes.put(path, NOT_A_FILE);
      } else if (file.isDirectory()) {
        add(file, path + "/");
      } else if (file.length() > LARGE_BYTES) {
        // The JVM's library takes as long as all else together.
        todo.addFirst(Map.entry(path, file));
      } else {
        todo.addLast(Map.entry(path, file));
      }
    }
  }

  SortedMap<String, String> finish() throws IOException {
    run();
    await(helper);
    IOException failed = failure;
    if (failed != null || unfinished > 0) {
      throw failed != null ? failed : new IOException("hashing failed");
    }
    return hashes;
  }

  @Override
  public void run() {
    try {
      for (Map.Entry<String, File> file; (file = next()) != null; ) {
        put(file.getKey(), hash(file.getValue()));
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  private synchronized Map.@Nullable Entry<String, File> next() {
    unfinished += todo.isEmpty() ? 0 : 1;
    return todo.poll();
  }

  private synchronized void put(String path, String hash) {
    hashes.put(path, hash);
    unfinished--;
  }

  /**
   * Only the optimizing compiler hashes with the processor's own instructions. Left alone, it first
   * spends a tenth of a second on the Java code that they replace. So this makes the caller of that
   * code hot first: many calls, few blocks, and every branch that a file takes. On Java 17 it gains
   * nothing.
   */
  private static void warmUp() {
    MessageDigest digest = Listing.digest(ALGORITHM);
    byte[] zeros = new byte[2 * BLOCK_BYTES];
    for (int block = 1; block <= 300 && Runtime.version().feature() > 17; block++) {
      digest.update(zeros, 0, BLOCK_BYTES);
      for (int call = 0; call < 60; call++) {
        digest.update(zeros, 0, 0);
      }
      if (block % 16 == 0) {
        digest.update(zeros, 0, 1);
        digest.update(zeros, 0, 1);
        digest.update(zeros, 0, zeros.length - 1);
        byte[] unused = digest.digest();
      }
    }
  }

  private static String hash(File file) throws IOException {
    MessageDigest digest = Listing.digest(ALGORITHM);
    try (InputStream in = new FileInputStream(file)) {
      // A larger read would go through a native buffer of its own.
      byte[] buffer = new byte[1 << 13];
      for (int count; (count = in.read(buffer)) >= 0; ) {
        digest.update(buffer, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** An interrupt is kept for the call that follows. */
  private static void await(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
