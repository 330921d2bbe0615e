package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The analysis of one method, or of the code that the JDK generates for one lambda or proxy. */
public final class Routine {
  /** For generated code, the method that asked for it. */
  final JavaMethod method;

  /** With the receiver. */
  final Cell[] parameters;

  final Cell result;

  /** Null until it is reached, unless it is generated. */
  @Nullable MethodNode body;

  final boolean generated;

  boolean reached;
  boolean queued;
  final BitSet pending = new BitSet(0);

  /** By instruction. */
  @Nullable Point[] points = {};

  AbstractInsnNode[] code = {};

  /** What runs because it does, with no instruction to show it. */
  final List<Point> implied = new ArrayList<>(0);

  Routine(JavaMethod method, @Nullable MethodNode generatedBody, Types types) {
    this.method = method;
    body = generatedBody;
    generated = generatedBody != null;
    String descriptor = generatedBody != null ? generatedBody.desc : method.descriptor();
    List<TypeNode> bounds = new ArrayList<>();
    if (!generated && !method.is(ACC_STATIC)) {
      bounds.add(types.named(method.owner().name()));
    }
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      bounds.add(types.of(parameter));
    }
    parameters = bounds.stream().map(Cell::new).toArray(Cell[]::new);
    result = new Cell(types.of(Type.getReturnType(descriptor)));
  }

  /**
   * The application's and libraries' code is taken whole, since reflection may call it with
   * anything.
   */
  boolean isPruned() {
    return !method.owner().isInput();
  }

  Site site(int index) {
    return new Site(method, requireNonNull(body), code[index % code.length]);
  }

  Point point(int index) {
    Point known = points[index];
    if (known == null) {
      known = new Point(this, index, "");
      points[index] = known;
    }
    return known;
  }
}
