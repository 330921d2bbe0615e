package dev.cleave.shield;

import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Layout;
import dev.cleave.shield.internal.job.Job;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** An owner's key, which is also the secret that an unsplit shield finds. */
final class Keys {
  static final DataKey KEY = make("secrets", "data", 1);

  static {
    System.setProperty("cleave.secrets", "target/secrets");
  }

  private Keys() {}

  /** The folder seeds the versions. */
  static DataKey make(String folder, String name, int versions) {
    try {
      Path key = Files.createDirectories(Path.of("target", folder, name));
      for (int version = 1; version <= versions; version++) {
        byte[] secret = new byte[DataKey.BYTES];
        new Random(folder.length() * 100L + version).nextBytes(secret);
        Files.write(key.resolve("" + version), secret);
      }
      return DataKey.read(key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] encrypt(DataKey key, byte[] plain) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EncryptedFiles.encrypt(key, new ByteArrayInputStream(plain), out);
    return out.toByteArray();
  }

  static byte[] decrypt(DataKey key, byte[] file) throws IOException {
    return EncryptedFiles.decrypt(key, new ByteArrayInputStream(file)).readAllBytes();
  }

  static Header headerOf(byte[] file) throws IOException {
    return Decrypting.headerOf(new ByteArrayInputStream(file));
  }

  static Job jobOn(byte[]... files) throws IOException {
    Map<String, Long> inputs = new LinkedHashMap<>();
    for (byte[] file : files) {
      inputs.put(headerOf(file).id(), Layout.chunksIn(file.length));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Job.write(KEY, inputs, List.of("Map", "Reduce"), Map.of(), out);
    return Job.open(out.toByteArray());
  }
}
