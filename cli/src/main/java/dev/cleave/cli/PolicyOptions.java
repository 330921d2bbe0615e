package dev.cleave.cli;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The options that say what evidence must show, and as of when. */
final class PolicyOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A policy in TOML, to which the other options add.")
  private @Nullable Path file;

  @Option(
      names = "--collateral",
      paramLabel = "FILE",
      description =
          "Certificates, revocation lists, Intel's JSON, a TPM's signature or event log, or a"
              + " public key that you trust. May be repeated.")
  private List<Path> collateral = List.of();

  @Option(
      names = "--root",
      paramLabel = "FILE",
      description = "Trust this root certificate in place of the vendors'. May be repeated.")
  private List<Path> roots = List.of();

  @Option(names = "--expect", paramLabel = "MEASUREMENT", description = "Accept only this one.")
  private @Nullable String measurement;

  @Option(
      names = "--allow",
      paramLabel = "WEAKNESS",
      split = ",",
      converter = Allowances.class,
      description =
          "Accept software, debug, expired-collateral, migration, sept-ve, or a TCB status such as"
              + " SWHardeningNeeded. May be repeated.")
  private List<Allowance> allowances = List.of();

  @Option(
      names = "--at",
      paramLabel = "DATE",
      converter = Times.class,
      description = "As in 2025-07-01 (midnight UTC) or 2025-07-01T12:00:00Z. Default: now.")
  private @Nullable Instant at;

  Instant at() {
    return at == null ? Instant.now() : at;
  }

  /** Throws for a file that cannot be used, with its name, the cause and the fix. */
  Policy policy() throws IOException {
    Policy.Builder policy = file == null ? Policy.builder() : Policy.read(file).toBuilder();
    if (measurement != null) {
      try {
        policy.onlyMeasurement(measurement);
      } catch (IllegalArgumentException e) {
        throw new ParameterException(command.commandLine(), "--expect: " + e.getMessage(), e);
      }
    }
    for (Path path : collateral) {
      policy.collateral(path);
    }
    for (Path path : roots) {
      policy.root(path);
    }
    allowances.forEach(policy::allow);
    return policy.build();
  }

  static final class Allowances implements ITypeConverter<Allowance> {
    @Override
    public Allowance convert(String name) {
      try {
        return Allowance.named(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  static final class Times implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
      try {
        return text.contains(":")
            ? OffsetDateTime.parse(text.replace(' ', 'T')).toInstant()
            : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
      } catch (DateTimeParseException e) {
        throw new TypeConversionException(
            "write a date as 2025-07-01, or a time with its zone as 2025-07-01T12:00:00Z");
      }
    }
  }
}
