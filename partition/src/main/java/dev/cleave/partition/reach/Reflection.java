package dev.cleave.partition.reach;

import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** In the enclave: classes that are loaded by a constant name, and service providers. */
public final class Reflection implements Model {
  private static final String SERVICES = "META-INF/services/";

  private final Operands operands = new Operands();
  private final Inputs inputs;
  private final Set<String> packagesUsed = new HashSet<>();

  public Reflection(Inputs inputs) {
    this.inputs = inputs;
  }

  public static boolean loadsByName(Use use) {
    return (use.is("java/lang/Class", "forName") || use.name().equals("loadClass"))
        && use.descriptor().startsWith("(Ljava/lang/String;")
        && use.descriptor().endsWith(")Ljava/lang/Class;");
  }

  public static boolean loadsService(Use use) {
    return use.is("java/util/ServiceLoader", "load")
        && use.descriptor().startsWith("(Ljava/lang/Class;");
  }

  /** Whether a call looks up a member on a class literal, whose members can then be kept. */
  public static boolean looksUpMember(Use use) {
    return use.owner().equals("java/lang/Class")
        && use.name()
            .matches("newInstance|getRecordComponents|get(Declared)?(Method|Field|Constructor)s?");
  }

  @Override
  public void onSite(Solver solver, Site site) {
    if (!(site.instruction() instanceof MethodInsnNode call)) {
      return;
    }
    Use use = site.uses().getFirst();
    if (site.method().owner().isInput()
        && packagesUsed.add(use.owner().substring(0, use.owner().lastIndexOf('/') + 1))) {
      keepJdkProviders(solver, use.owner(), site);
    }
    if (loadsByName(use)) {
      operands
          .constants(site, 0, String.class)
          .orElse(List.of())
          .forEach(name -> keep(solver, name, site));
    } else if (loadsService(use)) {
      for (Type service : operands.constants(site, 0, Type.class).orElse(List.of())) {
        inputs.providers(service.getClassName()).forEach(name -> keep(solver, name, site));
      }
    } else if (looksUpMember(use)) {
      keepLiterals(solver, operands.sources(site, Type.getArgumentCount(call.desc)), site);
    } else if (findsHandle(use)) {
      keepLiterals(solver, operands.argument(site, 0), site);
    } else if (use.descriptor().matches("\\(.*Ljava/lang/(Class|reflect/Type);.*\\).*")
        && isInAnotherJar(solver, use.owner(), site)) {
      IntStream.range(0, Type.getArgumentCount(call.desc))
          .mapToObj(index -> operands.constants(site, index, Type.class).orElse(List.of()))
          .flatMap(List::stream)
          .forEach(literal -> keepData(solver, literal.getDescriptor(), site, new HashSet<>()));
    }
  }

  /**
   * The JDK looks for providers of its own services, such as a database driver, once their package
   * is in use.
   */
  private void keepJdkProviders(Solver solver, String used, Site site) {
    String prefix = SERVICES + used.substring(0, used.lastIndexOf('/') + 1).replace('/', '.');
    if (solver.program().jdk().moduleOf(used) != null
        && !used.matches("java/(lang|util|io|net|security)/\\w+")) {
      inputs.resources().keySet().stream()
          .filter(
              name ->
                  name.startsWith(prefix)
                      && name.substring(prefix.length()).matches("(spi\\.)?[\\w$]+"))
          .flatMap(name -> inputs.providers(name.substring(SERVICES.length())).stream())
          .forEach(name -> keep(solver, name, site));
    }
  }

  private static boolean isInAnotherJar(Solver solver, String className, Site site) {
    JavaClass type = solver.program().find(className);
    return type != null && type.isInput() && !type.origin().equals(site.method().owner().origin());
  }

  /**
   * A library that is handed a class, as a JSON mapper is, may use it and the classes of its
   * fields.
   */
  private static void keepData(Solver solver, String signature, Site site, Set<JavaClass> seen) {
    for (MatchResult name :
        Pattern.compile("L([^;<]+)[;<]").matcher(signature).results().toList()) {
      JavaClass type = solver.program().find(name.group(1));
      if (type != null
          && type.origin().equals(site.method().owner().origin())
          && !type.equals(site.method().owner())
          && seen.add(type)) {
        solver.keepWhole(type, new Reason.At(site));
        type.instanceFields()
            .forEach(
                field ->
                    keepData(
                        solver,
                        field.signature != null ? field.signature : field.desc,
                        site,
                        seen));
      }
    }
  }

  private static boolean findsHandle(Use use) {
    return use.descriptor().startsWith("(Ljava/lang/Class;")
        && (use.owner().equals("java/lang/invoke/MethodHandles$Lookup")
            || use.name().equals("newUpdater"));
  }

  private static void keepLiterals(Solver solver, Set<AbstractInsnNode> sources, Site site) {
    sources.stream()
        .flatMap(
            source ->
                source instanceof LdcInsnNode load && load.cst instanceof Type type
                    ? Stream.of(type.getClassName())
                    : Stream.empty())
        .sorted()
        .forEach(name -> keep(solver, name, site));
  }

  private static void keep(Solver solver, String className, Site site) {
    JavaClass type = solver.program().find(className.replace('.', '/'));
    if (type != null) {
      solver.keepWhole(type, new Reason.At(site));
    }
  }
}
