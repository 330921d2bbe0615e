package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cleave.shield.ShieldException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Option;

/** Has {@code encrypt} and {@code decrypt} work on the lines of a text, or on their fields. */
final class RecordOptions {
  /** A byte order mark, as its bytes. */
  private static final String MARK = "\u00ef\u00bb\u00bf";

  @Option(
      names = "--records",
      description = "Each line is a record of its own, in Base64 when encrypted.")
  private boolean records;

  @Option(
      names = "--field",
      split = ",",
      paramLabel = "N",
      description = "The same for only these of the tab-separated fields, counted from 1.")
  private List<Integer> fields = List.of();

  boolean wanted() {
    return records || !fields.isEmpty();
  }

  /** Whatever it does not change keeps its bytes, but lines end in LF. */
  void change(InputStream in, OutputStream out, UnaryOperator<byte[]> change) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
    long number = 1;
    int width = 0;
    boolean breaks = false;
    for (String line; (line = lines.readLine()) != null; number++) {
      if (number == 1 && (line.startsWith("\u00ff\u00fe") || line.startsWith("\u00fe\u00ff"))) {
        throw new IOException("This text is UTF-16. Save it as UTF-8.");
      }
      String text = number == 1 && line.startsWith(MARK) ? line.substring(MARK.length()) : line;
      if (text.isEmpty() && !fields.isEmpty()) {
        out.write('\n');
        continue;
      }
      String[] cells = fields.isEmpty() ? new String[] {text} : text.split("\t", -1);
      // A tab within a value would move a secret to a field that stays in the clear.
      if (width > 0 && cells.length != width) {
        throw new IOException(
            "Line "
                + number
                + " has "
                + cells.length
                + " fields, and those before it have "
                + width
                + ". Take tabs and line breaks out of the values.");
      }
      width = cells.length;
      for (int field : fields.isEmpty() ? List.of(1) : fields.stream().distinct().toList()) {
        if (field < 1 || field > cells.length) {
          throw new IOException(
              "Line "
                  + number
                  + " has no field "
                  + field
                  + ". Fields are separated by tabs, and counted from 1.");
        }
        try {
          cells[field - 1] =
              new String(change.apply(cells[field - 1].getBytes(ISO_8859_1)), ISO_8859_1);
          breaks |=
              cells[field - 1].indexOf('\n') >= 0
                  || (!fields.isEmpty() && cells[field - 1].indexOf('\t') >= 0);
        } catch (ShieldException e) {
          throw new IOException("Line " + number + ": " + e.getMessage(), e);
        }
      }
      out.write((String.join("\t", cells) + "\n").getBytes(ISO_8859_1));
    }
    if (breaks) {
      System.err.println(
          "warning: some values hold tabs or line breaks, so the rows have shifted. Read those with"
              + " RecordCipher.");
    }
  }
}
