package dev.cleave.partition.shred;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.types.References;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planner;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.reach.Solver;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.rewrite.Glue;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.objectweb.asm.Type;

/** Analyses the enclave's program as it will run, generated code included, and drops the rest. */
public final class Shredder {
  private Shredder() {}

  /** Shreds from {@code starts}, the runtime's classes whose public methods the back end calls. */
  public static Shredded shred(
      Inputs inputs,
      Config config,
      Plan plan,
      Glue glue,
      List<Class<?>> starts,
      Diagnostics diagnostics) {
    Program program = plan.enclave().program().with(glue.enclave());
    Solver solver = new Solver(program, Planner.enclaveModels(inputs));
    addSchemaRoots(solver, glue.schema());
    Reason started = new Reason.Root("the back end starts it");
    for (Class<?> start : starts) {
      JavaClass type = program.get(Type.getInternalName(start));
      type.methods().stream()
          .filter(method -> method.is(ACC_PUBLIC))
          .forEach(method -> solver.call(type, method, started));
    }
    plan.kept()
        .forEach(
            type -> solver.keepWhole(program.get(type.name()), new Reason.Root("keep names it")));
    Reach reach = solver.solve();

    List<JavaClass> classes =
        program.classes().stream()
            .filter(type -> reach.mentioned().containsKey(type.name()))
            .map(type -> Pruner.prune(type, reach))
            .toList();
    SortedMap<String, byte[]> resources = Resources.select(inputs, config, reach, diagnostics);
    resources.put(Schema.RESOURCE, glue.schema().format().getBytes(UTF_8));
    return new Shredded(reach, classes, resources);
  }

  /** The runtime loads what the schema names. */
  private static void addSchemaRoots(Solver solver, Schema schema) {
    Program program = solver.program();
    for (Schema.EntryLine entry :
        schema.entries().stream().filter(line -> line.owner() == Side.ENCLAVE).toList()) {
      JavaClass dispatcher = program.get(internal(entry.dispatcherClass()));
      solver.call(
          dispatcher,
          requireNonNull(dispatcher.method("<init>()V")),
          new Reason.Root("the host calls its entries"));
    }
    for (Schema.TypeLine type : schema.types()) {
      Reason reason = new Reason.Root(type.className() + " can cross");
      callFactory(solver, type.factoryClass(), type.factoryMethod(), reason);
      type.arguments().stream()
          .filter(argument -> argument.startsWith("dev.cleave.generated."))
          .forEach(generated -> callFactory(solver, generated, "of", reason));
      boolean ownedHere =
          type.factoryClass().equals(References.class.getName())
              && type.arguments().getFirst().equals(Side.ENCLAVE.name());
      boolean made = type.inward() && !ownedHere;
      JavaClass found = program.find(internal(type.className()));
      if (type.match() == Schema.Match.LIVE) {
        solver.mention(internal(type.arguments().get(1)), reason);
        Optional.ofNullable(found)
            .map(proxy -> proxy.method("<init>()V"))
            .ifPresent(constructor -> solver.reach(constructor, reason));
      }
      if (made || (found != null && (found.isEnum() || type.factoryMethod().equals("singleton")))) {
        solver.instantiate(internal(type.className()), reason);
      } else {
        solver.mention(Type.getObjectType(internal(type.className())), reason);
      }
    }
  }

  private static void callFactory(
      Solver solver, String className, String methodName, Reason reason) {
    solver.program().get(internal(className)).methods().stream()
        .filter(method -> method.name().equals(methodName))
        .forEach(method -> solver.reach(method, reason));
  }

  private static String internal(String className) {
    return className.replace('.', '/');
  }
}
