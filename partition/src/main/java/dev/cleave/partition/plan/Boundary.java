package dev.cleave.partition.plan;

import dev.cleave.partition.diagnostic.Diagnostic;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import java.nio.file.Files;
import java.io.IOException;
import dev.cleave.partition.read.JavaClass;
import java.util.List;
import dev.cleave.partition.crossing.Lock;
import org.objectweb.asm.Opcodes;
import java.util.Optional;
import java.nio.file.Path;
import dev.cleave.boundary.Side;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

/** All that a host and an enclave must agree on, and its comparison with a lock file. */
public final class Boundary {
  private Boundary() {}

  public static Lock of(Plan plan) {
    Lock lock = Lock.empty();
    for (EntryPoint call : plan.calls()) {
      lock.add(EntryPoint.heading(call.owner()), EntryPoint.line(call.name(), call.signature()));
      for (int i = 0; i < call.parameters().size(); i++) {
        if (call.parameters().get(i).inOut()) {
          lock.add("copied back", call.name() + ":" + (i + 1));
        }
      }
      if (call.target().is(ACC_STATIC) && call.facet().isEmpty()) {
        lock.add("static", call.name());
      }
    }
    for (Side side : Side.values()) {
      Crossing crossing = plan.toward(side);
      for (Expected place : crossing.places()) {
        crossing.at(place).classes().keySet().forEach(name -> lock.add(place.heading(side), plan.forms().describe(name)));
      }
      crossing.classes().forEach(name -> layout(plan, name).ifPresent(line -> lock.add("layouts", line)));
    }
    return lock;
  }

  /** The fields or constants of one of the program's classes, in the order in which they cross. */
  private static Optional<String> layout(Plan plan, String name) {
    JavaClass type = plan.forms().program().find(name);
    if (type == null || !type.isInput()) {
      return Optional.empty();
    }
    String parts =
        (type.isEnum()
                ? type.header().fields.stream().filter(field -> (field.access & Opcodes.ACC_ENUM) != 0).map(field -> field.name)
                : plan.forms().of(name).slots().stream().map(slot -> slot.type().getClassName() + " " + slot.name()))
            .collect(joining(", "));
    return parts.isEmpty() ? Optional.empty() : Optional.of(type + "(" + parts + ")");
  }

  static void requireLocked(Plan plan, Path file) {
    if (!Files.exists(file)) {
      return;
    }
    Lock locked = plan.forms().lock();
    Lock needed = of(plan);
    String fix = "Undo that, or delete the lock and review the new one.";
    List<Diagnostic> changes =
        Stream.concat(
                needed.beyond(locked).stream().map(line -> "the program needs more: + " + line),
                locked.beyond(needed).stream().map(line -> "the program has lost: - " + line))
            .map(change -> new Diagnostic(file.toString(), change, fix))
            .toList();
    if (!changes.isEmpty()) {
      throw new BuildFailure(changes);
    }
  }

  /** After a build that has succeeded. */
  public static void writeIfMissing(Plan plan, Path file) {
    try {
      if (!Files.exists(file)) {
        Files.writeString(file, of(plan).format(), StandardOpenOption.CREATE_NEW);
      }
    } catch (IOException e) {
      throw new BuildFailure(
          file.toString(),
          "the lock cannot be written (" + BuildFailure.describe(e) + ")",
          "Name a file in a folder that exists.");
    }
  }
}
