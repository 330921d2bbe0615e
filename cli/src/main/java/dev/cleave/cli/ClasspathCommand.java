package dev.cleave.cli;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import dev.cleave.Trusted;
import dev.cleave.attest.Policy;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.client.AttestedChannel;
import dev.cleave.guard.Guard;
import dev.cleave.keys.CleaveProvider;
import dev.cleave.micrometer.internal.Boundary;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.script.engine.Engines;
import dev.cleave.processor.TrustedProcessor;
import dev.cleave.script.Script;
import dev.cleave.script.internal.Language;
import dev.cleave.shield.Shield;
import dev.cleave.store.Store;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Primitive;
import org.tomlj.Toml;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "classpath",
    description = "Prints the path of the API jar, to compile against.",
    footer = {"", "Example:", "  javac -cp \"$(cleave classpath)\" -d classes Main.java"})
final class ClasspathCommand implements Runnable {
  enum Part {
    API,
    KEYS,
    PROCESSOR,
    CLIENT,
    GUARD,
    SHIELD,
    STORE,
    MICROMETER,
    SCRIPT,
    JS,
    PYTHON;

    /**
     * Each jar by one of its classes. They load only here, since every command lists these parts,
     * and a service's Java lacks modules that some of them need.
     */
    private List<Class<?>> members() {
      return switch (this) {
        case API -> List.of(Trusted.class);
        case KEYS -> List.of(CleaveProvider.class);
        case PROCESSOR -> List.of(TrustedProcessor.class, Trusted.class);
        case CLIENT ->
            List.of(
                AttestedChannel.class,
                Policy.class,
                Protocol.class,
                Trusted.class,
                ASN1Primitive.class,
                Gson.class,
                Toml.class);
        case SHIELD -> List.of(Shield.class, Trusted.class);
        case STORE -> List.of(Store.class, Trusted.class);
        case GUARD -> List.of(Guard.class);
        case MICROMETER -> List.of(Boundary.class);
        case SCRIPT, JS, PYTHON -> List.of(Script.class, Trusted.class);
      };
    }

    private Stream<Path> jars() {
      Stream<Path> own = members().stream().map(CleaveRuntime::pathOf);
      if (this != JS && this != PYTHON) {
        return own;
      }
      Language language = this == JS ? Language.JAVASCRIPT : Language.PYTHON;
      return Stream.concat(
          own, new Engines(Set.of(language), false, new Progress(System.err)).everyJar().stream());
    }
  }

  @Parameters(
      paramLabel = "JAR",
      description =
          "api (default), keys for the JCA provider, processor for javac's checks, client for the"
              + " attested channel, guard for the agent that forbids unsplit programs, shield for"
              + " encrypted data, store for durable state, micrometer for the meters, script for"
              + " calling scripts, or js or python for that with an engine to run them unsplit.")
  private List<Part> parts = List.of();

  @Override
  public void run() {
    System.out.println(
        (parts.isEmpty() ? List.of(Part.API) : parts)
            .stream()
                .flatMap(Part::jars)
                .map(Path::toString)
                .distinct()
                .collect(joining(File.pathSeparator)));
  }
}
