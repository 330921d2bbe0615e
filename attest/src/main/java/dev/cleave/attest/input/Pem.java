package dev.cleave.attest.input;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/**
 * One block of a PEM file.
 *
 * @param encrypted whether it has headers, as OpenSSL's older encryption writes them
 */
public record Pem(String label, Bytes der, boolean encrypted) {
  private static final String BEGIN = "-----BEGIN ";

  public static boolean occursIn(String text) {
    return text.contains(BEGIN);
  }

  /** Reads every block. Errors never quote the text, which may be a private key. */
  public static List<Pem> blocks(String text) throws Refusal {
    // Files that lack a final newline are often joined with cat.
    String lines =
        text.replace(BEGIN, "\n" + BEGIN).lines().map(String::strip).collect(joining("\n"));
    List<Pem> blocks = new ArrayList<>();
    try (PemReader reader = new PemReader(new StringReader(lines))) {
      for (PemObject block = reader.readPemObject();
          block != null;
          block = reader.readPemObject()) {
        blocks.add(
            new Pem(block.getType(), Bytes.of(block.getContent()), !block.getHeaders().isEmpty()));
      }
    } catch (IOException | DecoderException e) {
      throw damaged(blocks.size());
    }
    // The reader passes over a block whose first line is damaged.
    if (blocks.size() != lines.lines().filter(line -> line.startsWith(BEGIN.strip())).count()) {
      throw damaged(blocks.size());
    }
    return blocks;
  }

  private static Refusal damaged(int index) {
    return new Refusal(
        "PEM block " + (index + 1) + " is truncated or damaged",
        "Copy it again, with its BEGIN and END lines and its line breaks.");
  }
}
