package flows.leaks.filestream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The secret reaches a granted file through a chain of writers. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Report().save();
  }
}

@Trusted
final class Report {
  @Secret private final int salary = Outside.number();

  void save() throws IOException {
    try (PrintWriter out =
        new PrintWriter(
            new BufferedWriter(
                new OutputStreamWriter(
                    new FileOutputStream(Outside.file("report.txt").toFile()), UTF_8)))) {
      out.println("salaries");
      out.println(salary);
    }
  }
}
