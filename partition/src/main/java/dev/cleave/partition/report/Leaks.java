package dev.cleave.partition.report;

import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Findings;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;

/** Tells the user of each leak, as a compiler would. */
public final class Leaks {
  private Leaks() {}

  /** Leaks fail the build. It carries what a front end needs to write their reports. */
  public static final class Refusal extends BuildFailure {
    private static final long serialVersionUID = 1L;

    private final transient SecretFlows secrets;

    private Refusal(List<Diagnostic> errors, SecretFlows secrets) {
      super(errors);
      this.secrets = secrets;
    }

    public SecretFlows secrets() {
      return secrets;
    }
  }

  /**
   * Warns of each leak, unless the enclave checks those exits itself.
   *
   * @throws Refusal if they are errors
   */
  public static void tell(Findings findings, Diagnostics diagnostics) {
    if (findings.refuses()) {
      throw new Refusal(
          findings.leaks().stream().map(leak -> describe(leak, ifImpossible(leak))).toList(),
          SecretFlows.of(findings));
    }
    if (findings.mode() != FlowMode.RUNTIME) {
      String advice = " Marking a secret, or setting flows in cleave.toml, makes this an error.";
      findings.leaks().forEach(leak -> diagnostics.warn(describe(leak, advice)));
    }
  }

  private static Diagnostic describe(Findings.Leak leak, String advice) {
    return new Diagnostic(
        leak.path().getLast().place(),
        SecretFlows.of(leak).message(),
        leak.path().stream().map(step -> step.place() + ": " + step.what()).toList(),
        fix(leak) + advice);
  }

  /** The enclave does not follow branches, so its checks would only hide an implicit leak. */
  private static String ifImpossible(Findings.Leak leak) {
    return leak.implicit()
        ? ""
        : " If this path cannot happen, set flows = \"runtime\" in cleave.toml.";
  }

  private static String fix(Findings.Leak leak) {
    if (leak.implicit()) {
      return "Do not branch on the secret, or pass the condition through Enclave.declassify if the"
          + " host may learn it.";
    }
    if (leak.call().map(EntryPoint::target).filter(JavaMethod::isWrittenForRecord).isPresent()) {
      return "The compiler wrote this method from all the record's components. Write one that"
          + " leaves the secret out.";
    }
    String remedy =
        switch (leak.way()) {
          case RESULT -> "Keep it inside, or return it signed, sealed or encrypted.";
          case EXCEPTION ->
              "Leave it out of the exception, or catch that inside and throw another with no"
                  + " cause.";
          case IN_OUT -> "Work on a copy, or put it in the argument sealed or encrypted.";
          case CALL_OUT ->
              "Make the code that it is passed to trusted, or pass it signed, sealed or encrypted.";
          case OUTPUT, LOG -> "Leave it out of the text, which the host reads.";
          case FILE ->
              "Seal or encrypt it first, keep it in a Store, or let all the folders to write be"
                  + " protected.";
          case SOCKET -> "Seal or encrypt it first.";
        };
    return remedy + " If the host may see it, or a masked form, use Enclave.declassify.";
  }
}
