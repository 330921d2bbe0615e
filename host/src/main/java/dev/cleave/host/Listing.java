package dev.cleave.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The SHA-512 of every file in an image, by path. The SHA-256 of the listing's text is the
 * measurement: a header line, then the lines that {@code sha512sum} prints, sorted by path.
 */
public record Listing(SortedMap<String, String> hashes) {
  private static final String HEADER = "cleave-image 1\n";
  static final int HEX_DIGITS = 128;
  private static final int DIFFERENCES_SHOWN = 5;

  public static Listing of(Path image) throws IOException {
    return new Listing(Hashing.start(image).finish());
  }

  public static String sha256(byte[] bytes) {
    return HexFormat.of().formatHex(digest("SHA-256").digest(bytes));
  }

  static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has " + algorithm, e);
    }
  }

  static Listing parse(String text) throws IOException {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (String line : text.split("\n", -1)) {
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
    for (Map.Entry<String, String> file : hashes.entrySet()) {
      text.append(file.getValue())
          .append("  ")
          .append(file.getKey().replace("\\", "\\\\").replace("\n", "\\n"))
          .append('\n');
    }
    return text.toString();
  }

  public String measurement() {
    return sha256(format().getBytes(UTF_8));
  }

  /** Refuses an image in which any file was changed, added or removed. */
  public void verify(Path image) throws IOException {
    require(image, Hashing.start(image));
  }

  void require(Path image, Hashing hashing) throws IOException {
    Listing found;
    try {
      found = new Listing(hashing.finish());
    } catch (IOException e) {
      throw refusal(
          image,
          Files.isDirectory(image)
              ? "it cannot be read (" + e.getMessage() + ")"
              : "the folder is missing");
    }
    requireSame(image.toString(), found);
  }

  /** The same for an image's files, by path. */
  public void verify(String image, Map<String, byte[]> files) throws IOException {
    SortedMap<String, String> found = new TreeMap<>();
    files.forEach(
        (path, bytes) ->
            found.put(path, HexFormat.of().formatHex(digest(Hashing.ALGORITHM).digest(bytes))));
    requireSame(image, new Listing(found));
  }

  private void requireSame(String image, Listing found) throws IOException {
    List<String> differences = differences(found);
    if (!differences.isEmpty()) {
      int shown = Math.min(DIFFERENCES_SHOWN, differences.size());
      String more =
          differences.size() > shown ? ", and " + (differences.size() - shown) + " more" : "";
      throw refusal(image, String.join(", ", differences.subList(0, shown)) + more);
    }
  }

  private IOException refusal(Object image, String why) {
    return new IOException(
        "The image "
            + image
            + " does not have the measurement "
            + measurement()
            + ": "
            + why
            + ". Restore the whole dist folder, or build it again.");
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
