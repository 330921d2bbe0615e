package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.host.Listing;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cyclonedx.model.Component;
import org.cyclonedx.model.Hash;
import org.junit.jupiter.api.Test;

/** Jars that are preserved byte for byte, and the bill of materials. */
@Thorough
class AuditTest {
  private static Path library(String file, String className, String body, String... headers) {
    String source =
        "package %s; %s".formatted(className.substring(0, className.lastIndexOf('.')), body);
    return Io.jar(
        Io.scratch().resolve(file),
        App.javac(17, List.of(), Map.of(className.replaceFirst(".*\\.", "") + ".java", source)),
        headers);
  }

  private static Map<String, Component> components(App app) throws Exception {
    File file = app.dist().resolve("sbom.cdx.json").toFile();
    org.cyclonedx.parsers.JsonParser parser = new org.cyclonedx.parsers.JsonParser();
    assertThat(parser.validate(file, org.cyclonedx.Version.VERSION_16)).isEmpty();
    Map<String, Component> components = new HashMap<>();
    parser.parse(file).getComponents().forEach(one -> components.put(one.getBomRef(), one));
    return components;
  }

  @Test
  void bouncyCastleFipsPassesItsSelfTestInside() throws Exception {
    Path fips = RealLibrariesTest.jars("bc-fips").getFirst();
    // The build would rewrite these calls in a jar that it did not preserve.
    Path ending =
        library(
            "the ending.jar",
            "ending.End",
            """
            public class End {
              public static void later() {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                java.util.List.of(new Thread(End::end)).forEach(Thread::start);
              }
              static void end() {
                System.out.println("daemon " + Thread.currentThread().isDaemon());
                System.exit(7);
              }
            }
            """);
    Path log =
        library(
            "log.jar",
            "log.Log",
            "@dev.cleave.Untrusted public class Log {"
                + " public static void say(String text) { System.out.println(text); } }");
    List<Path> jars = List.of(fips, ending, log);
    App app =
        App.of(
            App.compile(
                17,
                jars,
                """
                import javax.crypto.Cipher;
                import javax.crypto.spec.*;
                import org.bouncycastle.crypto.fips.FipsStatus;
                import org.bouncycastle.jcajce.provider.BouncyCastleFipsProvider;
                @Trusted class Safe {
                  static void run() throws Exception {
                    Cipher cipher =
                        Cipher.getInstance("AES/GCM/NoPadding", new BouncyCastleFipsProvider());
                    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "AES"),
                        new GCMParameterSpec(128, new byte[12]));
                    log.Log.say(FipsStatus.getStatusMessage());
                    log.Log.say(HexFormat.of().formatHex(cipher.doFinal(new byte[16])));
                    ending.End.later();
                  }
                }
                public class Main {
                  public static void main(String[] args) throws Exception { Safe.run(); }
                }
                """));
    Result built = app.build("-cp", App.classPath(jars), "--shred", "none").succeeded();
    assertThat(built.err())
        .contains("log.jar: this jar is not preserved byte for byte", "changes log.Log")
        .containsOnlyOnce("not preserved");
    Path lib = app.dist().resolve("enclave/lib");
    assertThat(lib.resolve(fips.getFileName())).hasSameBinaryContentAs(fips);
    assertThat(lib.resolve("the_ending.jar")).hasSameBinaryContentAs(ending);
    assertThat(Io.unzip(app.dist().resolve("enclave/classes.jar")).keySet())
        .contains("log/Log.class")
        .noneMatch(name -> name.matches("(org/bouncycastle|ending|native)/.*"));

    Result split = app.split().run();
    // Test case 14 of the specification of GCM.
    assertThat(split.lines())
        .as(split.err())
        .containsExactly(
            "READY",
            "cea7403d4d606b6e074ec5d3baf39d18d0d1c8a799996bf0265b98b5d48ab919",
            "daemon false",
            "hook");
    assertThat(split.status()).isEqualTo(7);

    Map<String, Component> components = components(app);
    assertThat(components.get(fips.getFileName().toString()).getPurl())
        .matches("pkg:maven/org.bouncycastle/bc-fips@[\\d.]+");
    Component jdk = components.get("OpenJDK");
    assertThat(jdk.getPublisher()).isEqualTo(System.getProperty("java.vendor"));
    assertThat(jdk.getVersion()).isEqualTo(Runtime.version().toString());
  }

  private static byte[] withPom(Path jar, String... coordinates) {
    Map<String, byte[]> entries = Io.unzip(jar);
    entries.remove("META-INF/MANIFEST.MF");
    for (String one : coordinates) {
      Object[] parts = one.split(":", 3);
      entries.put(
          "META-INF/maven/%s/%s/pom.properties".formatted(parts),
          "groupId=%s\nartifactId=%s\nversion=%s\n".formatted(parts).getBytes(UTF_8));
    }
    return bytes(Io.jar(jar, entries));
  }

  private static byte[] bytes(Path file) {
    return Io.get(() -> Files.readAllBytes(file));
  }

  @Test
  void librariesInASpringBootJarHaveTheirCoordinatesOrNone() throws Exception {
    Map<String, byte[]> jars = new TreeMap<>();
    Io.unzip(Command.ROOT.resolve("examples/spring-tokenizer/target/spring-tokenizer.jar"))
        .forEach(
            (name, bytes) -> {
              if (name.matches("BOOT-INF/lib/spring-expression-.*")) {
                jars.put(name.replace("BOOT-INF/lib/", ""), bytes);
              }
            });
    String spring = jars.keySet().iterator().next();
    jars.put("spring-core-6.0.0.jar", bytes(library("a.jar", "imitation.A", "class A {}")));
    jars.put(
        "bcutil-jdk18on-1.78.jar",
        bytes(library("b.jar", "org.bouncycastle.B", "class B {}", "Bundle-Version: 1.78.1")));
    jars.put(
        "bundler-2.0.jar", withPom(library("c.jar", "c.C", "class C {}"), "org.other:inner:1.0"));
    jars.put(
        "outer-3.0.jar",
        withPom(
            library("d.jar", "d.D", "class D {}"), "org.other:inner:1.0", "com.acme:outer:3.0"));
    jars.put("private.jar", bytes(library("e.jar", "e.E", "class E {}")));
    Map<String, byte[]> entries = new TreeMap<>();
    jars.forEach((name, bytes) -> entries.put("BOOT-INF/lib/" + name, bytes));
    App.compile(
            17,
            List.of(),
            """
            @Trusted class Safe { static void run() {} }
            public class Main { public static void main(String[] args) { Safe.run(); } }
            """)
        .forEach((name, bytes) -> entries.put("BOOT-INF/classes/" + name, bytes));
    App app =
        App.of(entries, "Start-Class: app.Main")
            .configured("[coordinates]\n'private.jar' = 'com.acme:keys:1.2+3'")
            .inline("--shred", "none");

    Map<String, Component> components = components(app);
    Map<String, String> urls = new HashMap<>();
    jars.forEach(
        (name, bytes) -> {
          assertThat(components.get(name).getHashes())
              .extracting(Hash::getValue)
              .contains(Listing.sha256(bytes));
          if (components.get(name).getPurl() != null) {
            urls.put(name, components.get(name).getPurl());
          }
        });
    assertThat(urls)
        .isEqualTo(
            Map.of(
                spring,
                spring.replaceFirst("(.*)-(.*)\\.jar", "pkg:maven/org.springframework/$1@$2"),
                "outer-3.0.jar",
                "pkg:maven/com.acme/outer@3.0",
                "private.jar",
                "pkg:maven/com.acme/keys@1.2%2B3"));
    app.configured("[coordinates]\n'privat.jar' = 'com.acme:keys:1.2'")
        .build()
        .refused("privat.jar", "private.jar");
  }
}
