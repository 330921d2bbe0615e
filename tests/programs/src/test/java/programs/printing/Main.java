package programs.printing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.io.IOException;
import java.util.Locale;

/** What the two sides print comes out in program order, byte for byte, on each stream. */
public final class Main {
  public static void main(String[] args) throws IOException {
    Speaker speaker = new Speaker();
    for (int i = 0; i < 3; i++) {
      System.out.print("host " + i + " ");
      System.err.print("host warns ");
      int next = speaker.interject(i);
      System.out.println(" then " + next);
      System.err.println(" then " + next);
    }
    speaker.table("tea", 3.456);
    System.out.printf(Locale.ROOT, "%-6s|%8.2f%n", "host", -1.0);

    // Explicit UTF-8 keeps the bytes the same in every locale.
    String text = "gr\u00fc\u00df \u4e16\u754c \ud83d\ude00";
    System.out.write((text + " / ").getBytes(UTF_8));
    speaker.raw(text);
    System.out.println("after the bytes");

    speaker.flood(2000);
    System.out.println("after the flood");
    speaker.lastWords("no newline at the end");
  }
}

@Trusted
final class Speaker {
  int interject(int round) {
    System.out.print("enclave " + round);
    System.err.print("enclave warns " + round);
    return round + 1;
  }

  void table(String item, double price) {
    System.out.printf(Locale.ROOT, "%-6s|%8.2f%n", item, price);
    System.err.printf(Locale.ROOT, "%S is dear%n", item);
  }

  void raw(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    System.out.write(bytes);
    System.out.write('\n');
    // The cut falls in the middle of a character.
    System.err.write(bytes, 0, 3);
    System.err.write(bytes, 3, bytes.length - 3);
    System.err.println();
  }

  void flood(int lines) {
    for (int i = 0; i < lines; i++) {
      System.out.println(i + " " + "=".repeat(i % 80));
    }
  }

  void lastWords(String text) {
    System.out.print(text);
  }
}
