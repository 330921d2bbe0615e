package flows.safe.file;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;

/** A granted file gets a public line, and a writer in memory the secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Report().save();
  }
}

@Trusted
final class Report {
  @Secret private final String salary = Outside.text();
  final StringWriter details = new StringWriter();

  void save() throws IOException {
    write(details, salary);
    try (Writer out = Files.newBufferedWriter(Outside.file("report.txt"))) {
      write(out, "1 salary");
    }
  }

  private static void write(Writer out, String line) throws IOException {
    out.write(line);
    out.write('\n');
  }
}
