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
 * The SHA-256 of every file in an image, by path. The SHA-256 of the listing's text is the
 * measurement: a header line, then the lines that {@code sha256sum} prints, sorted by path.
 */
public record Listing(SortedMap<String, String> hashes) {
  private static final String HEADER = "cleave-image 1\n";
  static final int HEX_DIGITS = 64;
  private static final int DIFFERENCES_SHOWN = 5;

  public static Listing of(Path image) throws IOException {
    Hashing hashing = new Hashing();
    hashing.add(image.toRealPath().toFile(), "");
    return new Listing(hashing.finish());
  }

  public static String sha256(byte[] bytes) {
    return HexFormat.of().formatHex(sha256().digest(bytes));
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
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
