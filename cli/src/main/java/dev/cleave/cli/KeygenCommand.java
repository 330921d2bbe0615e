package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.attest.KeyFiles;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.FileRoot;
import dev.cleave.internal.platform.Identity;
import dev.cleave.partition.config.Custody;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.shield.DataKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPair;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "keygen",
    description =
        "Makes a P-256 key, for signing images or for a remote client, or a key for data.",
    footer = {"", "Example:", "  cleave keygen author    # writes author.key and author.pub"})
final class KeygenCommand implements Runnable {
  @Parameters(paramLabel = "NAME", description = "The path of the two files, without an ending.")
  private String name = "";

  @Option(
      names = "--platform",
      description = "Make a root key for replicas to share, as NAME.root, with its platform key.")
  private boolean platform;

  @Option(names = "--data", description = "Make a key for cleave encrypt, as the one file NAME.")
  private boolean data;

  @Override
  public void run() {
    if (data && platform) {
      throw new Explained("A key is for data or for a platform. Leave out one of the options.");
    }
    try {
      if (data) {
        writeDataKey(Path.of(name));
      } else {
        writePair();
      }
    } catch (IOException e) {
      throw new Explained(e);
    }
  }

  private static void writeDataKey(Path file) throws IOException {
    if (!Identity.isName(String.valueOf(file.getFileName()))) {
      throw new Explained("A key has the name of its file, which is " + Identity.NAME_RULE + ".");
    }
    requireNew(file);
    Files.createDirectories(file.toAbsolutePath().resolveSibling("."));
    writeSecret(file, Crypto.random(DataKey.BYTES));
    System.err.println(
        Diagnostic.plain(
            "Wrote " + file + ". Keep it secret, and back it up: no data opens without it."));
  }

  private static void requireNew(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BuildFailure(
          file.toString(), "this exists, and a key is never overwritten", "Give another name.");
    }
  }

  private static void writeSecret(Path file, byte[] bytes) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    Files.write(file, bytes);
  }

  private void writePair() throws IOException {
    String stem = name.replaceFirst("\\.(key|pub|root)$", "");
    Path secret = Path.of(stem + (platform ? ".root" : ".key"));
    Path open = Path.of(stem + ".pub");
    List.of(secret, open).forEach(KeygenCommand::requireNew);
    KeyPair keys = Crypto.newKeyPair();
    writeSecret(
        secret,
        platform ? FileRoot.fresh(keys) : KeyFiles.toPem(keys.getPrivate()).getBytes(UTF_8));
    Files.writeString(open, KeyFiles.toPem(keys.getPublic()));
    System.err.println(
        Diagnostic.plain("Wrote " + secret + ", which must stay secret, and " + open + "."));
    System.out.println(Custody.FINGERPRINT + KeyFiles.fingerprint(keys.getPublic()));
  }
}
