package dev.cleave.partition.shred;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;

/**
 * A class as the image has it.
 *
 * @param original as the analysis saw it
 * @param real those of its methods that keep their code
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
public record Kept(JavaClass original, byte[] bytes, List<JavaMethod> real) {
  public static Kept whole(JavaClass type) {
    return new Kept(
        type, type.bytes(), type.methods().stream().filter(JavaMethod::hasBody).toList());
  }

  public String name() {
    return original.name();
  }
}
