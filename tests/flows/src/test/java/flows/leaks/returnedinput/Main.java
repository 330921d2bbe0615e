package flows.leaks.returnedinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The host reads a returned input stream over the secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    try (InputStream in = new Documents().open()) {
      System.out.println(new String(in.readAllBytes(), UTF_8));
    }
  }
}

@Trusted
final class Documents {
  @Secret private final byte[] contract = Outside.bytes();

  InputStream open() throws IOException {
    return new ByteArrayInputStream(contract);
  }
}
