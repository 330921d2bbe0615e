package dev.cleave.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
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
  /** Stands for the hash of a link or a device, and equals no real one. */
  private static final String NOT_A_FILE = "-".repeat(Listing.HEX_DIGITS);

  private static final long LARGE_BYTES = 16 << 20;

  private final Deque<Map.Entry<String, File>> todo = new ArrayDeque<>();
  private final SortedMap<String, String> hashes = new TreeMap<>();
  private @Nullable IOException failure;

  void add(File folder, String prefix) throws IOException {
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
    Thread helper = new Thread(this, "cleave-measure");
    helper.start();
    run();
    await(helper);
    if (failure != null) {
      throw failure;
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
    return todo.poll();
  }

  private synchronized void put(String path, String hash) {
    hashes.put(path, hash);
  }

  private static String hash(File file) throws IOException {
    MessageDigest digest = Listing.sha256();
    try (InputStream in = new FileInputStream(file)) {
      // Small pieces, so that the JIT compiler reaches the digest's intrinsic sooner.
      byte[] buffer = new byte[1 << 13];
      for (int count; (count = in.read(buffer)) >= 0; ) {
        digest.update(buffer, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** An interrupt is kept for the call that follows. */
  static void await(Thread thread) {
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
