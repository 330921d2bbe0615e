package dev.cleave.partition.suggest;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.cleave.Trusted;
import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Marks;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The user's own code: the application, and each library that has a marked or trusted class. */
public final class OwnCode {
  private final Set<String> names;
  private final boolean trustsAny;

  public OwnCode(Inputs inputs, Config config, Diagnostics diagnostics) {
    Marks marks = new Marks(inputs, inputs.program(Side.HOST), config, diagnostics);
    List<JavaClass> trusted =
        Stream.concat(
                inputs.classes().stream().filter(type -> type.hasAnnotation(Trusted.class)),
                config.trusted().stream()
                    .flatMap(
                        setting ->
                            Names.match("trusted", setting, inputs.classes(), diagnostics)
                                .stream()))
            .toList();
    diagnostics.stopOnErrors();
    Set<Origin> origins =
        Stream.concat(trusted.stream(), inputs.classes().stream().filter(marks::isIn))
            .map(JavaClass::origin)
            .collect(toCollection(HashSet::new));
    origins.add(new Origin.Input(inputs.containers().getFirst()));
    names =
        inputs.classes().stream()
            .filter(type -> origins.contains(type.origin()) && !inputs.isProvided(type))
            .map(JavaClass::name)
            .collect(toSet());
    trustsAny = !trusted.isEmpty();
  }

  public boolean has(JavaClass type) {
    return names.contains(type.name());
  }

  /** Whether any class is trusted already. */
  public boolean trustsAny() {
    return trustsAny;
  }
}
