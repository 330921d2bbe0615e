package dev.cleave.partition.reach;

import dev.cleave.partition.read.Site;
import java.util.Optional;

/** Why something is reachable. Following reasons backward gives a chain from a root. */
public sealed interface Reason {
  /** It is a starting point, such as "it is the main method". */
  record Root(String why) implements Reason {}

  /** An instruction needs it. */
  record At(Site site) implements Reason {}

  /** Code that the analysis does not see, such as the JDK's, may call it on an object. */
  record Assumed(Reason objectMade) implements Reason {}

  /** The instruction behind this reason, if there is one. */
  default Optional<Site> instruction() {
    return switch (this) {
      case Root _ -> Optional.empty();
      case At at -> Optional.of(at.site());
      case Assumed assumed -> assumed.objectMade().instruction();
    };
  }

  default String describe() {
    return switch (this) {
      case Root root -> root.why();
      case At at -> "used at " + at.site().place();
      case Assumed _ -> "the JDK or a library may call it";
    };
  }
}
