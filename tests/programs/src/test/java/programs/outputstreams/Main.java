package programs.outputstreams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Writes, flushes, closes and their failures reach the stream's own side in order. */
public final class Main {
  public static void main(String[] args) throws IOException {
    Press press = new Press();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    press.writeBytes(new BufferedOutputStream(bytes));
    System.out.println(bytes.toString(UTF_8));
    StringWriter text = new StringWriter();
    press.writeChars(text);
    System.out.println(text);

    press.report(System.out);
    bytes.reset();
    press.report(new PrintStream(bytes, true, UTF_8));
    System.out.println(bytes.toString(UTF_8).lines().toList());

    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    try {
      press.writeBytes(closed);
    } catch (IOException e) {
      System.out.println("refused: " + e.getMessage());
    }

    try (OutputStream out = press.intake()) {
      out.write("[first]".getBytes(UTF_8), 1, 5);
      System.out.println("buffered: " + press.received());
      out.flush();
      System.out.println("flushed: " + press.received());
      out.write('!');
    }
    try (Writer out = press.textIntake()) {
      out.append(' ').write("second");
    }
    System.out.println("closed: " + press.received());
  }
}

@Trusted
final class Press {
  private final ByteArrayOutputStream received = new ByteArrayOutputStream();

  void writeBytes(OutputStream out) throws IOException {
    byte[] buffer = "abcdef".getBytes(UTF_8);
    out.write('>');
    out.write(buffer, 2, 3);
    Arrays.fill(buffer, (byte) 'z');
    out.write(buffer);
    out.flush();
  }

  void writeChars(Writer out) throws IOException {
    out.write("a sentence", 2, 4);
    out.write(new char[] {'-', '+', '-'}, 1, 1);
    out.append(' ').append("appended", 0, 3).flush();
  }

  void report(PrintStream out) {
    out.print(1.5);
    out.println(List.of("x", "y"));
    out.printf(Locale.ROOT, "%05d %s%n", 42, true).println('c');
    out.println(out.checkError());
  }

  OutputStream intake() {
    return new BufferedOutputStream(received);
  }

  Writer textIntake() {
    return new OutputStreamWriter(received, UTF_8);
  }

  String received() {
    return received.toString(UTF_8);
  }
}
