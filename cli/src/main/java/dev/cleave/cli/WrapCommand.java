package dev.cleave.cli;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.service.secrets.Pkcs11;
import dev.cleave.service.secrets.Sources;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "wrap",
    description = "Adds a version to a secret that is kept under a key in a PKCS #11 module.",
    footer = {"", "Example:", "  openssl rand 32 | cleave wrap token-key - --secrets secrets.toml"})
final class WrapCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "NAME", description = "The secret's table in the list.")
  private String name = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "The secret, or - for standard input.")
  private Path file = Path.of("");

  @Option(
      names = "--secrets",
      required = true,
      paramLabel = "FILE",
      description = "As for cleave serve.")
  private Path secrets = Path.of("");

  @Override
  public void run() {
    try {
      for (Sources.Secret secret : new SecretsFile(secrets).list()) {
        if (secret.name().equals(name) && secret.source() instanceof Pkcs11 module) {
          System.out.println(
              "Wrote " + Diagnostic.plain(module.add(ProvisionCommand.read(file)).toString()));
          return;
        }
      }
      throw new Explained(secrets + " has no [" + name + "] with pkcs11. Add that table first.");
    } catch (IOException e) {
      throw new Explained(e);
    }
  }
}
