package dev.cleave.e2e;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Stock Tomcat, in a process of its own. */
final class Tomcat {
  private static final Path LIB = Command.ROOT.resolve("examples/signing-service/target/lib");
  static final Path JAR =
      Stream.of(LIB.toFile().listFiles())
          .filter(jar -> jar.getName().startsWith("tomcat-embed-core"))
          .findFirst()
          .orElseThrow()
          .toPath();

  private Tomcat() {}

  /**
   * {@code setUp} is Java that may use {@code tomcat} and {@code connector}. It prints its port.
   */
  static Command.Running start(List<Path> libraries, String setUp, Object... options) {
    App server =
        App.of(
            App.compile(
                17,
                List.of(JAR),
                """
                import org.apache.catalina.*; import org.apache.catalina.startup.Tomcat; import org.apache.tomcat.util.net.*;
                public class Main { public static void main(String[] args) throws Exception {
                  new java.io.File("webapps").mkdir();
                  Tomcat tomcat = new Tomcat();
                  tomcat.setBaseDir(".");
                  tomcat.setPort(0);
                  var connector = tomcat.getConnector();
                  connector.setProperty("address", "127.0.0.1");
                  connector.setThrowOnFailure(true);
                  %s
                  tomcat.start();
                  System.out.println("port " + connector.getLocalPort());
                  tomcat.getServer().await();
                } }\
                """
                    .formatted(setUp)));
    String classPath =
        Stream.concat(Stream.of(server.jar(), LIB.resolve("*")), libraries.stream())
            .map(Path::toString)
            .collect(joining(":"));
    return Command.java(Command.jdk17(), options)
        .with("-cp", classPath, "app.Main")
        .in(server.folder())
        .env("CLEAVE_CACHE", server.folder().toString())
        .start();
  }
}
