package dev.cleave.partition.config;

import dev.cleave.host.child.Executable;
import java.util.stream.Stream;

/** A kind of machine that an image can be built for. */
public enum Platform {
  LINUX_X64("linux-x64", "amd64", 62),
  LINUX_AARCH64("linux-aarch64", "aarch64", 183);

  private final String word;

  /** Its JVM's {@code os.arch}. */
  public final String architecture;

  /** The {@code e_machine} of its ELF files. */
  public final int machine;

  Platform(String word, String architecture, int machine) {
    this.word = word;
    this.architecture = architecture;
    this.machine = machine;
  }

  /** The one with the processor that runs the build. */
  public static Platform nearest() {
    return Executable.thisProcessor().equals("aarch64") ? LINUX_AARCH64 : LINUX_X64;
  }

  public static Platform parse(String word) {
    return Stream.of(values())
        .filter(platform -> platform.word.equals(word))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("the targets are linux-x64 and linux-aarch64"));
  }

  /** As {@code --target} spells it. */
  @Override
  public String toString() {
    return word;
  }
}
