package dev.cleave.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/**
 * What {@code host.jar} knows of its enclave: the back end, and the files of the image.
 *
 * <pre>
 * cleave-deployment 1
 * BACK-END-CLASS
 * the image's listing
 * </pre>
 */
public record Deployment(String backendClass, Listing listing) {
  public static final String FILE = "deployment.txt";
  public static final String IMAGE_FOLDER = "enclave";
  private static final String HEADER = "cleave-deployment 1";

  static Deployment load(Class<?> beside) throws IOException {
    try (InputStream in = beside.getResourceAsStream(FILE)) {
      return parse(in == null ? "" : new String(in.readAllBytes(), UTF_8));
    }
  }

  public static Deployment parse(String text) throws IOException {
    String[] parts = text.split("\n", 3);
    if (parts.length < 3 || !parts[0].equals(HEADER)) {
      throw new IOException("host.jar is damaged or from another version of Cleave. Build again.");
    }
    return new Deployment(parts[1], Listing.parse(parts[2]));
  }

  public String format() {
    return HEADER + "\n" + backendClass + "\n" + listing.format();
  }

  Backend newBackend() throws IOException {
    try {
      return Class.forName(backendClass).asSubclass(Backend.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("The back end " + backendClass + " is missing from lib/.", e);
    }
  }
}
