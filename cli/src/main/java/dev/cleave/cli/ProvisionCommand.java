package dev.cleave.cli;

import dev.cleave.attest.KeyFiles;
import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.client.AttestedChannel;
import dev.cleave.internal.platform.HardwareEvidence;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "provision",
    description = "Sends a secret to an enclave that passes a policy. Its host never sees it.",
    footer = {
      "",
      "Example:",
      "  cleave provision 10.0.0.5:7443 signing-key key.der \\",
      "      --policy policy.toml --key owner.key"
    })
final class ProvisionCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "ADDRESS",
      description = "HOST:PORT of the attested channel.")
  private String address = "";

  @Parameters(
      index = "1",
      paramLabel = "NAME",
      description = "What trusted code passes to Enclave.secret.")
  private String name = "";

  @Parameters(
      index = "2",
      paramLabel = "FILE",
      description = "The secret, or - for standard input.")
  private Path file = Path.of("");

  @Option(
      names = "--key",
      required = true,
      paramLabel = "FILE",
      description = "A private key that the image lists under provisioners.")
  private Path key = Path.of("");

  @Option(names = "--replace", description = "Overwrite another secret of that name.")
  private boolean replace;

  @Mixin private PolicyOptions options = new PolicyOptions();

  @Override
  public void run() {
    if (!Identity.isName(name)) {
      throw new Explained("A secret's name is " + Identity.NAME_RULE + ".");
    }
    try {
      Policy policy = options.policy();
      KeyPair owner = KeyFiles.readPair(key);
      byte[] secret = read(file);
      try (AttestedChannel channel = AttestedChannel.open(address, policy, owner, options.at())) {
        channel.verdict().warnings().forEach(warning -> System.err.println("warning: " + warning));
        if (replace) {
          channel.replace(name, secret);
        } else {
          channel.provision(name, secret);
        }
        System.out.println(outcome(policy, channel.verdict()));
      }
    } catch (IOException e) {
      throw new Explained(e);
    }
  }

  private String outcome(Policy policy, Verdict verdict) {
    return verdict.kind().equals(HardwareEvidence.TDX)
        ? "Sent " + name + ". TDX cannot seal it, so send it again after each start."
        : "Sealed " + name + " for " + readers(policy, verdict) + ".";
  }

  private static String readers(Policy policy, Verdict verdict) {
    return policy.measurements().isEmpty()
        ? verdict.product().orElseThrow()
            + ", from security version "
            + verdict.securityVersion().orElseThrow()
            + " on"
        : "the image " + verdict.measurement() + " alone";
  }

  /** From a file, or from standard input. */
  static byte[] read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder. Name the file that holds the secret.");
    }
    try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
      byte[] secret = in.readNBytes(Secrets.MAX_BYTES + 1);
      if (secret.length == 0) {
        // Most often the command before the pipe has failed.
        throw new IOException("The secret is empty. Check the file, or the command that makes it.");
      }
      return secret;
    }
  }
}
