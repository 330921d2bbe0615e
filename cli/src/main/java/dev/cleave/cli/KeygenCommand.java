package dev.cleave.cli;

import dev.cleave.internal.platform.FileRoot;
import picocli.CommandLine.Option;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.attest.KeyFiles;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.partition.config.Custody;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPair;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "keygen",
    description = "Makes a P-256 key, for signing images or for a remote client.",
    footer = {"", "Example:", "  cleave keygen author    # writes author.key and author.pub"})
final class KeygenCommand implements Runnable {
  @Parameters(paramLabel = "NAME", description = "The path of the two files, without an ending.")
  private String name = "";

  @Option(names = "--platform", description = "Make a root key for replicas to share, as NAME.root, with its platform key.")
  private boolean platform;

  @Override
  public void run() {
    String stem = name.replaceFirst("\\.(key|pub|root)$", "");
    Path secret = Path.of(stem + (platform ? ".root" : ".key"));
    Path open = Path.of(stem + ".pub");
    for (Path file : List.of(secret, open)) {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new BuildFailure(
            file.toString(), "this exists, and a key is never overwritten", "Give another name.");
      }
    }
    KeyPair keys = Crypto.newKeyPair();
    try {
      if (secret.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            secret,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
      Files.write(secret, platform ? FileRoot.fresh(keys) : KeyFiles.toPem(keys.getPrivate()).getBytes(UTF_8));
      Files.writeString(open, KeyFiles.toPem(keys.getPublic()));
    } catch (IOException e) {
      throw new Explained(e);
    }
    System.err.println(
        Diagnostic.plain("Wrote " + secret + ", which must stay secret, and " + open + "."));
    System.out.println(Custody.FINGERPRINT + KeyFiles.fingerprint(keys.getPublic()));
  }
}
