package dev.cleave.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SHA-256 of every file in an image, by path. The SHA-256 of the listing's text is the
 * measurement: a header line, then the lines that {@code sha256sum} prints, sorted by path.
 */
public record Listing(SortedMap<String, String> hashes) {
  private static final String HEADER = "cleave-image 1\n";
  private static final int HEX_DIGITS = 64;
  private static final int DIFFERENCES_SHOWN = 5;

  /** Stands for the hash of a link or a device, and equals no real one. */
  private static final String NOT_A_FILE = "-".repeat(HEX_DIGITS);

  public static Listing of(Path image) throws IOException {
    Path root = image.toRealPath();
    List<Path> files;
    try (Stream<Path> all = Files.walk(root)) {
      files = all.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)).toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    // Two files hold nearly all the bytes, so a second thread halves the time.
    SortedMap<String, String> hashes = new ConcurrentSkipListMap<>();
    Queue<Path> todo = new ConcurrentLinkedQueue<>(files);
    Callable<@Nullable Void> work =
        () -> {
          for (Path file; (file = todo.poll()) != null; ) {
            hashes.put(
                root.relativize(file).toString().replace(File.separatorChar, '/'), hash(file));
          }
          return null;
        };
    FutureTask<@Nullable Void> helper = new FutureTask<>(work);
    new Thread(helper, "cleave-measure").start();
    try {
      work.call();
      helper.get();
    } catch (Exception e) {
      throw new IOException(String.valueOf(e instanceof ExecutionException ? e.getCause() : e), e);
    }
    return new Listing(hashes);
  }

  private static String hash(Path file) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return NOT_A_FILE;
    }
    MessageDigest digest = sha256();
    try (InputStream in = new FileInputStream(file.toFile())) {
      // Small pieces, so that the JIT compiler reaches the digest's intrinsic sooner.
      byte[] buffer = new byte[1 << 13];
      for (int count; (count = in.read(buffer)) >= 0; ) {
        digest.update(buffer, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public static String sha256(byte[] bytes) {
    return HexFormat.of().formatHex(sha256().digest(bytes));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  static Listing parse(String text) throws IOException {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (String line : text.lines().skip(1).toList()) {
      if (line.length() > HEX_DIGITS + 2) {
        hashes.put(line.substring(HEX_DIGITS + 2), line.substring(0, HEX_DIGITS));
      }
    }
    Listing listing = new Listing(hashes);
    if (!listing.format().equals(text)) {
      throw new IOException("The listing of the image in host.jar is damaged. Build again.");
    }
    return listing;
  }

  public String format() {
    StringBuilder text = new StringBuilder(HEADER);
    // Escaped, or one file with a line break in its name could pass for two.
    hashes.forEach(
        (path, hash) ->
            text.append(hash)
                .append("  ")
                .append(path.replace("\\", "\\\\").replace("\n", "\\n"))
                .append('\n'));
    return text.toString();
  }

  public String measurement() {
    return sha256(format().getBytes(UTF_8));
  }

  /** Refuses an image in which any file was changed, added or removed. */
  public void verify(Path image) throws IOException {
    String refusal =
        "The image " + image + " does not have the measurement " + measurement() + ": ";
    String fix = ". Restore the whole dist folder, or build it again.";
    if (!Files.isDirectory(image)) {
      throw new IOException(refusal + "the folder is missing" + fix);
    }
    Listing found;
    try {
      found = of(image);
    } catch (IOException e) {
      throw new IOException(refusal + "it cannot be read (" + e.getMessage() + ")" + fix, e);
    }
    List<String> differences = differences(found);
    if (!differences.isEmpty()) {
      int shown = Math.min(DIFFERENCES_SHOWN, differences.size());
      String more =
          differences.size() > shown ? ", and " + (differences.size() - shown) + " more" : "";
      throw new IOException(
          refusal + String.join(", ", differences.subList(0, shown)) + more + fix);
    }
  }

  private List<String> differences(Listing found) {
    SortedSet<String> paths = new TreeSet<>(hashes.keySet());
    paths.addAll(found.hashes.keySet());
    List<String> differences = new ArrayList<>();
    for (String path : paths) {
      String expected = hashes.get(path);
      String actual = found.hashes.get(path);
      if (!Objects.equals(expected, actual)) {
        differences.add(
            path
                + (expected == null
                    ? " was added"
                    : actual == null ? " is missing" : " was changed"));
      }
    }
    return differences;
  }
}
