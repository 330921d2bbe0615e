package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** The value of each field, for all objects together. */
public final class Fields {
  /** A field and the class that declares it. */
  record Found(TypeNode owner, Cell cell) {}

  private final Analysis analysis;
  private final Map<FieldNode, Cell> cells = new HashMap<>();
  private final Map<FieldInsnNode, Optional<Found>> resolved = new HashMap<>();

  private final Map<FieldNode, JavaClass> finals = new LinkedHashMap<>();

  Fields(Analysis analysis) {
    this.analysis = analysis;
  }

  Optional<Found> resolve(FieldInsnNode access) {
    return resolved.computeIfAbsent(
        access,
        _ -> {
          for (TypeNode type : analysis.types.named(access.owner).supertypes) {
            FieldNode field = type.declaration == null ? null : type.declaration.field(access.name);
            if (field != null) {
              return Optional.of(new Found(type, cell(requireNonNull(type.declaration), field)));
            }
          }
          return Optional.empty();
        });
  }

  /** Something that the analysis does not see may put anything into the fields whose names pass. */
  public void open(JavaClass owner, Predicate<String> names) {
    for (FieldNode field : owner.header().fields) {
      if (names.test(field.name)) {
        cell(owner, field).add(analysis.types.any(Type.getType(field.desc)), analysis);
      }
    }
  }

  /** A handle reads the field. */
  void expose(Use use) {
    JavaClass owner = analysis.program.fieldOwner(use.owner(), use.name());
    if (owner != null && analysis.firstTime(requireNonNull(owner.field(use.name())))) {
      cell(owner, requireNonNull(owner.field(use.name())))
          .feed(new Cell(analysis.types.object, analysis.types.escaped), analysis);
    }
  }

  /**
   * A final field that is read and never assigned is the JVM's to fill, or is read early. Returns
   * whether there was one.
   */
  boolean openUnassigned() {
    List<Runnable> openings = new ArrayList<>();
    finals.forEach(
        (field, owner) -> {
          TypeNode type = analysis.types.named(owner.name());
          if (cell(owner, field).value().isNone()
              && ((field.access & ACC_STATIC) != 0 || !type.instances.isEmpty())) {
            openings.add(() -> open(owner, field.name::equals));
          }
        });
    openings.forEach(Runnable::run);
    return !openings.isEmpty();
  }

  public boolean isUsed(FieldNode field) {
    return cells.containsKey(field);
  }

  private Cell cell(JavaClass owner, FieldNode field) {
    return cells.computeIfAbsent(
        field,
        _ -> {
          Cell cell = new Cell(analysis.types.of(Type.getType(field.desc)));
          cell.add(initial(owner, field), analysis);
          return cell;
        });
  }

  /**
   * A final field is taken to be assigned before it is read, but for a static one that a cycle of
   * initializers may see as null. Mappers and codecs fill the program's own fields unseen.
   */
  private Value initial(JavaClass owner, FieldNode field) {
    Type type = Type.getType(field.desc);
    boolean isFinal = (field.access & ACC_FINAL) != 0;
    boolean reference = type.getSort() >= Type.ARRAY;
    if (field.value != null
        || (!reference && type.getSort() > Type.INT)
        || (owner.isInput() && !(isFinal && (field.access & ACC_STATIC) != 0))) {
      return analysis.types.any(type);
    }
    if (isFinal && !(reference && (field.access & ACC_STATIC) != 0)) {
      finals.put(field, owner);
      return Value.NONE;
    }
    return reference ? Value.NULL : Value.of(0);
  }
}
