package dev.cleave.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/**
 * Turns on {@code cleave.production}, and stops the JVM before it defines a trusted class. A
 * program that was not split runs none of Cleave's code, so only an agent can notice it.
 */
public final class Guard implements ClassFileTransformer {
  private static final int REFUSED = 1;

  private Guard() {}

  public static void premain(@Nullable String options, Instrumentation jvm) {
    System.setProperty("cleave.production", "true");
    jvm.addTransformer(new Guard());
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (TrustedMark.isOn(classFile)) {
      stop(name == null ? "a class" : name.replace('/', '.'), domain);
    }
    return null;
  }

  /** The JVM ignores what a transformer throws, and an exit would wait for shutdown hooks. */
  private static void stop(String name, @Nullable ProtectionDomain domain) {
    try {
      CodeSource source = domain == null ? null : domain.getCodeSource();
      // The program may have replaced System.err with something that buffers.
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
          .println(
              "cleave: error: "
                  + name
                  + " is @Trusted, and was about to run outside an enclave"
                  + (source == null ? "" : ", from " + source.getLocation())
                  + ". cleave-guard forbids that.\n"
                  + "  fix: Deploy the host.jar that cleave build writes, in place of the jar that"
                  + " it reads.");
    } finally {
      Runtime.getRuntime().halt(REFUSED);
    }
  }
}
