package flows.leaks.filename;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.nio.file.Files;

/** The secret is the name of a granted file. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Spool().mark();
  }
}

@Trusted
final class Spool {
  @Secret private final String patientId = Outside.text();

  void mark() throws IOException {
    Files.createFile(Outside.file("done").resolveSibling(patientId + ".done"));
  }
}
