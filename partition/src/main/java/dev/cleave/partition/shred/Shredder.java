package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.link.Modules;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planner;
import dev.cleave.partition.reach.Chains;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reasons;
import dev.cleave.partition.reach.Solver;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.rewrite.Glue;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Analyses the enclave's program as it will run, generated code included, and drops the rest. */
public final class Shredder {
  private final Inputs inputs;
  private final Config config;
  private final Plan plan;
  private final Hints hints;
  private final Glue glue;
  private final Diagnostics diagnostics;

  public Shredder(
      Inputs inputs, Config config, Plan plan, Hints hints, Glue glue, Diagnostics diagnostics) {
    this.inputs = inputs;
    this.config = config;
    this.plan = plan;
    this.hints = hints;
    this.glue = glue;
    this.diagnostics = diagnostics;
  }

  /**
   * The outline, which does not look inside the JDK, comes first: it picks the modules and the
   * resources.
   */
  public Shredded shred(Target target, Embedded embedded) {
    Program program = plan.enclave().program().with(glue.enclave());
    boolean unshredded = config.shredding() == Shredding.NONE;
    List<CarriedLibraries.Carried> libraries =
        inputs.carried().stream().filter(carried -> unshredded || isLoaded(carried)).toList();
    List<Hint> roots =
        RuntimeRoots.of(program, glue.schema(), target.starts(config, plan), libraries);
    Solver solver = Planner.enclaveSolver(program, inputs, hints, roots);
    Reach outline = solver.solve();
    SortedSet<String> modules = Modules.needed(outline, config, embedded.modules(), diagnostics);
    SortedMap<String, byte[]> resources = new TreeMap<>();

    Resources chosen = new Resources(inputs, config, hints, outline, diagnostics);
    // A trace needs its probes in every class.
    boolean preserving = unshredded && target.hasOwnJdk() && config.recordIn().isEmpty();
    if (!preserving) {
      Preservation.warnOfSelfChecks(
          outline.methods().keySet().stream().map(JavaMethod::owner), diagnostics);
    }
    if (target.hasOwnJdk() && !unshredded && !embedded.isPresent()) {
      return new WholeShredder(inputs, config, plan, hints, diagnostics)
          .shred(
              program.with(JdkPatches.apply(program, config, embedded)),
              outline,
              roots,
              modules,
              target,
              chosen,
              resources,
              libraries);
    }
    resources.putAll(chosen.read(name -> unshredded && !Resources.isStale(name)));
    Usage usage = new OutlineUsage(outline);
    Chains chains = new Reasons(outline, plan.entryMethods(program));
    // A whole JDK calls the runtime's hooks from code that the outline does not read.
    Predicate<JavaClass> isHooked = type -> embedded.isPresent() && type.isRuntime();
    List<Kept> classes =
        program.classes().stream()
            .filter(
                type ->
                    (unshredded
                            && (target.hasOwnJdk()
                                || !type.packageName().startsWith("dev/cleave/enclave")))
                        || isHooked.test(type)
                        || usage.need(type.name()) != Need.NOTHING)
            .map(
                type ->
                    unshredded || isHooked.test(type)
                        ? Kept.whole(type)
                        : Pruner.prune(type, usage))
            .toList();
    if (!target.hasOwnJdk()) {
      return new Shredded(
          classes, resources, libraries, List.of(), modules, Optional.empty(), chains, embedded);
    }
    Program patched = program.with(JdkPatches.apply(program, config, embedded));
    List<Preserved> preserved = List.of();
    if (preserving) {
      Preservation preservation = new Preservation(inputs, program);
      if (config.debugPort().isEmpty()) {
        preservation.warnOfOthers(diagnostics);
      }
      preserved = preservation.jars();
      chosen.leaveIn(preservation::keeps, resources);
      if (preservation.needsRedirects()) {
        patched = patched.with(JdkRedirects.apply(patched));
      }
    }
    return WholeJdk.addTo(
        new Shredded(
            classes, resources, libraries, preserved, modules, Optional.empty(), chains, embedded),
        patched);
  }

  private boolean isLoaded(CarriedLibraries.Carried carried) {
    return plan
            .enclave()
            .sites(type -> type.origin().equals(new Origin.Input(carried.jar())))
            .stream()
            .flatMap(site -> site.uses().stream())
            .anyMatch(use -> use.name().equals("loadLibrary"))
        || plan.enclave().methods().keySet().stream()
            .anyMatch(
                method ->
                    method.is(ACC_NATIVE)
                        && carried.library().implementsClass(method.owner().name()));
  }
}
