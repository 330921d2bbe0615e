package dev.cleave.polyglot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.graalvm.polyglot.PolyglotException;

/** Starts a script for {@code dev.cleave.script.internal.Engine}, which calls this by name. */
public final class Realms {
  private Realms() {}

  /** {@code bundle} is the name of an {@code Engine.Bundle}. */
  public static Object open(
      String language,
      String bundle,
      String script,
      List<String> arguments,
      UnaryOperator<byte[]> peer) {
    String text =
        bundle.equals("SOURCE")
            ? FrontEnd.plainBundle(language, script)
            : find(bundle.toLowerCase(Locale.ROOT), script);
    String role =
        switch (bundle) {
          case "SOURCE" -> "plain";
          case "HOST" -> "host";
          default -> "enclave";
        };
    // The script cannot tell which of trusted Java's arguments are secret, so it must not print.
    boolean quiet = bundle.equals("PRIVATE");
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    return new Realm(
        language,
        role,
        text,
        arguments,
        peer,
        quiet ? nowhere : System.out,
        quiet ? nowhere : System.err);
  }

  /** The host chooses the name, so it is only ever a part of one file's. */
  private static String find(String folder, String script) {
    String text =
        Contexts.resource(
            "bundles/" + folder + "/" + HexFormat.of().formatHex(script.getBytes(UTF_8)));
    if (text == null) {
      throw new IllegalArgumentException(
          "The enclave has no script of that name for this caller. Name it by a constant in"
              + " Script.load. A split script's host must come from the same build as its"
              + " service.");
    }
    return text;
  }

  static boolean isExhaustion(Throwable thrown) {
    return thrown instanceof VirtualMachineError
        || (thrown instanceof PolyglotException guest && guest.isResourceExhausted());
  }
}
