package dev.cleave.partition.closure;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Makes the one {@link TypeNode} of each name, and the values of types and constants. */
public final class Types {
  static final String POOL = "(pool)";

  private final Program program;
  private final Set<String> modules;
  private final Map<String, TypeNode> byName = new HashMap<>();
  private final Map<String, Value> texts = new HashMap<>();
  private final Map<String, Value> literals = new HashMap<>();
  private int ids;

  public final TypeNode object;

  /** The pool of what may come back from where the analysis cannot follow. */
  final TypeNode escaped;

  Types(Program program, Set<String> modules) {
    this.program = program;
    this.modules = modules;
    object = named(Program.OBJECT);
    escaped = pool();
  }

  /** Arrays have only the methods of {@code Object}, which stands for them. */
  TypeNode pool() {
    TypeNode pool = create(POOL, null);
    pool.supertypes.add(object);
    pool.instances.add(object);
    return pool;
  }

  /** Any object that a variable of the type can hold. */
  Value anyOf(TypeNode type) {
    return Value.of((type.isVague() ? escaped : type).cone);
  }

  /** By internal name. A class of a module that is not linked counts as missing. */
  public TypeNode named(String name) {
    TypeNode known = byName.get(name);
    if (known == null) {
      JavaClass found = name.startsWith("[") ? null : program.find(name);
      boolean linked =
          found == null
              || !(found.origin() instanceof Origin.JdkModule module)
              || modules.contains(module.name());
      known = create(name, linked ? found : null);
      byName.put(name, known);
      if (name.startsWith("[")) {
        Type component = Type.getType(name.substring(1));
        known.component =
            component.getSort() >= Type.ARRAY ? named(component.getInternalName()) : null;
        inherit(known, List.of("java/lang/Cloneable", "java/io/Serializable"));
      } else if (found != null && found.header().superName != null) {
        inherit(known, List.of(found.header().superName));
        inherit(known, found.header().interfaces);
      } else {
        inherit(known, List.of(Program.OBJECT));
      }
    }
    return known;
  }

  /** The class of a lambda or dynamic proxy. */
  TypeNode generated(List<String> interfaces, Function<String, @Nullable Routine> code) {
    TypeNode type =
        create(interfaces.getFirst() + "$$Generated", named(interfaces.getFirst()).declaration);
    type.generated = code;
    inherit(type, interfaces);
    return type;
  }

  private TypeNode create(String name, @Nullable JavaClass declaration) {
    ids += 2;
    return new TypeNode(ids - 2, name, declaration);
  }

  private void inherit(TypeNode type, List<String> supertypes) {
    supertypes.forEach(name -> type.supertypes.addAll(List.copyOf(named(name).supertypes)));
  }

  public Need needOf(String className) {
    TypeNode known = byName.get(className);
    return known == null || known.declaration == null ? Need.NOTHING : known.need;
  }

  Collection<TypeNode> all() {
    return byName.values();
  }

  /** The bound of a variable. A primitive has no atoms, so any bound does for it. */
  TypeNode of(Type type) {
    return type.getSort() >= Type.ARRAY ? named(type.getInternalName()) : object;
  }

  /** Anything that a variable of the type can hold. */
  public Value any(Type type) {
    return type.getSort() >= Type.ARRAY
        ? anyOf(of(type)).withNull(true)
        : type.getSize() == 2 ? Value.WIDE : Value.WORD;
  }

  public Value text(String text) {
    return constant(texts, Atom.Sort.TEXT, "java/lang/String", text);
  }

  public Value literal(String className) {
    return constant(literals, Atom.Sort.CLASS, "java/lang/Class", className);
  }

  private Value constant(
      Map<String, Value> known, Atom.Sort sort, String className, String constant) {
    TypeNode type = named(className);
    return known.computeIfAbsent(constant, _ -> Value.of(new Atom(ids++, sort, type, constant)));
  }

  /** Either value. */
  public Value join(Value first, Value second) {
    return first.join(second, object);
  }
}
