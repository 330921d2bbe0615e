package dev.cleave.cli;

import dev.cleave.shield.EncryptedFiles;
import dev.cleave.shield.RecordCipher;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Base64;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "encrypt",
    description = "Encrypts a file, or each of its records, for a shield to open.",
    footer = {
      "",
      "Examples:",
      "  cleave encrypt access.log --key keys/logs --out access.enc",
      "  cleave encrypt cards.tsv --field 2 --key keys/cards --out cards-encrypted.tsv"
    })
final class EncryptCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "The plaintext, or - for standard input.")
  private Path file = Path.of("");

  @Mixin private DataOptions data = new DataOptions();
  @Mixin private RecordOptions records = new RecordOptions();

  @Override
  public void run() {
    data.write(
        false,
        (key, out) -> {
          try (InputStream in = DataOptions.open(file)) {
            if (records.wanted()) {
              RecordCipher cipher = new RecordCipher(key);
              records.change(in, out, value -> Base64.getEncoder().encode(cipher.encrypt(value)));
            } else {
              EncryptedFiles.encrypt(key, in, out);
            }
          }
        });
  }
}
