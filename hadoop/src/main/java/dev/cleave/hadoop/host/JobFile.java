package dev.cleave.hadoop.host;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Header;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Carries what {@code cleave job} wrote to the tasks, still encrypted. */
public final class JobFile {
  private static final String SETTING = "cleave.job";

  private JobFile() {}

  public static byte[] read(Path file, Configuration configuration) throws IOException {
    try (InputStream in = file.getFileSystem(configuration).open(file)) {
      if (!Decrypting.headerOf(in).kind.equals(Header.JOB)) {
        throw new ShieldException("It holds data.");
      }
    } catch (ShieldException e) {
      throw new IOException(file + " is no job. Make one with cleave job.", e);
    }
    try (InputStream in = file.getFileSystem(configuration).open(file)) {
      return in.readAllBytes();
    }
  }

  public static void put(Configuration configuration, byte[] job) {
    configuration.set(SETTING, Base64.getEncoder().encodeToString(job));
  }

  static byte[] get(Configuration configuration) {
    return Base64.getDecoder().decode(configuration.get(SETTING, ""));
  }
}
