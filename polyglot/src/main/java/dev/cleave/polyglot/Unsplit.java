package dev.cleave.polyglot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a whole script in one process: as it is, or under a trace. */
public final class Unsplit {
  private Unsplit() {}

  /** Takes the language, the bundle, the file for a trace's events or "", and the script's own. */
  public static void main(String[] arguments) throws IOException {
    boolean traced = !arguments[2].isEmpty();
    Realm realm =
        new Realm(
            arguments[0],
            traced ? "trace" : "plain",
            Files.readString(Path.of(arguments[1])),
            List.of(arguments).subList(3, arguments.length),
            request -> {
              throw new IllegalStateException("an unsplit script has no other side");
            },
            System.out,
            System.err);
    int status = realm.getAsInt();
    if (traced) {
      Files.writeString(Path.of(arguments[2]), realm.events());
    }
    System.exit(status);
  }
}
