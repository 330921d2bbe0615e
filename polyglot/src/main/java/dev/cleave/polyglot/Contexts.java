package dev.cleave.polyglot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.EnvironmentAccess;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.io.FileSystem;
import org.graalvm.polyglot.io.IOAccess;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** Says what a script may do on each side, and starts Cleave's own code in its language. */
final class Contexts {
  static final String PYTHON = "python";

  private static final String OPTIMIZING = "cleave.script.optimizing";

  private Contexts() {}

  /** A script has no way to Java, and inside none to the world but reading files. */
  static Context open(String language, boolean inside) {
    try {
      return configure(language, inside);
    } catch (IllegalArgumentException e) {
      // Without its compiler Truffle has none of the compiler's options.
      if (!String.valueOf(e.getMessage()).contains("Compilation")) {
        throw e;
      }
      throw new IllegalArgumentException(
          "The optimizing compiler for scripts does not run on this JDK. Use Eclipse Temurin 25, or"
              + " set optimize = false under [scripts] in cleave.toml.");
    }
  }

  private static Context configure(String language, boolean inside) {
    Context.Builder builder =
        Context.newBuilder(language)
            .allowExperimentalOptions(true)
            .allowHostAccess(HostAccess.newBuilder(HostAccess.NONE).allowBufferAccess(true).build())
            .allowEnvironmentAccess(EnvironmentAccess.INHERIT)
            .option("engine.WarnInterpreterOnly", "false");
    if (Boolean.getBoolean(OPTIMIZING)) {
      // This compiler is itself interpreted at first. By default it would spend its first twenty
      // seconds on small functions that ran a few hundred times, while a hot loop waits.
      builder
          .option("engine.TraversingCompilationQueue", "false")
          .option("engine.DynamicCompilationThresholds", "false")
          .option("engine.FirstTierCompilationThreshold", "8000")
          .option("engine.LastTierCompilationThreshold", "20000");
    }
    if (language.equals(PYTHON)) {
      builder
          .option("python.PosixModuleBackend", "java")
          .option("python.DontWriteBytecodeFlag", String.valueOf(inside))
          .option("python.NoSiteFlag", "true");
      String resources = System.getProperty("polyglot.engine.resourcePath");
      if (resources != null) {
        Path home = Path.of(resources, "python", "python-home").toAbsolutePath();
        builder
            .option("python.SysPrefix", home.toString())
            .option("python.StdLibHome", home.resolve("lib/python3.12").toString())
            .option("python.CoreHome", home.resolve("lib/graalpy25.0").toString())
            .option("python.CAPI", home.resolve("lib/graalpy25.0").toString());
      }
    } else {
      builder
          .option("js.text-encoding", "true")
          .option("js.graal-builtin", "false")
          .option("js.java-package-globals", "false")
          .option("js.polyglot-builtin", "false")
          // RegExp.$1 would keep a piece of a secret where no label follows it.
          .option("js.regexp-static-result", String.valueOf(!inside))
          .option("js.unhandled-rejections", "throw")
          .option("js.load", "false")
          .option("js.print", "false")
          .option("js.console", "false");
    }
    if (!inside) {
      return builder.allowIO(IOAccess.ALL).allowCreateThread(true).allowCreateProcess(true).build();
    }
    // What the engine itself would print may hold a secret.
    return builder
        .allowIO(
            IOAccess.newBuilder()
                .fileSystem(FileSystem.newReadOnlyFileSystem(FileSystem.newDefaultFileSystem()))
                .build())
        .in(InputStream.nullInputStream())
        .out(OutputStream.nullOutputStream())
        .err(OutputStream.nullOutputStream())
        .logHandler(OutputStream.nullOutputStream())
        .build();
  }

  /**
   * Loads the runtime or the front end, and returns what its {@code start} makes of the natives.
   */
  static Value boot(Context context, String language, String part, Map<String, Object> natives) {
    Map<String, Object> all = new HashMap<>(natives);
    all.put(
        "resource",
        (ProxyExecutable) arguments -> resource(language + "/" + arguments[0].asString()));
    all.put("library", (ProxyExecutable) arguments -> resource("/" + arguments[0].asString()));
    String name = language.equals(PYTHON) ? "boot.py" : "boot.js";
    Source boot =
        Source.newBuilder(language, requireNonNull(resource(language + "/" + name)), name)
            .buildLiteral();
    return context.eval(boot).execute(part, ProxyObject.fromMap(all));
  }

  /**
   * GraalPy cannot read a foreign buffer in bulk, so it gets a string of one char for each byte.
   */
  static Object forGuest(String language, byte[] bytes) {
    return language.equals(PYTHON) ? new String(bytes, ISO_8859_1) : ByteBuffer.wrap(bytes);
  }

  static byte[] bytes(Value buffer) {
    byte[] bytes = new byte[Math.toIntExact(buffer.getBufferSize())];
    buffer.readBuffer(0, bytes, 0, bytes.length);
    return bytes;
  }

  static @Nullable String resource(String name) {
    try (InputStream in = Contexts.class.getResourceAsStream(name)) {
      return in == null ? null : new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
