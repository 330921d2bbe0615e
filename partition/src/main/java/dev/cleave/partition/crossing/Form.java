package dev.cleave.partition.crossing;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.types.References;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** How the objects of one class cross. */
public sealed interface Form {
  /** A handle to an object of a trusted or untrusted class. */
  record Reference(Side owner) implements Form {}

  /** A handle to a live object. This is the form of its proxy's class. */
  record Live(Facet facet) implements Form {}

  /**
   * By a codec of the runtime.
   *
   * @param firstParts the types of the parts that come first, given the type of the whole
   * @param laterParts types that take turns with the whole's type arguments for the other parts
   */
  record Written(
      String factoryClass,
      String factoryMethod,
      List<String> arguments,
      List<UnaryOperator<TypeUse>> firstParts,
      List<TypeUse> laterParts)
      implements Form {}

  /** Rebuilt by a constructor or static method, so that its checks run. */
  record Constructed(JavaMethod factory, List<Slot> slots) implements Form {}

  /** Made without a constructor, and filled field by field. */
  record Filled(List<Slot> slots, List<Slot> skipped) implements Form {}

  /** An exception: its JDK part is constructed, and its own fields are filled. */
  record Thrown(Constructed base, Filled own) implements Form {}

  /** Not at all. */
  record Impossible(String why) implements Form {}

  default List<Slot> slots() {
    return this instanceof Thrown thrown
        ? Stream.concat(thrown.base().slots().stream(), thrown.own().slots().stream()).toList()
        : List.of();
  }

  static Written written(String factory, List<String> arguments) {
    return written(factory, arguments, List.of(), List.of());
  }

  static Written written(
      String factory,
      List<String> arguments,
      List<UnaryOperator<TypeUse>> firstParts,
      List<TypeUse> laterParts) {
    int hash = factory.indexOf('#');
    return new Written(
        References.class.getPackageName() + "." + factory.substring(0, hash),
        factory.substring(hash + 1),
        arguments,
        firstParts,
        laterParts);
  }
}
