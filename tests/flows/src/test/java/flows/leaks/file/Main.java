package flows.leaks.file;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.nio.file.Files;

/** The secret is written to a granted file. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Cache().flush();
  }
}

@Trusted
final class Cache {
  @Secret private final String token = Outside.text();

  void flush() throws IOException {
    Files.writeString(Outside.file("token.txt"), token);
  }
}
