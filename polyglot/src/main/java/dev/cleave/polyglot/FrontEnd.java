package dev.cleave.polyglot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * The process in which a build has scripts read and rewritten. Each line of its input is a method
 * of the language's front end, a space and a JSON argument, and is answered by a line of JSON.
 */
public final class FrontEnd {
  private FrontEnd() {}

  /** Takes the language and the folder that the program's paths are relative to. */
  public static void main(String[] arguments) throws IOException {
    PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    System.setOut(System.err);
    Path root = Path.of(arguments[1]);
    Context context = Contexts.open(arguments[0], false);
    Value frontEnd =
        Contexts.boot(
            context,
            arguments[0],
            "build",
            Map.of(
                "read",
                (ProxyExecutable) given -> read(arguments[0], root.resolve(given[0].asString())),
                "list",
                (ProxyExecutable) given -> list(root.resolve(given[0].asString()))));
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      String[] parts = line.split(" ", 2);
      replies.println(frontEnd.invokeMember(parts[0], parts[1]).asString());
    }
    System.exit(0);
  }

  /** A script on the class path as it is, for a Java program that was not split. */
  static String plainBundle(String language, String script) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    ProxyExecutable read =
        given -> {
          try (InputStream in = loader.getResourceAsStream(given[0].asString())) {
            return in == null ? null : Contexts.forGuest(language, in.readAllBytes());
          } catch (IOException e) {
            return null;
          }
        };
    try (Context context = Contexts.open(language, false)) {
      Value frontEnd =
          Contexts.boot(
              context,
              language,
              "build",
              Map.of("read", read, "list", (ProxyExecutable) given -> null));
      Value json =
          context.eval(language, language.equals(Contexts.PYTHON) ? "__import__('json')" : "JSON");
      String parse = language.equals(Contexts.PYTHON) ? "loads" : "parse";
      String main =
          json.invokeMember(language.equals(Contexts.PYTHON) ? "dumps" : "stringify", script)
              .asString();
      Value errors =
          field(
              json.invokeMember(parse, frontEnd.invokeMember("outline", "{\"main\":" + main + "}")),
              "errors");
      if (errors.getArraySize() > 0) {
        Value first = errors.getArrayElement(0);
        throw new IllegalArgumentException(
            "%s:%s: %s. %s"
                .formatted(
                    Stream.of("file", "line", "what", "fix")
                        .map(name -> field(first, name))
                        .toArray()));
      }
      return field(
              json.invokeMember(parse, frontEnd.invokeMember("emit", "{\"mode\":\"plain\"}")),
              "whole")
          .asString();
    }
  }

  private static Value field(Value object, String name) {
    return object.hasHashEntries() ? object.getHashValue(name) : object.getMember(name);
  }

  private static @Nullable Object read(String language, Path file) {
    try {
      return Files.isRegularFile(file)
          ? Contexts.forGuest(language, Files.readAllBytes(file))
          : null;
    } catch (IOException e) {
      return null;
    }
  }

  /** The names in a folder, a line each. */
  private static @Nullable String list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().collect(joining("\n"));
    } catch (IOException e) {
      return null;
    }
  }
}
