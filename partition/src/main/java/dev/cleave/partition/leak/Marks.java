package dev.cleave.partition.leak;

import dev.cleave.Secret;
import dev.cleave.partition.classify.Places;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** The fields, parameters and results that {@code @Secret} or {@code secret} marks. */
public final class Marks {
  private final Program program;
  private final Set<String> listed = new HashSet<>();
  private final Map<JavaMethod, BitSet> ofMethods = new HashMap<>();

  public Marks(Inputs inputs, Program program, Config config, Diagnostics diagnostics) {
    this.program = program;
    config
        .secret()
        .forEach(setting -> listed.addAll(Places.of("secret", setting, inputs, diagnostics)));
  }

  /** Whether a class itself declares anything that is marked. */
  public boolean isIn(JavaClass type) {
    return type.header().fields.stream().anyMatch(field -> hasField(type, field.name))
        || type.methods().stream().anyMatch(method -> !declared(method).isEmpty());
  }

  public boolean hasField(JavaClass owner, String name) {
    FieldNode field = owner.field(name);
    return field != null
        && (JavaClass.has(Secret.class, field.invisibleAnnotations)
            || (!listed.isEmpty() && listed.contains(owner.name() + "#" + name)));
  }

  /** Arguments count from 0. */
  public boolean hasParameter(JavaMethod method, int argument) {
    return argument >= 0 && of(method).get(argument + 1);
  }

  public boolean hasResult(JavaMethod method) {
    return of(method).get(0);
  }

  /** A mark on the declaration in any supertype counts. */
  private BitSet of(JavaMethod method) {
    BitSet known = ofMethods.get(method);
    if (known == null) {
      known = declared(method);
      for (JavaClass type :
          method.isVirtual() ? program.ancestors(method.owner().name()) : List.<JavaClass>of()) {
        JavaMethod above = type.isJdk() ? null : type.method(method.signature());
        if (above != null && above.isVirtual()) {
          known.or(declared(above));
        }
      }
      ofMethods.put(method, known);
    }
    return known;
  }

  /**
   * Bit 0 is the result. The compiler copies a record component's mark, which its field has too.
   */
  private BitSet declared(JavaMethod method) {
    BitSet marked = new BitSet();
    JavaClass owner = method.owner();
    MethodNode header = method.header();
    if (listed.isEmpty()
        && header.invisibleAnnotations == null
        && header.invisibleParameterAnnotations == null) {
      return marked;
    }
    String place = owner.name() + "#" + method.name() + ":";
    boolean accessor =
        owner.isRecord() && method.descriptor().startsWith("()") && hasField(owner, method.name());
    marked.set(
        0, (method.hasAnnotation(Secret.class) && !accessor) || listed.contains(place + "result"));
    for (int i = 0; i < Type.getArgumentCount(method.descriptor()); i++) {
      marked.set(
          i + 1,
          method.hasParameterAnnotation(i, Secret.class) || listed.contains(place + (i + 1)));
    }
    return marked;
  }
}
