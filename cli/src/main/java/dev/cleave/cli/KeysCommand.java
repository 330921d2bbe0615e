package dev.cleave.cli;

import picocli.CommandLine.Command;
import dev.cleave.partition.diagnostic.Diagnostic;
import java.io.IOException;
import java.time.Instant;
import dev.cleave.attest.KeyFiles;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import java.nio.file.Path;

import dev.cleave.service.secrets.Broker;

@Command(
    name = "keys",
    description = "Releases secrets to each service whose enclave passes a policy.",
    footer = {
      "",
      "Example:",
      "  cleave keys --secrets secrets.toml --policy policy.toml --key broker.key \\",
      "      --listen 0.0.0.0:7444",
      "  cleave serve dist --keys 10.0.0.4:7444    # each replica"
    })
final class KeysCommand implements Runnable {
  @Option(names = "--secrets", required = true, paramLabel = "FILE", description = "Where each secret is kept, in TOML.")
  private Path secrets = Path.of("");

  @Option(names = "--key", required = true, paramLabel = "FILE", description = "A private key that the images list under provisioners.")
  private Path key = Path.of("");

  @Option(names = "--listen", required = true, paramLabel = "ADDRESS", description = "HOST:PORT, or a PORT of this machine alone.")
  private String listen = "";

  @Mixin private PolicyOptions options = new PolicyOptions();

  @Override
  public void run() {
    try {
      new Broker(
              new SecretsFile(secrets), options.policy(), KeyFiles.readPair(key),
              line -> System.out.println(Instant.now() + " " + Diagnostic.plain(line)))
          .serve(listen, address -> System.out.println("Listening:   " + address));
    } catch (IOException e) {
      throw new Explained(e);
    }
  }
}
