package dev.cleave.host.vm.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Turns the bytes of a guest's paths into this JVM's and back. Its locale may not spell them, and
 * only a URI carries them past that.
 */
public final class Names {
  private static final Path ROOT = Path.of("/");

  private Names() {}

  /** A granted path, which is absolute. */
  public static Path granted(String path) {
    return absolute(path.getBytes(UTF_8));
  }

  static Path absolute(byte[] bytes) {
    StringBuilder uri = new StringBuilder("/");
    for (byte one : bytes) {
      uri.append(one == '/' ? "/" : "%" + HexFormat.of().toHexDigits(one));
    }
    return Path.of(URI.create("file://" + uri.toString().replaceAll("/+", "/")));
  }

  static byte[] bytesOf(Path path) {
    String raw = ROOT.resolve(path).toUri().getRawPath();
    // A URI marks a folder with a slash.
    int end = raw.length() - (raw.length() > 1 && raw.endsWith("/") ? 1 : 0);
    String escaped = raw.substring(path.isAbsolute() ? 0 : 1, end).replace("+", "%2B");
    return URLDecoder.decode(escaped, ISO_8859_1).getBytes(ISO_8859_1);
  }
}
