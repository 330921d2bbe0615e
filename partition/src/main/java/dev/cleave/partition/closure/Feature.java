package dev.cleave.partition.closure;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;

/** Teaches the analysis one thing that the JVM or the JDK does behind the code's back. */
public interface Feature {
  /** What a call does besides running its target. */
  interface CallModel {
    /** Returns what the call gives, given what its targets return. */
    Value apply(Invocation call, Value result);
  }

  /** Adds the roots and the {@link Analysis#onCall} models. */
  default void start() {}

  default void onReached(JavaMethod method) {}

  /** A class has come to the level. */
  default void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {}

  /** Nothing is left to do, unless this adds something. */
  default void onSettled() {}

  default void onText(String text, Point at) {}

  default void onLiteral(TypeNode type, Point at) {}

  /** Whether a {@code new} instruction can run. If that changes, the feature revisits the point. */
  default boolean mayMake(TypeNode type, Point at) {
    return true;
  }
}
