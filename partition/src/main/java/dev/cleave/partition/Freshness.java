package dev.cleave.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.Trusted;
import dev.cleave.boundary.Side;
import dev.cleave.host.Connection;
import dev.cleave.host.Listing;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.config.TargetJdk;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.ClassPath;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.NamedJdks;
import dev.cleave.partition.script.engine.Embedder;
import dev.cleave.partition.write.Dist;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tells whether a build would only write again what its folder holds. */
public final class Freshness {
  private final Path dist;
  private final String inputs;

  /** Reads the inputs, so it comes before the build. */
  public Freshness(Request request) throws IOException {
    dist = request.out();
    Diagnostics quiet = new Diagnostics(_ -> {});
    Config config = ConfigReader.read(request.config(), request.options(), quiet);
    StringBuilder text = new StringBuilder();
    text.append(List.of(Jdk.home(), Runtime.version(), request.target().name(), request.options()));
    if (config.targetJdk().isPresent()) {
      TargetJdk jdk = config.targetJdk().get();
      File modules = jdk.home().resolve("lib/modules").toFile();
      text.append(List.of(jdk, NamedJdks.check(jdk), modules.length(), modules.lastModified()));
    }
    text.append(request.provided().size());
    text.append(List.of(config.custody().clients(), config.custody().provisioners()));
    for (Path file :
        Stream.of(
                request.config().stream(),
                config.traces().stream(),
                config.lock().stream(),
                config.configured(request.target()).inputs().stream())
            .flatMap(files -> files)
            .filter(Files::isReadable)
            .toList()) {
      text.append(Listing.sha256(Files.readAllBytes(file)));
    }
    for (Container container : ClassPath.open(request.application(), request.libraries(), quiet)) {
      try (container) {
        // By contents, since most builds stamp a jar's entries with the time.
        text.append(container.fileName()).append(container.checksum());
      }
    }
    for (Class<?> part :
        List.of(
            Pipeline.class,
            dev.cleave.logging.HostLog.class,
            Connection.class,
            dev.cleave.enclave.Main.class,
            Side.class,
            Embedder.member(),
            Trusted.class)) {
      try (Container container = Container.open(CleaveRuntime.pathOf(part))) {
        text.append(container.checksum());
      }
    }
    inputs = Listing.sha256(text.toString().getBytes(UTF_8));
  }

  public boolean isCurrent() {
    try {
      return Files.readString(dist.resolve(Dist.INPUTS)).equals(stamp());
    } catch (IOException e) {
      return false;
    }
  }

  /** After the build. */
  public void record() throws IOException {
    Files.writeString(dist.resolve(Dist.INPUTS), stamp());
  }

  private String stamp() throws IOException {
    String outputs =
        Dist.files(dist).stream()
            .map(
                file ->
                    dist.relativize(file)
                        + " "
                        + file.toFile().length()
                        + " "
                        + file.toFile().lastModified())
            .collect(joining("\n"));
    return "cleave-inputs 1\n" + inputs + "\n" + Listing.sha256(outputs.getBytes(UTF_8)) + "\n";
  }
}
