package dev.cleave.partition.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * On the host: what frameworks run without a visible call. A class counts as in use if code or a
 * configuration file names it, or if it carries an annotation that is kept for run time.
 *
 * <p>A miss here is safe: the member is then no entry, and calling it says how to declare it.
 */
public final class Frameworks implements Model {
  private static final Pattern CLASS_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.]*+");
  private static final Pattern CONFIGURATION =
      Pattern.compile("META-INF/services/.+|.+\\.(xml|properties|factories|imports|ya?ml|conf)");

  /** Annotations that describe code and make nothing run it. */
  private static final Pattern INERT =
      Pattern.compile(
          "L(java|kotlin|lombok|org/jspecify|org/jetbrains|com/google/errorprone)/.*|.*(Null|Nullable|null|ThreadSafe|Immutable);");

  private final Classification classification;
  private final Set<String> inUse = new HashSet<>();

  public Frameworks(Classification classification) {
    this.classification = classification;
  }

  public void addRoots(Solver solver, Inputs inputs) {
    for (JavaClass type : inputs.classes()) {
      if (classification.isApplication(type) && drivesFramework(type.header().visibleAnnotations)) {
        use(solver, type, new Reason.Root("a framework may use " + type + ", which is annotated"));
      }
    }
    inputs
        .resources()
        .forEach(
            (name, files) -> {
              for (Inputs.Resource file :
                  CONFIGURATION.matcher(name).matches() ? files : List.<Inputs.Resource>of()) {
                if (inputs.isProvided(file.container())) {
                  continue;
                }
                Reason reason = new Reason.Root(name + " names its class");
                CLASS_NAME
                    .matcher(new String(file.read(), UTF_8))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .forEach(word -> useNamed(solver, word, reason));
              }
            });
  }

  @Override
  public void onSite(Solver solver, Site site) {
    if (site.instruction() instanceof LdcInsnNode load) {
      if (load.cst instanceof String text && CLASS_NAME.matcher(text).matches()) {
        useNamed(solver, text, new Reason.At(site));
      } else if (load.cst instanceof Type literal
          && literal.getSort() == Type.OBJECT
          && !literal.getInternalName().equals(site.method().owner().name())) {
        useNamed(solver, literal.getClassName(), new Reason.At(site));
      }
    }
  }

  @Override
  public void onInstance(Solver solver, JavaClass type, Reason reason) {
    if (!type.isInput() || classification.isTrusted(type)) {
      return;
    }
    for (JavaClass ancestor : solver.program().ancestors(type.name())) {
      if (ancestor.isInput() && !ancestor.origin().equals(type.origin())) {
        solver.assumeCalls(type, ancestor, reason);
      }
      for (JavaMethod method : ancestor.isInput() ? ancestor.methods() : List.<JavaMethod>of()) {
        if (drivesFramework(method.header().visibleAnnotations)) {
          solver.reach(method, new Reason.Assumed(reason));
        }
      }
    }
  }

  private void useNamed(Solver solver, String className, Reason reason) {
    JavaClass type = solver.program().find(className.replace('.', '/'));
    if (type != null && type.isInput()) {
      use(solver, type, reason);
    }
  }

  /** Makes the class, and calls its constructors and public methods. */
  public void use(Solver solver, JavaClass type, Reason reason) {
    // The entries of a trusted class are never guessed.
    if (classification.isTrusted(type) || type.is(ACC_INTERFACE) || !inUse.add(type.name())) {
      return;
    }
    solver.initialize(type, reason);
    if (type.isConcrete()) {
      solver.instantiate(type.name(), reason);
    }
    // A superclass that a server provides, such as HttpServlet, may call its protected methods.
    boolean provided =
        solver.program().supertypes(type.name()).stream()
            .anyMatch(name -> solver.program().find(name) == null);
    for (JavaMethod method : type.methods()) {
      if (method.is(provided ? ACC_PUBLIC | ACC_PROTECTED : ACC_PUBLIC) || method.isConstructor()) {
        solver.reach(method, reason);
      }
    }
  }

  private static boolean drivesFramework(@Nullable List<AnnotationNode> annotations) {
    return annotations != null
        && annotations.stream().anyMatch(found -> !INERT.matcher(found.desc).matches());
  }
}
