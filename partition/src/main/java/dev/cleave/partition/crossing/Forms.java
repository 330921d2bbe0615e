package dev.cleave.partition.crossing;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** Decides the {@link Form} of each class, from the class alone. */
public final class Forms {
  /** JDK superclasses whose only fields are caches and counters that may start empty. */
  private static final Set<String> WITHOUT_STATE =
      Set.of("java/util/AbstractList", "java/util/AbstractMap");

  private final Program program;
  private final Classification classification;
  private final JdkTypes jdkTypes;
  private final Map<String, Form> forms = new HashMap<>();
  private final Map<String, Boolean> hopeless = new HashMap<>();

  public Forms(Program program, Classification classification) {
    this.program = program;
    this.classification = classification;
    jdkTypes = new JdkTypes(program);
  }

  public Program program() {
    return program;
  }

  public JdkTypes jdkTypes() {
    return jdkTypes;
  }

  public Form of(String name) {
    return forms.computeIfAbsent(name, this::decide);
  }

  private Form decide(String name) {
    if (name.startsWith("[")) {
      String method = name.equals("[B") ? "bytes" : name.length() == 2 ? "primitives" : "objects";
      return Form.written("ArrayCodecs#" + method, List.of(), List.of());
    }
    for (String supertype : program.supertypes(name)) {
      if (program.find(supertype) == null) {
        return new Form.Impossible(supertype.replace('/', '.') + " is in none of the jars");
      }
    }
    JavaClass type = program.get(name);
    Optional<Form> listed = jdkTypes.form(type);
    if (listed.isPresent()) {
      return listed.get();
    } else if (type.isEnum()) {
      return Form.written("Constants#enumeration", List.of(), List.of());
    } else if (classification.isTrusted(type)) {
      return new Form.Reference();
    } else if (program.isSubtype(name, Program.THROWABLE)) {
      return jdkTypes
          .exceptionBase(type)
          .<Form>map(base -> new Form.Thrown(base, fields(type, true)))
          .orElse(new Form.Impossible("the JDK hides part of its state"));
    } else if (type.isJdk()) {
      return new Form.Impossible("it is not one of the JDK's data types");
    }
    return plain(type);
  }

  private Form plain(JavaClass type) {
    for (JavaClass ancestor : program.lineage(type)) {
      if (ancestor.isJdk()
          && !ancestor.instanceFields().isEmpty()
          && !WITHOUT_STATE.contains(ancestor.name())) {
        return new Form.Impossible("it extends " + ancestor + ", whose state cannot be copied");
      }
    }
    Form.Filled fields = fields(type, false);
    for (Slot slot : fields.slots()) {
      if (isHopeless(slot.type())) {
        return new Form.Impossible("its field " + slot + " is a " + slot.type().getClassName());
      }
    }
    JavaMethod canonical =
        type.method(
            fields.slots().stream()
                .map(slot -> slot.type().getDescriptor())
                .collect(joining("", "<init>(", ")V")));
    return type.isRecord() && canonical != null
        ? new Form.Constructed(canonical, fields.slots())
        : fields;
  }

  /**
   * A field that cannot cross stays behind if it is transient, or if an exception would be lost.
   */
  private Form.Filled fields(JavaClass type, boolean exception) {
    List<Slot> slots = new ArrayList<>();
    List<Slot> skipped = new ArrayList<>();
    for (JavaClass owner : program.lineage(type).reversed()) {
      for (FieldNode field : owner.isJdk() ? List.<FieldNode>of() : owner.instanceFields()) {
        Slot slot = Slot.of(owner, field);
        boolean optional = exception || (field.access & ACC_TRANSIENT) != 0;
        (optional && isHopeless(slot.type()) ? skipped : slots).add(slot);
      }
    }
    return new Form.Filled(slots, skipped);
  }

  /** Whether a declared type is the JDK's and nothing of that type can cross, such as a thread. */
  public boolean isHopeless(Type declared) {
    Type element = declared.getSort() == Type.ARRAY ? declared.getElementType() : declared;
    return element.getSort() == Type.OBJECT
        && hopeless.computeIfAbsent(element.getInternalName(), this::hasNoData);
  }

  private boolean hasNoData(String name) {
    JavaClass type = program.find(name);
    if (type == null || !type.isJdk()) {
      return type == null;
    }
    return jdkTypes.rowsFor(name).isEmpty()
        && !name.equals("java/lang/Void")
        && !program.isSubtype(name, "java/lang/Enum")
        && !program.isSubtype(name, Program.THROWABLE)
        && program.classes().stream()
            .filter(
                own ->
                    classification.isTrusted(own)
                        || (!type.isConcrete() && classification.isApplication(own)))
            .noneMatch(own -> program.isSubtype(own.name(), name));
  }
}
