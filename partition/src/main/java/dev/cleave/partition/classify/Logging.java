package dev.cleave.partition.classify;

import static org.objectweb.asm.Opcodes.GETSTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.logging.HostLog;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.read.Bodies;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Sends SLF4J's calls inside to the host, where its provider is Logback or Log4j. Either would
 * bring tens of thousands of methods into the enclave, and would lack the settings that a framework
 * gives it. A library's calls always go there, since its users pick the provider.
 */
public final class Logging {
  private static final String PROVIDER = "org/slf4j/spi/SLF4JServiceProvider";
  private static final String FACTORY = "org/slf4j/LoggerFactory";
  private static final String GETTER = "getProvider()L" + PROVIDER + ";";

  private Logging() {}

  public static void forward(Inputs inputs, Config config) {
    JavaClass factory = inputs.program(Side.ENCLAVE).find(FACTORY);
    Container application = inputs.containers().getFirst();
    if (factory == null
        || factory.method(GETTER) == null
        // A module would have to declare the added package.
        || (application.has("module-info.class") && !config.pack())
        || !(config.library() || hasLargeProvider(inputs))) {
      return;
    }
    CleaveRuntime.module(HostLog.class)
        .forEach(type -> inputs.add(new JavaClass(new Origin.Input(application), type.bytes())));
    ClassNode node = factory.copy();
    for (MethodNode method : node.methods) {
      if (GETTER.equals(method.name + method.desc)) {
        Bodies.clear(method, 1);
        method.visitFieldInsn(
            GETSTATIC,
            HostLog.class.getPackageName().replace('.', '/') + "/InsideProvider",
            config.isQuiet() ? "QUIET" : "INSTANCE",
            "L" + PROVIDER + ";");
        method.visitInsn(Opcodes.ARETURN);
      }
    }
    inputs.replaceInside(factory.rewritten(node));
  }

  private static boolean hasLargeProvider(Inputs inputs) {
    return inputs.providers(PROVIDER.replace('/', '.')).stream()
        .anyMatch(name -> name.matches("(ch\\.qos\\.logback|org\\.apache\\.logging)\\..*"));
  }

  public static boolean isForwarded(Program program) {
    return program.find(Type.getInternalName(HostLog.class)) != null;
  }

  /** Whether a class is part of SLF4J or of what stands for its provider inside. */
  public static boolean isMachinery(JavaClass type) {
    return type.name().startsWith("org/slf4j/")
        || type.packageName().equals(HostLog.class.getPackageName().replace('.', '/'));
  }
}
