package dev.cleave.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program from the boot class path, since only there can the runtime make system calls. */
public final class BootJvm {
  private static final String INTERNALS =
      "access foreign.abi foreign.abi.aarch64 foreign.abi.x64 loader misc";

  private BootJvm() {}

  /** Returns the lines of both its outputs. */
  public static List<String> run(Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xbootclasspath/a:" + System.getProperty("java.class.path"));
    for (String name : INTERNALS.split(" ", -1)) {
      command.add("--add-exports=java.base/jdk.internal." + name + "=ALL-UNNAMED");
    }
    command.add(main.getName());
    command.addAll(List.of(arguments));
    ProcessBuilder jvm = new ProcessBuilder(command).redirectErrorStream(true);
    jvm.environment().remove("JAVA_TOOL_OPTIONS");
    return new String(jvm.start().getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
