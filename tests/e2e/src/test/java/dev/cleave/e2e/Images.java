package dev.cleave.e2e;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The signed tokenizer, a base and the service's container image, which several tests share. */
final class Images {
  static final String NAME = "tokenizer-enclave:1";

  private static final class Signed {
    static final App APP = splitTokenizer();
  }

  private static final class Made {
    static final Path BASE = base(librariesOfThisMachine());
    static final Path SERVICE = Io.scratch().resolve("service.tar");
    static final Result SAID = oci(tokenizer().dist(), BASE, SERVICE).run().succeeded();
  }

  private Images() {}

  /** With {@code cleave-micrometer} among its libraries. */
  static App tokenizer() {
    return Signed.APP;
  }

  static Path base() {
    Tools.assume("umoci", "setpriv");
    return Made.BASE;
  }

  static Path service() {
    Tools.assume("umoci", "setpriv");
    return Made.SERVICE;
  }

  /** What the command printed when it wrote {@link #service}. */
  static Result said() {
    return Made.SAID;
  }

  static Command oci(Path dist, Object base, Path out) {
    return Command.cleave("oci", dist, "--base", base, "--name", NAME, "--out", out);
  }

  private static App splitTokenizer() {
    App app = new App(Io.scratch());
    Io.copy(SpringTest.JAR, app.jar());
    String library = "BOOT-INF/lib/cleave-micrometer.jar";
    Io.write(
        app.folder().resolve(library), Io.get(() -> Files.readAllBytes(Tools.jar("micrometer"))));
    new Command(Command.JDK_25.resolve("bin/jar"), "-u0f", app.jar(), library)
        .in(app.folder())
        .run()
        .succeeded();
    app.built();
    Io.copy(Vault.signature(app.measurement(), "author", "tokenizer", 1), app.dist());
    return app;
  }

  /** What Java needs, and {@code setpriv}, with which {@link Pod} gives up root. */
  private static Path librariesOfThisMachine() {
    Path root = Io.scratch();
    String setpriv = new Command("sh", "-c", "command -v setpriv").run().out().strip();
    Command ldd = new Command("ldd", setpriv);
    for (String file : List.of("bin/java", "lib/server/libjvm.so", "lib/libzip.so")) {
      ldd.with(Command.JDK_25.resolve(file));
    }
    Object[] libraries =
        Pattern.compile("/\\S+(?= \\(0x)")
            .matcher(ldd.run().succeeded().out())
            .results()
            .map(MatchResult::group)
            .filter(library -> !library.startsWith(Command.JDK_25.toString()))
            .distinct()
            .toArray();
    new Command("cp", "--parents", "-L", "-t", root).with(libraries).run().succeeded();
    Io.copy(Path.of(setpriv), root);
    return root;
  }

  /** An OCI archive of one layer. The options are those of {@code umoci config}. */
  static Path base(Path files, String... options) {
    Path layout = Io.scratch().resolve("layout");
    String image = layout + ":base";
    Path archive = layout.resolveSibling("base.tar");
    Path layer = layout.resolveSibling("layer.tar");
    for (Command step :
        List.of(
            new Command("umoci", "init", "--layout", layout),
            new Command("umoci", "new", "--image", image),
            new Command("tar", "-cf", layer, "--mode=u=rwX,go=rX", "-C", files, "."),
            new Command("umoci", "raw", "add-layer", "--image", image, layer),
            new Command("umoci", "config", "--image", image).with((Object[]) options),
            new Command("tar", "-cf", archive, "-C", layout, "."))) {
      step.run().succeeded();
    }
    return archive;
  }

  /**
   * Returns a runtime bundle: {@code rootfs}, and the {@code config.json} that says how to run it.
   */
  static Path unpack(Path archive, String name) {
    Path layout = Io.scratch();
    Path bundle = Io.scratch().resolve("bundle");
    new Command("tar", "-xf", archive, "-C", layout).run().succeeded();
    new Command("umoci", "unpack", "--image", layout + ":" + name, bundle).run().succeeded();
    return bundle;
  }
}
