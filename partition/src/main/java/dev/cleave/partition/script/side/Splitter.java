package dev.cleave.partition.script.side;

import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Unit;
import dev.cleave.partition.script.side.Split.Home;
import dev.cleave.partition.script.side.Split.Homed;
import dev.cleave.partition.script.side.Split.Mode;
import dev.cleave.partition.script.side.Split.Placed;
import dev.cleave.partition.script.side.Split.Trust;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each side the units that it runs, and each variable a home. */
public final class Splitter {
  private final Outline outline;
  private final Uses uses;
  private final Map<Integer, Makers.Maker> makers;
  private final Trusts trusts;
  private final Set<Integer> constants = new HashSet<>();
  private final Set<Integer> host = new HashSet<>();
  private final Set<Integer> enclave = new HashSet<>();

  /** If there is a reason to trust {@code everything}, the host gets only the imports. */
  public Splitter(Outline outline, Sightings traced, Optional<String> everything) {
    this.outline = outline;
    Callees callees = new Callees(outline);
    StaticPass pass = new StaticPass(outline, callees, traced);
    uses = new Uses(outline, pass);
    makers = Makers.of(outline, callees);
    trusts = new Trusts(outline, uses, callees, makers);
    trusts.decide(pass.seen(), traced);
    everything.ifPresent(trusts::trustAll);
    for (boolean grew = true; grew; ) {
      grew = constants.addAll(units().filter(this::isConstant).toList());
    }
    gather(enclave, units().filter(id -> isLink(id) || trusts.of(id) != Trust.UNTRUSTED));
    gather(
        host,
        units()
            .filter(id -> trusts.of(id) != Trust.TRUSTED)
            .filter(id -> !constants.contains(id) || !enclave.contains(id)));
  }

  /** Each side can evaluate it for itself, so the host has no say in the enclave's. */
  private boolean isConstant(int id) {
    Unit unit = outline.units().get(id);
    return unit.pure()
        && unit.functions().isEmpty()
        && trusts.of(id) == Trust.UNTRUSTED
        && unit.defines().stream().noneMatch(uses::isWritten)
        && uses.namedBy(id).keySet().stream()
            .allMatch(variable -> unit.defines().contains(variable) || home(variable) == Home.BOTH);
  }

  /** Adds units to a side, and the constants that they need. */
  private void gather(Set<Integer> side, Stream<Integer> roots) {
    Deque<Integer> todo = new ArrayDeque<>(roots.toList());
    for (Integer id; (id = todo.poll()) != null; ) {
      if (side.add(id)) {
        uses.namedBy(id).keySet().stream()
            .flatMap(variable -> uses.definers(variable).stream())
            .filter(constants::contains)
            .forEach(todo::add);
      }
    }
  }

  private Home home(int variable) {
    List<Integer> setters = uses.settersOf(variable);
    if (uses.isImported(variable)
        || uses.isDefinition(variable)
        || (!setters.isEmpty() && constants.containsAll(setters))) {
      return Home.BOTH;
    }
    return setters.stream().anyMatch(id -> trusts.of(id) == Trust.TRUSTED)
        ? Home.ENCLAVE
        : Home.HOST;
  }

  public Split split(Mode mode) {
    Set<Integer> alwaysSecret = new HashSet<>();
    outline.units().forEach(unit -> alwaysSecret.addAll(unit.declaredSecret()));
    outline.units().forEach(unit -> alwaysSecret.addAll(unit.named()));
    return new Split(
        mode,
        units().map(this::place).toList(),
        IntStream.range(0, outline.variables().size())
            .mapToObj(variable -> homed(variable, alwaysSecret.contains(variable)))
            .toList(),
        members(host),
        members(enclave));
  }

  private Placed place(int id) {
    Unit unit = outline.units().get(id);
    boolean outside = host.contains(id);
    boolean inside = enclave.contains(id);
    if (isLink(id) || (constants.contains(id) && inside)) {
      return new Placed(
          outside ? Trust.NEUTRAL : Trust.TRUSTED,
          isLink(id)
              ? "it links modules"
              : "it is a constant that " + (outside ? "both sides use" : "only code inside uses"),
          outside,
          true,
          false);
    }
    boolean called =
        unit.isDefinition()
            && outside != inside
            && unit.defines().stream().anyMatch(name -> isNamedOn(inside ? host : enclave, name));
    return new Placed(trusts.of(id), trusts.reason(id), outside, inside, called);
  }

  private Homed homed(int variable, boolean secret) {
    Home home = home(variable);
    return new Homed(
        home,
        secret,
        home != Home.BOTH && isNamedOn(home == Home.HOST ? enclave : host, variable),
        home == Home.HOST
            && uses.settersOf(variable).stream()
                .map(outline.units()::get)
                .allMatch(unit -> unit.kind() == Kind.STATEMENT && unit.functions().isEmpty()));
  }

  private boolean isNamedOn(Set<Integer> side, int variable) {
    return uses.namersOf(variable).stream().anyMatch(side::contains);
  }

  private List<String> members(Set<Integer> side) {
    return side.stream()
        .flatMap(id -> outline.units().get(id).members().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Refuses what the enclave could not track, and warns where the host can read a secret's source.
   */
  public void check(Diagnostics diagnostics) {
    for (int id : units().filter(enclave::contains).toList()) {
      for (Outline.Fault fault : outline.units().get(id).unsupported()) {
        diagnostics.error(
            outline.place(id, fault.line()),
            "%s. This runs in the enclave because %s".formatted(fault.what(), place(id).reason()),
            fault.fix());
      }
    }
    makers.forEach(
        (maker, link) -> {
          if (host.contains(maker) && link.link() != Makers.Link.COMPUTES) {
            diagnostics.warn(
                outline.place(maker, outline.units().get(maker).line()),
                outline.describe(link.marker())
                    + " makes a secret from what this gives, and the host has it too",
                "If a literal here is secret, put secret(...) around it.");
          }
        });
  }

  private boolean isLink(int id) {
    return outline.units().get(id).kind() == Kind.LINK;
  }

  private Stream<Integer> units() {
    return IntStream.range(0, outline.units().size()).boxed();
  }
}
