package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The JDK reaches its own members by name through many helpers: field offsets for {@code Unsafe},
 * and the functions behind method handles. So a string that is the name of a member nearby counts
 * as its use.
 */
final class NamedMembers implements Feature {
  private static final Pattern NAMES_METHODS =
      Pattern.compile("java/lang/(invoke|runtime)/.*|sun/invoke/.*|jdk/internal/foreign/.*");
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][\\w$]*");

  private final Analysis analysis;
  private final Map<JavaMethod, List<String>> nearby = new HashMap<>();

  NamedMembers(Analysis analysis) {
    this.analysis = analysis;
  }

  @Override
  public void onText(String text, Point at) {
    JavaMethod method = at.method().orElse(null);
    if (method == null || !method.owner().isJdk() || !IDENTIFIER.matcher(text).matches()) {
      return;
    }
    boolean methods = NAMES_METHODS.matcher(method.owner().name()).matches();
    for (String name : nearby.computeIfAbsent(method, this::classesNear)) {
      JavaClass type = analysis.types.named(name).declaration;
      if (type != null) {
        analysis.fields.open(type, text::equals);
        for (JavaMethod named :
            methods ? analysis.methods(name, text::equals) : List.<JavaMethod>of()) {
          analysis.invoke(named, analysis.beside(at, "by name"));
        }
      }
    }
  }

  private List<String> classesNear(JavaMethod method) {
    Set<String> near = new LinkedHashSet<>(List.of(method.owner().name()));
    Optional.ofNullable(method.owner().header().nestHostClass).ifPresent(near::add);
    addNamed(method, near);
    // Code that generates a class keeps the classes that it will call in constants.
    if (method.sites().stream()
        .anyMatch(
            site ->
                site.instruction() instanceof MethodInsnNode call
                    && call.owner.equals("java/lang/classfile/CodeBuilder"))) {
      Stream.iterate(
              method.owner(),
              Objects::nonNull,
              type -> type.outerName().map(analysis.program::find).orElse(null))
          .flatMap(type -> Stream.ofNullable(type.method("<clinit>()V")))
          .forEach(initializer -> addNamed(initializer, near));
      near.addAll(
          List.of(Program.OBJECT, "java/lang/String", "java/lang/Class", "java/util/Objects"));
    }
    return List.copyOf(near);
  }

  private static void addNamed(JavaMethod method, Set<String> classes) {
    for (AbstractInsnNode instruction : method.bodies().getFirst().instructions) {
      Object constant = instruction instanceof LdcInsnNode load ? load.cst : "";
      if (constant instanceof Type literal && literal.getSort() == Type.OBJECT) {
        classes.add(literal.getInternalName());
      } else if (constant instanceof String descriptor && descriptor.matches("L[\\w/$]+;")) {
        classes.add(Type.getType(descriptor).getInternalName());
      }
    }
  }
}
