package dev.cleave.partition.hint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * The classes that a store reads and makes by reflection: those whose literals stand in a method
 * that asks for a mirror or a codec, the types of their fields, and the subtypes of all these.
 */
final class Mirrored {
  private static final String STORE = "dev/cleave/store/Store";
  private static final String CODEC = "dev/cleave/store/Codec";
  private static final Pattern NAMED = Pattern.compile("L([^;<:]+)[;<]");

  private final Program program;
  private final List<JavaClass> inputs;

  private Mirrored(Program program) {
    this.program = program;
    inputs = program.classes().stream().filter(JavaClass::isInput).toList();
  }

  static List<Hint> read(Program program) {
    return program.find(STORE) == null ? List.of() : new Mirrored(program).hints();
  }

  private List<Hint> hints() {
    List<Hint> hints = new ArrayList<>();
    for (JavaClass caller : inputs) {
      if (!new String(caller.bytes(), ISO_8859_1).contains("dev/cleave/store/")) {
        continue;
      }
      for (JavaMethod method : caller.methods()) {
        if (method.sites().stream()
            .flatMap(site -> site.uses().stream())
            .anyMatch(Mirrored::asks)) {
          heldFrom(method).forEach(type -> hints.add(keep(method, type)));
        }
      }
    }
    return hints;
  }

  private static boolean asks(Use use) {
    return (use.owner().equals(STORE) || use.owner().equals(CODEC))
        && use.descriptor().contains(Class.class.descriptorString());
  }

  private static Hint keep(JavaMethod caller, JavaClass type) {
    return new Hint(
        new Hint.Runs(caller),
        type.name(),
        Hint.toUse(type),
        method ->
            (type.isRecord() && method.isConstructor())
                || (type.isEnum() && method.name().equals("values")),
        "a store may hold it");
  }

  private Set<JavaClass> heldFrom(JavaMethod method) {
    Deque<String> signatures = new ArrayDeque<>();
    for (Site site : method.sites()) {
      if (site.instruction() instanceof LdcInsnNode ldc && ldc.cst instanceof Type literal) {
        signatures.add(literal.getDescriptor());
      }
    }
    Set<String> declared = new HashSet<>();
    Set<JavaClass> held = new LinkedHashSet<>();
    while (!signatures.isEmpty()) {
      for (Matcher named = NAMED.matcher(signatures.pop()); named.find(); ) {
        JavaClass type = program.find(named.group(1));
        if (type != null && type.isInput() && declared.add(type.name())) {
          inputs.stream()
              .filter(other -> program.isSubtype(other.name(), type.name()))
              .flatMap(subtype -> program.lineage(subtype).stream())
              .filter(one -> one.isInput() && held.add(one) && !one.isEnum())
              .forEach(one -> signatures.addAll(partsOf(one)));
        }
      }
    }
    return held;
  }

  /**
   * The class's own signature has the bounds and arguments that its fields' variables stand for.
   */
  private static List<String> partsOf(JavaClass type) {
    List<String> signatures = new ArrayList<>();
    if (type.header().signature != null) {
      signatures.add(type.header().signature.replaceAll("[^<>;:]+:", ""));
    }
    for (FieldNode field : type.header().fields) {
      if ((field.access & (ACC_STATIC | ACC_TRANSIENT)) == 0) {
        signatures.add(field.signature != null ? field.signature : field.desc);
      }
    }
    return signatures;
  }
}
