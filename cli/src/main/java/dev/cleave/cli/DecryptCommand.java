package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.shield.DataKey;
import dev.cleave.shield.RecordCipher;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "decrypt",
    description = "Opens an encrypted file, its records, or a job's result if that is complete.",
    footer = {
      "",
      "Examples:",
      "  cleave decrypt access.enc --key keys/logs --out access.log",
      "  cleave decrypt output --result-of grep.job --key keys/logs --out -"
    })
final class DecryptCommand implements Runnable {
  @Parameters(
      paramLabel = "PATH",
      description = "A file, a folder with the parts of a result, or - for standard input.")
  private Path path = Path.of("");

  @Option(
      names = "--result-of",
      paramLabel = "FILE",
      description = "Refuse all but the result of this job, or of a shield on this file.")
  private @Nullable Path origin;

  @Mixin private DataOptions data = new DataOptions();
  @Mixin private RecordOptions records = new RecordOptions();

  @Override
  public void run() {
    if (records.wanted() && origin != null) {
      throw new Explained("Records do not say what they are the result of. Leave out --result-of.");
    }
    data.write(true, records.wanted() ? this::openRecords : this::openFiles);
  }

  private void openRecords(DataKey key, OutputStream out) throws IOException {
    RecordCipher cipher = new RecordCipher(key);
    for (Path file : EncryptedFile.list(path)) {
      try (InputStream in = DataOptions.open(file)) {
        records.change(
            in,
            out,
            text ->
                Objects.requireNonNullElse(cipher.decrypt(decode(text)), "\\N".getBytes(UTF_8)));
      }
    }
  }

  private static byte[] decode(byte[] text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new ShieldException(
          "This is no record in Base64. Check --field, and remove any heading.");
    }
  }

  private void openFiles(DataKey key, OutputStream out) throws IOException {
    if (path.equals(DataOptions.STANDARD)) {
      Header header = Decrypting.headerOf(System.in);
      check(List.of(header));
      new Decrypting(header, key, System.in).transferTo(out);
      tell(header);
      return;
    }
    List<EncryptedFile> parts = new ArrayList<>();
    for (Path file : EncryptedFile.list(path)) {
      parts.add(EncryptedFile.at(file));
    }
    parts.sort(Comparator.comparing(part -> part.header().share));
    check(parts.stream().map(EncryptedFile::header).toList());
    for (EncryptedFile part : parts) {
      part.decrypt(key, out);
    }
    tell(parts.getFirst().header());
  }

  /** What it reads of the headers is authentic if the files then open. */
  private void check(List<Header> headers) throws IOException {
    Header first = headers.getFirst();
    String expected = origin == null ? first.origin : EncryptedFile.at(origin).header().id();
    if (headers.size() > 1 && headers.stream().anyMatch(one -> !one.kind.equals(Header.RESULT))) {
      throw new IOException(path + " holds files that are no result. Decrypt them one by one.");
    } else if (first.kind.equals(Header.JOB)) {
      first.requireAlone();
    } else if (headers.stream().anyMatch(one -> !one.origin.equals(expected))) {
      throw new IOException(
          origin == null
              ? path + " mixes the results of several jobs. Run the job into an empty folder."
              : path + " is not, or not only, the result of " + origin + ". Run that again.");
    }
    try {
      Share.requireWhole(headers.stream().map(one -> one.share).toList(), "The result");
    } catch (ShieldException e) {
      throw new IOException(
          e.getMessage() + " Name the folder with all its parts, or run the job again.", e);
    }
  }

  private void tell(Header header) {
    if (header.kind.equals(Header.RESULT)) {
      System.err.println(
          Diagnostic.plain(
              origin != null
                  ? "This is the whole result of " + header.step + " for " + origin + "."
                  : "warning: this is a whole result of "
                      + header.step
                      + ", but it may be of another job or input. Name yours with --result-of."));
    }
  }
}
