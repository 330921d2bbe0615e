package flows.leaks.hostwriter;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;

/** The secret is written to the host's writer. */
public final class Main {
  public static void main(String[] args) throws Exception {
    StringWriter out = new StringWriter();
    new Directory().writeCsv(out);
    System.out.println(out);
  }
}

@Trusted
final class Directory {
  @Secret private final String phone = Outside.text();

  void writeCsv(Writer out) throws IOException {
    out.write("name,phone\n");
    out.append("ada,").append(phone);
  }
}
