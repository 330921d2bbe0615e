package dev.cleave.cli;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import dev.cleave.Trusted;
import dev.cleave.attest.Policy;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.client.AttestedChannel;
import dev.cleave.keys.CleaveProvider;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.processor.TrustedProcessor;
import java.io.File;
import java.util.List;
import org.bouncycastle.asn1.ASN1Primitive;
import org.tomlj.Toml;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "classpath",
    description = "Prints the path of the API jar, to compile against.",
    footer = {"", "Example:", "  javac -cp \"$(cleave classpath)\" -d classes Main.java"})
final class ClasspathCommand implements Runnable {
  /** Each jar by one of its classes. */
  enum Part {
    API(Trusted.class),
    KEYS(CleaveProvider.class),
    PROCESSOR(TrustedProcessor.class, Trusted.class),
    CLIENT(
        AttestedChannel.class,
        Policy.class,
        Protocol.class,
        Trusted.class,
        ASN1Primitive.class,
        Gson.class,
        Toml.class);

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Class<?>> members;

    Part(Class<?>... members) {
      this.members = List.of(members);
    }
  }

  @Parameters(
      paramLabel = "JAR",
      description =
          "api (default), keys for the JCA provider, processor for javac's checks, or client for"
              + " the attested channel.")
  private List<Part> parts = List.of();

  @Override
  public void run() {
    System.out.println(
        (parts.isEmpty() ? List.of(Part.API) : parts)
            .stream()
                .flatMap(part -> part.members.stream())
                .map(member -> CleaveRuntime.pathOf(member).toString())
                .distinct()
                .collect(joining(File.pathSeparator)));
  }
}
