package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;

import dev.cleave.boundary.hook.Removed;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.link.JdkLinker;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The names for which {@link Removed} fails a call. */
final class RemovedNames {
  /** The JDK looks for these and in these, and generates what it does not find. */
  private static final Pattern READY_MADE =
      Pattern.compile(
          "java/lang/invoke/(\\w+\\$Holder|VarHandleGuards|BoundMethodHandle\\$Species_\\w+)");

  private RemovedNames() {}

  /**
   * The application's own names are listed only if code inside could ask for them. Otherwise each
   * new class on the host would change the measurement.
   */
  static SortedSet<Long> of(
      Inputs inputs, Program program, Usage usage, boolean reflective, Set<String> keptResources) {
    SortedSet<Long> hashes = new TreeSet<>();
    Consumer<String> add = name -> hashes.add(Removed.hash(name));
    List<String> classes = new ArrayList<>();
    List<String> resources = new ArrayList<>();
    for (String module : inputs.jdk().modules().keySet()) {
      classes.addAll(inputs.jdk().classNames(module));
      resources.addAll(inputs.jdk().resourceNames(module));
    }
    if (reflective) {
      inputs.classes().forEach(type -> classes.add(type.name()));
      resources.addAll(inputs.resources().keySet());
    }
    resources.stream()
        .filter(name -> !keptResources.contains(name) && !Resources.isStale(name))
        .forEach(name -> add.accept("/" + name));
    for (String name : classes) {
      String binary = name.replace('/', '.');
      Need need = usage.need(name);
      if (need == Need.NOTHING
          && !JdkLinker.isGenerated(name)
          && !READY_MADE.matcher(name).matches()) {
        add.accept(binary);
      }
      if (need != Need.NOTHING && !READY_MADE.matcher(name).matches()) {
        JavaClass type = program.get(name);
        if (need == Need.NAME && type.isInput()) {
          add.accept(binary + "#");
        }
        // A failed call names the class that it was made on, which may inherit the method.
        for (JavaClass holder : need == Need.NAME ? List.of(type) : program.lineage(type)) {
          holder.methods().stream()
              .filter(
                  method ->
                      (holder.equals(type) || !(method.is(ACC_PRIVATE) || method.isConstructor()))
                          && (need == Need.NAME || !usage.isDeclared(method)))
              .forEach(method -> add.accept(binary + "#" + method.name()));
        }
      }
    }
    return hashes;
  }
}
