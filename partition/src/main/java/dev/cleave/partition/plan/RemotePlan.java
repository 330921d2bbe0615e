package dev.cleave.partition.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.reach.Solver;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.tree.RecordComponentNode;

/**
 * What remote clients may do over an attested channel.
 *
 * @param classes the records and enums in the entries' types. Their indexes number them.
 */
public record RemotePlan(
    List<String> clients, List<String> provisioners, List<Entry> entries, List<JavaClass> classes) {

  /** {@code types} are those of the parameters, and then the result's. */
  public record Entry(JavaMethod method, List<Data> types) {}

  /** A type, as the factories of {@link dev.cleave.boundary.remote.Shape} take it. */
  public sealed interface Data {
    record Simple(String typeName) implements Data {}

    record ListOf(Data element) implements Data {}

    record EnumOf(int number) implements Data {}

    record RecordOf(int number, List<String> names, List<Data> components) implements Data {}
  }

  /** Whether the enclave has an attested channel at all. */
  public boolean isOpen() {
    return !clients.isEmpty() || !provisioners.isEmpty();
  }

  /** Whether a method, or a proxy's member that stands for it, is a remote entry. */
  public boolean has(JavaMethod method) {
    return method.is(ACC_STATIC)
        && entries.stream()
            .map(Entry::method)
            .anyMatch(
                entry ->
                    entry.owner().name().equals(method.owner().name())
                        && entry.signature().equals(method.signature()));
  }

  /** A record's canonical constructor, or an enum's {@code valueOf}. */
  public static JavaMethod maker(JavaClass type) {
    return requireNonNull(
        type.method(
            type.isEnum()
                ? "valueOf(Ljava/lang/String;)L" + type.name() + ";"
                : components(type).stream()
                    .map(component -> component.descriptor)
                    .collect(joining("", "<init>(", ")V"))));
  }

  /** None for an enum. */
  public static List<JavaMethod> accessors(JavaClass type) {
    return components(type).stream()
        .map(component -> requireNonNull(type.method(component.name + "()" + component.descriptor)))
        .toList();
  }

  private static List<RecordComponentNode> components(JavaClass type) {
    return Objects.requireNonNullElse(type.header().recordComponents, List.of());
  }

  void addRoots(Solver enclave) {
    for (Entry entry : entries) {
      Reason reason = new Reason.Root("a remote client calls " + entry.method());
      enclave.call(entry.method().owner(), entry.method(), reason);
      entry.types().forEach(type -> addRoots(enclave, type, reason));
    }
  }

  private void addRoots(Solver enclave, Data type, Reason reason) {
    switch (type) {
      case Data.Simple(String name) when name.equals("byte[]") -> enclave.instantiate("[B", reason);
      case Data.Simple(String name) when name.contains(".") ->
          enclave.instantiate(name.replace('.', '/'), reason);
      case Data.Simple _ -> {}
      case Data.ListOf(Data element) -> {
        enclave.instantiate("java/util/ArrayList", reason);
        addRoots(enclave, element, reason);
      }
      case Data.EnumOf(int number) -> addMembers(enclave, classes.get(number), reason);
      case Data.RecordOf record -> {
        addMembers(enclave, classes.get(record.number()), reason);
        record.components().forEach(component -> addRoots(enclave, component, reason));
      }
    }
  }

  private static void addMembers(Solver enclave, JavaClass type, Reason reason) {
    enclave.call(type, maker(type), reason);
    accessors(type).forEach(accessor -> enclave.call(type, accessor, reason));
  }
}
