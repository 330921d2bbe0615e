package dev.cleave.partition.reach;

import dev.cleave.partition.read.JavaMethod;
import java.util.Optional;

/** Says why things are in an image. */
public interface Chains {
  Optional<Step> to(JavaMethod method);

  Optional<Step> to(String className);
}
