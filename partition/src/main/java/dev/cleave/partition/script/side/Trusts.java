package dev.cleave.partition.script.side;

import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Unit;
import dev.cleave.partition.script.side.Split.Trust;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides how far each unit is trusted, and remembers why. */
final class Trusts {
  private final Outline outline;
  private final Uses uses;
  private final Callees callees;
  private final Map<Integer, Makers.Maker> makers;
  private final Trust[] trusts;
  private final String[] reasons;
  private boolean raised;

  Trusts(Outline outline, Uses uses, Callees callees, Map<Integer, Makers.Maker> makers) {
    this.outline = outline;
    this.uses = uses;
    this.callees = callees;
    this.makers = makers;
    trusts = new Trust[outline.units().size()];
    reasons = new String[trusts.length];
    Arrays.fill(trusts, Trust.UNTRUSTED);
    Arrays.fill(reasons, "no secret reaches it");
  }

  Trust of(int unit) {
    return trusts[unit];
  }

  String reason(int unit) {
    return reasons[unit];
  }

  void trustAll(String reason) {
    for (int unit = 0; unit < trusts.length; unit++) {
      raise(unit, Trust.TRUSTED, reason);
    }
  }

  /** The plainest reasons come first, since a unit keeps its first. */
  void decide(Sightings found, Sightings traced) {
    for (int id = 0; id < trusts.length; id++) {
      Unit unit = outline.units().get(id);
      if (unit.marked() > 0) {
        raise(id, Trust.TRUSTED, "line " + unit.marked() + " trusts it by hand");
      }
      for (int line : unit.secrets()) {
        raise(id, Trust.TRUSTED, "it marks a secret at line " + line);
      }
      for (Map.Entry<Integer, Integer> use : uses.namedBy(id).entrySet()) {
        if (found.holds().containsKey(use.getKey()) || traced.holds().containsKey(use.getKey())) {
          raise(
              id,
              Trust.TRUSTED,
              "it names the secret variable " + name(use.getKey()) + " at line " + use.getValue());
        }
      }
      for (int line : unit.declassifies()) {
        raise(id, Trust.TRUSTED, "it declassifies at line " + line);
      }
    }
    raiseAll(traced.touches(), Trust.TRUSTED, "a trace saw it touch a secret at line ");
    raiseAll(trackable(found.touches()), Trust.TRUSTED, "it may touch a secret at line ");
    raiseAll(traced.receives(), Trust.NEUTRAL, "a trace saw it receive a secret at line ");
    raiseAll(trackable(found.receives()), Trust.NEUTRAL, "it may receive a secret at line ");
    do {
      raised = false;
      IntStream.range(0, trusts.length).forEach(this::follow);
      IntStream.range(0, outline.variables().size()).forEach(this::gatherWriters);
      makers.forEach(this::hideMaker);
    } while (raised);
  }

  /** A class and what it is built from cannot lie on different sides. */
  private void follow(int id) {
    Unit unit = outline.units().get(id);
    for (int base : unit.kind() == Kind.CLASS ? callees.ancestry(id) : List.<Integer>of()) {
      raise(id, trusts[base], "it extends " + outline.describe(base));
    }
    for (int variable : Stream.concat(unit.needs().stream(), unit.bases().stream()).toList()) {
      for (int needed : uses.definers(variable)) {
        if (trusts[id] != Trust.UNTRUSTED && outline.units().get(needed).isDefinition()) {
          raise(needed, Trust.NEUTRAL, "the definition of " + outline.describe(id) + " needs it");
        }
        if (trusts[id] == Trust.NEUTRAL && trusts[needed] == Trust.TRUSTED) {
          raise(id, Trust.TRUSTED, "its definition needs " + outline.describe(needed));
        }
      }
    }
    if (trusts[id] != Trust.UNTRUSTED) {
      for (int variable : uses.namedBy(id).keySet()) {
        callees.definers(variable, Kind.CLASS).stream()
            .filter(type -> outline.units().get(type).data())
            .forEach(type -> raise(type, Trust.NEUTRAL, outline.describe(id) + " uses this data"));
      }
    }
  }

  /** Only one side changes a variable, so the host can never set one of the enclave's. */
  private void gatherWriters(int variable) {
    if (uses.isImported(variable) || !uses.isWritten(variable)) {
      return;
    }
    List<Integer> all = uses.settersOf(variable);
    boolean definition = uses.isDefinition(variable);
    for (int id : all) {
      // Statements that complete a class, as by adding to its prototype, go wherever it goes.
      boolean completes =
          definition
              && (uses.definers(variable).contains(id) || !outline.units().get(id).isDefinition());
      if (trusts[id] != Trust.UNTRUSTED) {
        Trust trust = completes ? trusts[id] : Trust.TRUSTED;
        for (int other : all) {
          raise(other, trust, "it sets " + name(variable) + ", which code inside changes");
        }
      }
    }
  }

  private void hideMaker(int id, Makers.Maker maker) {
    String marker = outline.describe(maker.marker());
    boolean hostNeedsIt =
        outline.units().get(id).defines().stream()
            .flatMap(variable -> uses.namersOf(variable).stream())
            .anyMatch(user -> user != id && trusts[user] != Trust.TRUSTED);
    if (maker.link() == Makers.Link.PASSES) {
      // One that cannot be tracked stays, and is reported.
      if (outline.units().get(id).unsupported().isEmpty()) {
        raise(id, Trust.TRUSTED, "it passes a literal that " + marker + " makes a secret of");
      }
    } else if (maker.link() != Makers.Link.DISTANT
        && (!hostNeedsIt || outline.units().get(id).isDefinition())) {
      raise(
          id,
          hostNeedsIt ? Trust.NEUTRAL : Trust.TRUSTED,
          "it gives what " + marker + " makes a secret of");
    }
  }

  /**
   * A mere suspicion must not fail the build. If a secret does come for a unit that stays on the
   * host, that call is stopped.
   */
  private Map<Integer, Integer> trackable(Map<Integer, Integer> lines) {
    Map<Integer, Integer> kept = new TreeMap<>(lines);
    kept.keySet().removeIf(unit -> !outline.units().get(unit).unsupported().isEmpty());
    return kept;
  }

  private void raiseAll(Map<Integer, Integer> lines, Trust trust, String reason) {
    lines.forEach((unit, line) -> raise(unit, trust, reason + line));
  }

  private void raise(int unit, Trust trust, String reason) {
    if (trust.compareTo(trusts[unit]) > 0 && outline.units().get(unit).kind() != Kind.LINK) {
      trusts[unit] = trust;
      reasons[unit] = reason;
      raised = true;
    }
  }

  private String name(int variable) {
    return outline.variables().get(variable).name();
  }
}
