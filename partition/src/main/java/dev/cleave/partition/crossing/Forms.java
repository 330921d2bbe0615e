package dev.cleave.partition.crossing;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** Decides the {@link Form} of each class, from the class alone. */
public final class Forms {
  /** JDK superclasses whose only fields are caches and counters that may start empty. */
  private static final Set<String> WITHOUT_STATE =
      Set.of("java/util/AbstractList", "java/util/AbstractMap");

  /** In a generic signature: a class, or else a type variable or wildcard. */
  private static final Pattern CLASS_OR_VARIABLE = Pattern.compile("L([^;<]+)|T[^;]+;|\\*");

  /**
   * Interfaces of data that reads and writes itself. Their methods look like a live object's, but a
   * reference would let any class in unchecked.
   */
  private static final Set<String> SERIALIZERS =
      Set.of(
          "org/apache/hadoop/io/Writable",
          "com/esotericsoftware/kryo/KryoSerializable",
          "org/apache/thrift/TSerializable");

  private static final int MOST_PLAIN_VARIANTS = 500;
  private static final int MOST_NESTED_VARIANTS = 24;

  private final Map<String, Set<TypeUse>> variants = new HashMap<>();
  private final Lock lock;
  private final Program program;
  private final Classification classification;
  private final JdkTypes jdkTypes;
  private final Map<String, Form> forms = new HashMap<>();
  private final Map<String, Boolean> hopeless = new HashMap<>();

  public Forms(Program program, Classification classification, Lock lock) {
    this.lock = lock;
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

  /**
   * A field's type, or its erasure once its class has been seen with many arguments. Classes that
   * hold views of themselves, such as a map's entry set, would otherwise multiply without end.
   */
  TypeUse bounded(TypeUse type) {
    Set<TypeUse> seen = variants.computeIfAbsent(type.name(), _ -> new HashSet<>());
    int most = type.depth() <= 2 ? MOST_PLAIN_VARIANTS : MOST_NESTED_VARIANTS;
    return seen.contains(type) || (seen.size() < most && seen.add(type))
        ? type
        : TypeUse.of(type.name());
  }

  Facet facet(Side owner, TypeUse type) {
    Facet facet = Facet.of(owner, type, program);
    forms.put(facet.proxyName(), new Form.Live(facet));
    return facet;
  }

  public Lock lock() {
    return lock;
  }

  /** How a report or a lock names a class that crosses. */
  public String describe(String name) {
    return of(name) instanceof Form.Live live
        ? live.facet().describe()
        : Type.getObjectType(name).getClassName();
  }

  public boolean canBeLive(JavaClass declared) {
    return classification.isNeutral(declared)
        && Facet.isPossible(declared, program, jdkTypes)
        && program.supertypes(declared.name()).stream().noneMatch(SERIALIZERS::contains);
  }

  /** A place. Its flow is asked for only where there is more than one class to choose from. */
  public Expected expect(String site, TypeUse declared, Supplier<Flow> flow) {
    JavaClass type = program.find(declared.name());
    boolean objects = declared.name().startsWith("[L");
    if (!objects && (type == null || type.is(ACC_FINAL) || type.isEnum())) {
      return Expected.of(declared);
    }
    return new Expected(declared, narrow(declared, flow.get()), lock.isOn() ? site : "");
  }

  private Flow narrow(TypeUse declared, Flow found) {
    if (found.exact().isEmpty() && found.open().isEmpty() && !declared.equals(TypeUse.OBJECT)) {
      // Only null flows here today. The declared type is still checked, so that it fails early.
      return Flow.ANY;
    }
    return found.open().stream().anyMatch(bound -> program.isSubtype(declared.name(), bound))
        ? new Flow(Set.of(), Flow.ANY.open(), found.elements())
        : found;
  }

  private Form decide(String name) {
    if (name.startsWith("[")) {
      String method = name.equals("[B") ? "bytes" : name.length() == 2 ? "primitives" : "objects";
      return Form.written("ArrayCodecs#" + method, List.of());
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
      return Form.written("Constants#enumeration", List.of());
    } else if (!classification.isNeutral(type)) {
      return new Form.Reference(classification.home(name).orElseThrow());
    } else if (type.isKotlin()
        && type.field("INSTANCE") != null
        && type.instanceFields().isEmpty()
        && type.header().outerClass == null) {
      return Form.written("Constants#singleton", List.of());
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
      // Whether a call may have run is true of one side alone.
      boolean own = owner.name().equals(Type.getInternalName(EnclaveException.class));
      for (FieldNode field : owner.isJdk() || own ? List.<FieldNode>of() : owner.instanceFields()) {
        Slot slot = Slot.of(owner, field);
        boolean optional = exception || (field.access & ACC_TRANSIENT) != 0;
        // A library's exception often holds its parser or connection, and with that all that those
        // hold.
        boolean entangled =
            exception
                && !classification.isApplication(owner)
                && !isSelfContained(field, new HashSet<>());
        (entangled || (optional && isHopeless(slot.type())) ? skipped : slots).add(slot);
      }
    }
    return new Form.Filled(slots, skipped);
  }

  /** Whether a field can hold only values, and classes whose own fields can. */
  private boolean isSelfContained(FieldNode field, Set<String> seen) {
    String signature = Objects.requireNonNullElse(field.signature, field.desc);
    if (CLASS_OR_VARIABLE
        .matcher(signature)
        .results()
        .noneMatch(found -> found.group(1) == null && !signature.startsWith("Ljava/lang/Class<"))) {
      return CLASS_OR_VARIABLE
          .matcher(signature)
          .results()
          .map(found -> found.group(1))
          .filter(Objects::nonNull)
          .allMatch(
              name -> !seen.add(name) || isSelfContained(name, field.signature != null, seen));
    }
    return false;
  }

  private boolean isSelfContained(String name, boolean parameterized, Set<String> seen) {
    JavaClass type = program.find(name);
    if (type == null || type.isEnum() || program.isSubtype(name, Program.THROWABLE)) {
      return type != null;
    }
    if (type.isJdk()) {
      boolean generic = type.header().signature != null && type.header().signature.startsWith("<");
      return generic
          ? parameterized && !canBeLive(type)
          : !Candidates.isGeneral(name) && !canBeLive(type) && !hasNoData(name);
    }
    if (type.is(ACC_INTERFACE) && type.header().permittedSubclasses != null) {
      return type.header().permittedSubclasses.stream()
          .allMatch(permitted -> !seen.add(permitted) || isSelfContained(permitted, false, seen));
    }
    return type.isConcrete()
        && program.lineage(type).stream()
            .filter(JavaClass::isInput)
            .flatMap(owner -> owner.instanceFields().stream())
            .allMatch(field -> isSelfContained(field, seen));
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
        && !canBeLive(type)
        && !name.equals("java/lang/Void")
        && !program.isSubtype(name, "java/lang/Enum")
        && !program.isSubtype(name, Program.THROWABLE)
        && program.classes().stream()
            .filter(
                own ->
                    !classification.isNeutral(own)
                        || (!type.isConcrete() && classification.isApplication(own)))
            .noneMatch(own -> program.isSubtype(own.name(), name));
  }
}
