package dev.cleave.partition.shred;

import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Optional;
import org.objectweb.asm.tree.FieldNode;

/** An analysis's verdict on each class and member. */
interface Usage {
  Need need(String className);

  /** Whether a method keeps its code. */
  boolean runs(JavaMethod method);

  /** The int or null that a method returns in place of running its code. */
  default Optional<Value> replacement(JavaMethod method) {
    return Optional.empty();
  }

  /** Whether its declaration must stay, if only to fail aloud. */
  boolean isDeclared(JavaMethod method);

  boolean keeps(JavaClass owner, FieldNode field);

  Program program();

  default boolean declares(String className, String signature) {
    JavaMethod method = program().resolve(className, signature);
    return method != null && need(className).compareTo(Need.MEMBERS) >= 0 && isDeclared(method);
  }
}
