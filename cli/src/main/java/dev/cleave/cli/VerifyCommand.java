package dev.cleave.cli;

import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.attest.Verifier;
import dev.cleave.client.AttestedChannel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "verify",
    description = "Checks attestation evidence: SGX, TDX, SEV-SNP, TPM or Cleave's own.",
    footer = {
      "",
      "Examples:",
      "  cleave verify quote.bin --collateral collateral.json",
      "  cleave verify evidence.bin --policy policy.toml --data 5eed --json",
      "  cleave verify --from 10.0.0.5:7443 --policy policy.toml"
    })
final class VerifyCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "EVIDENCE",
      description = "A quote, a report or Cleave's evidence.")
  private @Nullable Path file;

  @Option(
      names = "--from",
      paramLabel = "ADDRESS",
      description = "Ask a running enclave for fresh evidence, over its attested channel.")
  private @Nullable String address;

  @Mixin private PolicyOptions options = new PolicyOptions();

  @Option(
      names = "--data",
      paramLabel = "HEX",
      description = "The data that the evidence must carry, such as your nonce.")
  private @Nullable String dataHex;

  @Option(names = "--data-file", paramLabel = "FILE", description = "The same, as a file's bytes.")
  private @Nullable Path dataFile;

  @Option(names = "--json", description = "Print the verdict as JSON, also when refusing.")
  private boolean json;

  @Override
  public Integer call() {
    Verdict verdict = verdict();
    if (json) {
      VerdictPrinter.json(verdict, System.out);
    } else {
      VerdictPrinter.text(verdict, System.out, System.err);
    }
    return verdict.accepted() ? 0 : 1;
  }

  private Verdict verdict() {
    byte[] evidence = new byte[0];
    try {
      Optional<byte[]> data = data();
      if (file == null && address != null && data.isEmpty()) {
        return AttestedChannel.inspect(address, options.policy(), options.at());
      }
      if (file == null || address != null) {
        throw new ParameterException(
            command.commandLine(), "Give a file of evidence, or --from without any data.");
      }
      evidence = Verifier.readFile(file);
      Policy policy = options.policy();
      return Verifier.verify(
          evidence,
          data.map(bytes -> policy.expecting("application", bytes)).orElse(policy),
          options.at());
    } catch (IOException e) {
      return Verifier.refuse(evidence, String.valueOf(e.getMessage()));
    }
  }

  private Optional<byte[]> data() throws IOException {
    if (dataHex == null) {
      return dataFile == null ? Optional.empty() : Optional.of(Verifier.readFile(dataFile));
    }
    if (dataFile != null) {
      throw new ParameterException(command.commandLine(), "Give --data or --data-file, not both.");
    }
    // An empty value is most often a variable that a script forgot to set.
    if (!dataHex.matches("(?:\\p{XDigit}{2})++")) {
      throw new ParameterException(
          command.commandLine(),
          "--data takes pairs of hex digits. For other data, use --data-file.");
    }
    return Optional.of(HexFormat.of().parseHex(dataHex));
  }
}
