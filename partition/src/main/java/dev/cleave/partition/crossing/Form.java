package dev.cleave.partition.crossing;

import dev.cleave.boundary.types.References;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.stream.Stream;

/** How the objects of one class cross. */
public sealed interface Form {
  /** A handle to a trusted object. */
  record Reference() implements Form {}

  /** By a codec of the runtime. */
  record Written(
      String factoryClass, String factoryMethod, List<String> arguments, List<TypeUse> extraParts)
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

  static Written written(String factory, List<String> arguments, List<TypeUse> extraParts) {
    int hash = factory.indexOf('#');
    return new Written(
        References.class.getPackageName() + "." + factory.substring(0, hash),
        factory.substring(hash + 1),
        arguments,
        extraParts);
  }
}
