package dev.cleave.partition.plan;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.crossing.Candidates;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.Forms;
import dev.cleave.partition.crossing.Generics;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.reach.Frameworks;
import dev.cleave.partition.reach.GeneratedHandles;
import dev.cleave.partition.reach.Model;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.reach.Reflection;
import dev.cleave.partition.reach.Serialization;
import dev.cleave.partition.reach.Solver;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The host's calls are the enclave's roots. What goes in can be instantiated inside, and what comes
 * out on the host, where calls on it may be further entries.
 */
public final class Planner {
  private final Inputs inputs;
  private final Classification classification;
  private final Program program;
  private final Forms forms;
  private final List<ProxyShape> proxies;
  private final Map<JavaMethod, Reason> declared;
  private final Frameworks frameworks;
  private final Solver host;
  private final Solver enclave;
  private final Map<String, String> withheld = new TreeMap<>();

  private Planner(
      Inputs inputs, Config config, Classification classification, Diagnostics diagnostics) {
    this.inputs = inputs;
    this.classification = classification;
    Program whole = inputs.program(Side.HOST);
    program = inputs.program(Side.ENCLAVE);
    forms = new Forms(program, classification);
    ProxyShapes shapes = new ProxyShapes(whole, classification);
    proxies =
        classification.trusted().stream()
            .map(whole::get)
            .filter(type -> !isConstantBody(type))
            .map(shapes::of)
            .toList();
    declared = DeclaredEntries.find(inputs, proxies, config, diagnostics);
    frameworks = new Frameworks(classification);
    host =
        new Solver(
            whole.with(proxies.stream().map(ProxyShape::skeleton).toList()), List.of(frameworks));
    enclave = new Solver(program, enclaveModels(inputs));
  }

  public static List<Model> enclaveModels(Inputs inputs) {
    return List.of(new Reflection(inputs), new Serialization(), new GeneratedHandles());
  }

  private boolean isConstantBody(JavaClass type) {
    return type.is(ACC_ENUM) && !type.isEnum();
  }

  public static Plan plan(
      Inputs inputs, Config config, Classification classification, Diagnostics diagnostics) {
    Planner planner = new Planner(inputs, config, classification, diagnostics);
    List<JavaClass> kept =
        config.keep().stream()
            .flatMap(
                setting -> Names.match("keep", setting, inputs.classes(), diagnostics).stream())
            .toList();
    diagnostics.stopOnErrors();
    Optional<JavaClass> main =
        MainClass.find(inputs, inputs.program(Side.HOST), config, diagnostics);
    planner.addRoots(main, kept);
    return planner.solve(main, kept);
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
    declared.forEach(
        (method, reason) -> {
          host.call(method.owner(), method, reason);
          host.reach(method, reason);
        });
    Reason reason = new Reason.Root("keep names it");
    for (JavaClass type : kept) {
      enclave.keepWhole(program.get(type.name()), reason);
      if (type.isConcrete() && !classification.isTrusted(type)) {
        host.instantiate(type.name(), reason);
      }
    }
  }

  private Plan solve(Optional<JavaClass> main, List<JavaClass> kept) {
    for (long before = -1; ; ) {
      Reach onHost = host.solve();
      List<EntryPoint> entries = entries(onHost);
      entries.forEach(
          entry ->
              enclave.call(
                  entry.holder(),
                  entry.target(),
                  new Reason.Root("the host calls " + entry.name())));
      Reach inside = enclave.solve();

      Crossing inward =
          new Crossing(
              forms,
              new Candidates(forms, classification, onHost, usedByApplication(onHost, kept)),
              entries.stream().flatMap(entry -> entry.inward().stream()).toList());
      Crossing outward =
          new Crossing(
              forms,
              new Candidates(forms, classification, inside, _ -> true),
              Stream.concat(
                      entries.stream().flatMap(entry -> entry.result().stream()),
                      Stream.of(TypeUse.THROWABLE))
                  .toList());
      long after = size(onHost) + size(inside) + inward.classes().size() + outward.classes().size();
      if (after == before) {
        return new Plan(
            classification,
            main,
            proxies,
            entries,
            withheld,
            kept,
            forms,
            inward,
            outward,
            onHost,
            inside);
      }
      before = after;
      arrive(inward, enclave, Side.ENCLAVE);
      arrive(outward, host, Side.HOST);
    }
  }

  private static long size(Reach reach) {
    return (long) reach.methods().size() + reach.mentioned().size() + reach.instances().size();
  }

  private void arrive(Crossing crossing, Solver receiver, Side side) {
    Reason reason =
        new Reason.Root(
            side == Side.ENCLAVE
                ? "it can arrive from the host"
                : "it can arrive from the enclave");
    for (String name : crossing.classes()) {
      Form form = forms.of(name);
      if (form instanceof Form.Constructed constructed) {
        receiver.use(
            new Use(
                INVOKESPECIAL,
                name,
                constructed.factory().name(),
                constructed.factory().descriptor()),
            reason);
      }
      // A reference that comes home names an object that exists already.
      if (!(form instanceof Form.Reference && side == Side.ENCLAVE)) {
        receiver.instantiate(name, reason);
      }
    }
  }

  /**
   * The application's own classes, and those of which its code names some supertype outside the
   * JDK.
   */
  private Predicate<JavaClass> usedByApplication(Reach onHost, List<JavaClass> kept) {
    Set<String> named = new HashSet<>();
    kept.forEach(type -> named.add(type.name()));
    for (Site site : onHost.sites(classification::isApplication)) {
      for (Use use : site.uses()) {
        Type type =
            use.isField() ? Type.getType(use.descriptor()) : Type.getReturnType(use.descriptor());
        named.add(use.owner());
        named.add((type.getSort() == Type.ARRAY ? type.getElementType() : type).getInternalName());
      }
      if (site.instruction() instanceof TypeInsnNode type) {
        named.add(type.desc);
      }
    }
    return type ->
        classification.isApplication(type)
            || named.contains(type.name())
            || program.ancestors(type.name()).stream()
                .anyMatch(above -> !above.isJdk() && named.contains(above.name()));
  }

  private List<EntryPoint> entries(Reach onHost) {
    List<EntryPoint> entries = new ArrayList<>();
    withheld.clear();
    for (ProxyShape proxy : proxies) {
      JavaClass holder = program.get(proxy.original().name());
      for (String signature : proxy.targets().keySet()) {
        JavaMethod stub = requireNonNull(proxy.skeleton().method(signature));
        Reason reason = onHost.methods().get(stub);
        JavaMethod target = program.resolve(holder.name(), signature);
        if (reason == null || target == null || (stub.isConstructor() && !holder.isConcrete())) {
          continue;
        }
        Optional<String> why =
            declared.containsKey(stub)
                ? Optional.empty()
                : whyWithheld(target, onHost.isCalled(stub));
        if (why.isPresent()) {
          withheld.put(target.nameIn(holder), why.get());
        } else {
          entries.add(
              entry(
                  holder, target, declared.getOrDefault(stub, reason), declared.containsKey(stub)));
        }
      }
    }
    return entries;
  }

  private EntryPoint entry(JavaClass holder, JavaMethod target, Reason reason, boolean isDeclared) {
    List<Optional<TypeUse>> types =
        new ArrayList<>(new Generics(program).memberTypes(TypeUse.of(holder.name()), target));
    Optional<TypeUse> result = types.removeLast();
    if (target.signature().equals(EntryPoint.EQUALS)) {
      // Any object may be compared, but that must not bring every class into the enclave.
      JavaClass top =
          program.lineage(holder).reversed().stream()
              .filter(type -> !type.isJdk())
              .findFirst()
              .orElseThrow();
      types.set(0, Optional.of(TypeUse.of(top.name())));
    }
    return new EntryPoint(holder, target, types, result, reason, isDeclared);
  }

  private Optional<String> whyWithheld(JavaMethod target, boolean called) {
    if (isGeneratedToString(target)) {
      return Optional.of("it would print the record's fields");
    }
    if (target.signature().equals("finalize()V")) {
      return Optional.of("only the enclave's own collector may finalize the object");
    }
    return Stream.concat(
            Arrays.stream(Type.getArgumentTypes(target.descriptor())),
            Stream.of(Type.getReturnType(target.descriptor())))
        .filter(type -> !called && forms.isHopeless(type))
        .findFirst()
        .map(type -> "a " + type.getClassName() + " cannot cross");
  }

  /** Whether this is the {@code toString} that the compiler writes for a record. */
  public static boolean isGeneratedToString(JavaMethod method) {
    return method.signature().equals("toString()Ljava/lang/String;")
        && method.sites().stream()
            .anyMatch(
                site ->
                    site.instruction() instanceof InvokeDynamicInsnNode dynamic
                        && dynamic.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
  }
}
