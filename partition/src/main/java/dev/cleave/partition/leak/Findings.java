package dev.cleave.partition.leak;

import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.plan.EntryPoint;
import java.util.List;
import java.util.Optional;

/**
 * Where secrets come from, and where they leave the enclave.
 *
 * @param enforced whether the user marked a secret or chose a mode. If not, a leak is a warning.
 * @param sources each place that yields a secret
 * @param leaks one for each exit that a secret can reach. Under {@link FlowMode#RUNTIME} these are
 *     the exits that the enclave checks.
 * @param releases each place where a secret becomes public
 * @param unfollowed the libraries whose calls were judged by their signatures
 * @param tracked what to instrument, if anything
 */
public record Findings(
    FlowMode mode,
    boolean enforced,
    List<Step> sources,
    List<Leak> leaks,
    List<Release> releases,
    List<String> unfollowed,
    Optional<Slice> tracked) {
  public static final Findings NONE =
      new Findings(FlowMode.OFF, false, List.of(), List.of(), List.of());

  public Findings(
      FlowMode mode,
      boolean enforced,
      List<Step> sources,
      List<Leak> leaks,
      List<Release> releases) {
    this(mode, enforced, sources, leaks, releases, List.of(), Optional.empty());
  }

  /**
   * A line of the program, and what happens to a secret there.
   *
   * @param place as in a stack trace
   * @param className as {@code Class.getName} gives it
   * @param file the source file below its source root, such as {@code com/acme/Signer.java}, or
   *     empty
   * @param line or 0
   */
  public record Step(String place, String className, String file, int line, String what) {}

  /** The ways out of an enclave. */
  public enum Way {
    RESULT,
    EXCEPTION,
    IN_OUT,
    CALL_OUT,
    OUTPUT,
    LOG,
    FILE,
    SOCKET
  }

  /**
   * A secret's way to an exit.
   *
   * @param exit in words, such as "the result of com.acme.Signer#key()"
   * @param call the entry or call out, if the exit is one
   * @param implicit whether the path has a branch on the secret
   * @param path from the source to the exit, never empty
   */
  public record Leak(
      Way way, String exit, Optional<EntryPoint> call, boolean implicit, List<Step> path) {}

  /** How a secret becomes public. */
  public enum How {
    DECLASSIFIED,
    SIGNED,
    SEALED,
    ENCRYPTED,
    PUBLIC_KEY
  }

  /**
   * What a reviewer signs off.
   *
   * @param path from a source to {@code at}. It is empty for a call of {@code declassify} that no
   *     secret reaches.
   */
  public record Release(How how, Step at, List<Step> path) {}

  /** Whether the leaks fail the build. */
  public boolean refuses() {
    return enforced && mode != FlowMode.RUNTIME && !leaks.isEmpty();
  }
}
