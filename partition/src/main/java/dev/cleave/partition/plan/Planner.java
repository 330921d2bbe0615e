package dev.cleave.partition.plan;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.crossing.Candidates;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.Forms;
import dev.cleave.partition.crossing.Liveness;
import dev.cleave.partition.crossing.Lock;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.reach.Flows;
import dev.cleave.partition.reach.Frameworks;
import dev.cleave.partition.reach.GeneratedHandles;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.reach.Reflection;
import dev.cleave.partition.reach.Serialization;
import dev.cleave.partition.reach.Solver;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Each side's calls are the other's roots. What crosses can be instantiated where it arrives, and
 * calls on it there may cross again.
 */
public final class Planner {
  private final Inputs inputs;
  private final Classification classification;
  private final Program program;
  private final Forms forms;
  private final List<ProxyShape> proxies;
  private final Map<JavaMethod, Reason> declared;
  private final RemotePlan remote;
  private final Overrides overrides;
  private final Frameworks frameworks;
  private final Solver host;
  private final Solver enclave;
  private final Operands operands = new Operands();

  private Planner(
      Inputs inputs,
      Config config,
      Hints hints,
      Classification classification,
      Diagnostics diagnostics) {
    this.inputs = inputs;
    this.classification = classification;
    List<JavaClass> withGetters =
        Singletons.addGetters(inputs.program(Side.ENCLAVE), classification);
    Program whole = inputs.program(Side.HOST).with(withGetters);
    program = inputs.program(Side.ENCLAVE).with(withGetters);
    forms = new Forms(program, classification, config.lock().map(Lock::read).orElse(Lock.OFF));
    ProxyShapes shapes = new ProxyShapes(whole, classification);
    proxies =
        classification.homes().keySet().stream()
            .map(whole::get)
            .filter(type -> !isConstantBody(type))
            .map(shapes::of)
            .toList();
    remote = RemoteEntries.find(inputs, program, classification, config.custody(), diagnostics);
    declared = DeclaredEntries.find(inputs, proxiesOn(Side.HOST), remote, config, diagnostics);
    overrides = new Overrides(inputs, program, config, diagnostics);
    frameworks = new Frameworks(classification);
    host =
        new Solver(
            whole.with(proxiesOn(Side.HOST).stream().map(ProxyShape::skeleton).toList()),
            List.of(frameworks),
            // An engine is too large to follow, and may be another version where the host runs.
            inputs::isProvided);
    enclave =
        enclaveSolver(
            program.with(proxiesOn(Side.ENCLAVE).stream().map(ProxyShape::skeleton).toList()),
            inputs,
            hints,
            List.of());
  }

  /**
   * A solver that knows what the enclave reaches by reflection, and has some more {@code roots}.
   */
  public static Solver enclaveSolver(
      Program program, Inputs inputs, Hints hints, List<Hint> roots) {
    dev.cleave.partition.reach.Hinted hinted =
        new dev.cleave.partition.reach.Hinted(
            Stream.concat(roots.stream(), hints.all().stream()).toList());
    Solver solver =
        new Solver(
            program,
            List.of(new Reflection(inputs), new Serialization(), new GeneratedHandles(), hinted));
    hinted.addRoots(solver, hints.trace());
    return solver;
  }

  private static boolean isConstantBody(JavaClass type) {
    return type.is(ACC_ENUM) && !type.isEnum();
  }

  private List<ProxyShape> proxiesOn(Side side) {
    return Plan.proxiesOn(side, proxies, classification);
  }

  private Solver solver(Side side) {
    return side == Side.HOST ? host : enclave;
  }

  public static Plan plan(
      Inputs inputs,
      Config config,
      Hints hints,
      Classification classification,
      Diagnostics diagnostics) {
    Planner planner = new Planner(inputs, config, hints, classification, diagnostics);
    List<JavaClass> kept =
        hints.keep().stream()
            .filter(hint -> hint.need() != Need.MEMBERS)
            .map(hint -> planner.program.get(hint.className()))
            .filter(JavaClass::isInput)
            .distinct()
            .toList();
    diagnostics.stopOnErrors();
    Optional<JavaClass> main =
        MainClass.find(inputs, inputs.program(Side.HOST), config, diagnostics);
    planner.addRoots(main, kept);
    if (config.library()) {
      planner.addPublicProxies();
      Callers.addRoots(planner.host, inputs.classes(), classification, planner.forms);
    }
    Plan plan = planner.round(main, kept, Optional.empty());
    for (long before = -1;
        planner.size(plan) != before;
        plan = planner.round(main, kept, Optional.of(plan))) {
      before = planner.size(plan);
      Runaway.check(plan);
      planner.arrive(plan);
    }
    if (config.lock().isPresent()) {
      Boundary.requireLocked(plan, config.lock().get());
    }
    return plan;
  }

  private void addRoots(Optional<JavaClass> main, List<JavaClass> kept) {
    Program onHost = host.program();
    if (main.isPresent()) {
      JavaClass start = onHost.get(main.get().name());
      Reason reason = new Reason.Root("it is the main method");
      host.initialize(start, reason);
      for (JavaMethod method : MainClass.methods(start, onHost).stream().limit(1).toList()) {
        host.call(start, method, reason);
        JavaMethod constructor = start.method("<init>()V");
        if (!method.is(ACC_STATIC) && constructor != null) {
          host.call(start, constructor, reason);
        }
      }
    } else {
      Reason reason = new Reason.Root("it is public in a library");
      inputs.classes().stream()
          .filter(classification::isApplication)
          .forEach(type -> frameworks.use(host, type, reason));
    }
    frameworks.addRoots(host, inputs);
    remote.addRoots(enclave);
    declared.forEach(
        (method, reason) -> {
          host.call(method.owner(), method, reason);
          host.reach(method, reason);
        });
    Reason reason = new Reason.Root(Config.FILE_NAME + " names it");

    Stream.concat(
            kept.stream().filter(classification::isNeutral).map(JavaClass::name),
            overrides.named().stream())
        .filter(name -> onHost.get(name).isConcrete())
        .forEach(name -> host.instantiate(name, reason));
  }

  /**
   * A library's users may call its public trusted classes. A member that cannot cross is left out.
   */
  private void addPublicProxies() {
    Reason reason = new Reason.Root("it is public in a library");
    Origin library = new Origin.Input(inputs.containers().getFirst());
    for (ProxyShape proxy : proxiesOn(Side.HOST)) {
      JavaClass type = proxy.skeleton();
      if (type.is(ACC_PUBLIC) && type.origin().equals(library)) {
        if (type.isConcrete()
            && type.methods().stream()
                .anyMatch(method -> method.isConstructor() && method.is(ACC_PUBLIC))) {
          host.instantiate(type.name(), reason);
        }
        type.methods().stream()
            .filter(method -> method.is(ACC_PUBLIC))
            .forEach(method -> host.reach(method, new Reason.Assumed(reason)));
      }
    }
  }

  /** The boundary as the analyses show it now, given what crossed in the round before. */
  private Plan round(Optional<JavaClass> main, List<JavaClass> kept, Optional<Plan> last) {
    Reach onHost = host.solve();
    Reach inside = enclave.solve();
    Flows enclaveFlows =
        new Flows(
            inside,
            operands,
            name -> last.filter(plan -> plan.inward().classes().contains(name)).isPresent(),
            (method, index) -> overrides.isInOut(method.owner(), method, index));
    Set<String> arrived = last.map(plan -> plan.outward().classes()).orElseGet(TreeSet::new);
    Flows flows =
        new Flows(
            onHost,
            operands,
            arrived::contains,
            (method, index) -> overrides.isInOut(method.owner(), method, index));
    Entries entries = new Entries(forms, overrides, declared, remote, flows);
    Map<Side, Crossing> toward = new EnumMap<>(Side.class);
    for (Side owner : List.of(Side.ENCLAVE, Side.HOST)) {
      Reach caller = owner == Side.ENCLAVE ? onHost : inside;
      proxiesOn(owner.other())
          .forEach(proxy -> entries.addClass(proxy, owner, caller, enclaveFlows));
      facetsOf(owner, last)
          .forEach(
              facet ->
                  entries.addFacet(
                      facet, caller, owner == Side.ENCLAVE ? inside : onHost, enclaveFlows));
    }
    Map<Side, Set<Expected>> copiedBack = new EnumMap<>(Side.class);
    InPlay inPlay =
        new InPlay(
            program,
            classification,
            onHost,
            Stream.of(kept.stream().map(JavaClass::name).toList(), overrides.named(), arrived));
    for (Side side : Side.values()) {
      Crossing.Sender sender =
          side == Side.ENCLAVE
              ? new Crossing.Sender(
                  Side.HOST,
                  new Candidates(forms, classification, onHost, inPlay),
                  new Liveness(forms, onHost, inside, operands),
                  slot ->
                      overrides
                          .profile(slot.owner(), slot.name())
                          .orElseGet(() -> flows.ofField(slot.owner(), slot.name(), slot.type())),
                  facetsOf(side, last),
                  inside.mentioned()::containsKey)
              : new Crossing.Sender(
                  Side.ENCLAVE,
                  new Candidates(forms, classification, inside, type -> !Logging.isMachinery(type)),
                  new Liveness(forms, inside, onHost, operands),
                  slot -> overrides.profile(slot.owner(), slot.name()).orElse(Flow.ANY),
                  facetsOf(side, last),
                  onHost.mentioned()::containsKey);
      List<Expected> roots = new ArrayList<>();
      if (entries.found.stream().anyMatch(entry -> entry.owner() != side) || side == Side.HOST) {
        roots.add(Expected.THROWABLE);
      }
      entries.found.forEach(entry -> roots.addAll(entry.toward(side)));
      last.ifPresent(
          plan ->
              requireNonNull(plan.copiedBack().get(side.other()))
                  .forEach(place -> roots.add(Expected.of(place.type()))));
      Crossing crossing = new Crossing(forms, sender, roots);
      toward.put(side, crossing);
      copiedBack.put(
          side,
          crossing.reachable(
              entries.found.stream()
                  .filter(entry -> entry.owner() == side)
                  .flatMap(entry -> entry.inOut().stream())
                  .toList()));
    }
    return new Plan(
        classification,
        main,
        proxies,
        entries.found,
        remote,
        entries.withheld,
        forms,
        requireNonNull(toward.get(Side.ENCLAVE)),
        requireNonNull(toward.get(Side.HOST)),
        copiedBack,
        onHost,
        inside);
  }

  private static List<Facet> facetsOf(Side owner, Optional<Plan> last) {
    return last.map(plan -> plan.toward(owner.other()).facets()).orElse(List.of());
  }

  /** A number that changes whenever the plan does. */
  private long size(Plan plan) {
    return Objects.hash(
        plan.calls().size(),
        Stream.of(Side.values())
            .map(
                side ->
                    List.of(
                        plan.reach(side).methods().size(),
                        plan.reach(side).mentioned().size(),
                        plan.reach(side).instances().size(),
                        plan.toward(side).classes().hashCode(),
                        plan.toward(side).places().hashCode(),
                        requireNonNull(plan.copiedBack().get(side)).size()))
            .toList());
  }

  private void arrive(Plan plan) {
    for (EntryPoint entry : plan.calls()) {
      Solver owner = solver(entry.owner());
      String caller = entry.owner() == Side.ENCLAVE ? "the host" : "the enclave";
      owner.call(
          owner.program().get(entry.holder().name()),
          entry.target(),
          new Reason.Root(caller + " calls " + entry.name()));
    }
    for (Side side : Side.values()) {
      Solver receiver = solver(side);
      Reason reason =
          new Reason.Root(
              side == Side.ENCLAVE
                  ? "it can arrive from the host"
                  : "it can arrive from the enclave");
      for (String name : plan.toward(side).classes()) {
        switch (forms.of(name)) {
          // What comes home exists already.
          case Form.Reference reference when reference.owner() == side -> {}
          case Form.Live live when live.facet().owner() == side -> {}
          case Form.Live live -> receiver.instantiateProxy(live.facet().type().name(), reason);
          case Form.Constructed constructed -> {
            receiver.use(
                new Use(
                    INVOKESPECIAL,
                    name,
                    constructed.factory().name(),
                    constructed.factory().descriptor()),
                reason);
            receiver.instantiate(name, reason);
          }
          default -> receiver.instantiate(name, reason);
        }
      }
    }
  }

  /** Whether this is the {@code toString} that the compiler writes for a record. */
  public static boolean isGeneratedToString(JavaMethod method) {
    return method.signature().equals("toString()Ljava/lang/String;") && method.isWrittenForRecord();
  }
}
