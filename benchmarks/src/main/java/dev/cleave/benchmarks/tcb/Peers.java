package dev.cleave.benchmarks.tcb;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Other ways to make a runtime smaller, on the signer's class and {@code java.base}. */
final class Peers {
  /** Far less than a JVM needs to start, which favours the peers. */
  private static final String RULES =
      """
      -dontobfuscate
      -dontoptimize
      -dontwarn **
      -keep class com.example.signing.Signer { *; }
      -keep class java.lang.System { *** initPhase*(...); }
      -keep class java.lang.Thread, java.lang.ThreadGroup { <init>(...); void run(); }
      -keep class java.lang.invoke.MethodHandleNatives { *** link*(...); }
      -keep class sun.launcher.LauncherHelper { *** checkAndLoadMain(...); }
      -keep class sun.security.rsa.RSAKeyPairGenerator$Legacy, sun.security.rsa.RSASignature$SHA256withRSA { <init>(); }
      """;

  private final Path work;
  private final Path input;
  private final Path rules;

  /** What a tool left, and how long it took. */
  record Outcome(long methods, double seconds) {}

  Peers(Path work, Path service) throws IOException {
    this.work = work;
    input = work.resolve("input.jar");
    rules = Files.writeString(work.resolve("rules.pro"), RULES);
    String signer = "com/example/signing/Signer.class";
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(input));
        ZipFile jar = new ZipFile(service.toFile());
        Stream<Path> files = Files.walk(base)) {
      for (Path file :
          files
              .filter(
                  path -> path.toString().endsWith(".class") && !path.endsWith("module-info.class"))
              .toList()) {
        out.putNextEntry(new ZipEntry(base.relativize(file).toString()));
        Files.copy(file, out);
      }
      out.putNextEntry(new ZipEntry(signer));
      jar.getInputStream(jar.getEntry(signer)).transferTo(out);
    }
  }

  /** It keeps whole modules, so it keeps all of the input. */
  Outcome jlink() throws IOException, InterruptedException {
    return new Outcome(
        bodies(input),
        Run.of(
                Map.of(),
                Run.JDK.resolve("bin/jlink"),
                "--add-modules",
                "java.base",
                "--output",
                work.resolve("jlink"))
            .seconds());
  }

  Outcome proGuard(String classPath) throws IOException, InterruptedException {
    Path out = work.resolve("proguard.jar");
    Run run =
        Run.java(
            "-Xmx2g",
            "-cp",
            classPath,
            "proguard.ProGuard",
            "-injars",
            input,
            "-outjars",
            out,
            "-dontnote",
            "@" + rules);
    return new Outcome(bodies(out), run.seconds());
  }

  Outcome r8(String jar) throws IOException, InterruptedException {
    Path out = work.resolve("r8.jar");
    Run run =
        Run.java(
            "-Xmx4g",
            "-cp",
            jar,
            "com.android.tools.r8.R8",
            "--classfile",
            "--release",
            "--pg-conf",
            rules,
            "--output",
            out,
            input);
    return new Outcome(bodies(out), run.seconds());
  }

  private static long bodies(Path jar) throws IOException {
    long count = 0;
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry :
          zip.stream().filter(each -> each.getName().endsWith(".class")).toList()) {
        count +=
            java.lang.classfile.ClassFile.of()
                .parse(zip.getInputStream(entry).readAllBytes())
                .methods()
                .stream()
                .filter(method -> method.code().isPresent())
                .count();
      }
    }
    return count;
  }
}
