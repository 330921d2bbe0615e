package dev.cleave.partition.crossing;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.reach.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.Type;

/** Everything that can cross in one direction, starting from some declared types. */
public final class Crossing {
  /** A field, element or getter of an object, and its declared type there. */
  public record Part(String label, TypeUse type) {}

  /**
   * What can stand where one type is declared.
   *
   * @param classes those that cross, with their parts
   * @param impossible those that cannot, with why
   * @param lambda where a lambda of the type is made
   */
  public record Position(
      SortedMap<String, List<Part>> classes,
      SortedMap<String, String> impossible,
      Optional<Reason> lambda) {}

  private final Forms forms;
  private final Generics generics;
  private final Candidates candidates;
  private final Map<TypeUse, Position> positions = new LinkedHashMap<>();
  private final Map<String, SortedSet<String>> byDeclaredName = new HashMap<>();
  private final SortedSet<String> classes = new TreeSet<>();

  public Crossing(Forms forms, Candidates candidates, Collection<TypeUse> roots) {
    this.forms = forms;
    this.generics = new Generics(forms.program());
    this.candidates = candidates;
    Deque<TypeUse> todo = new ArrayDeque<>(roots);
    for (TypeUse declared; (declared = todo.poll()) != null; ) {
      if (!positions.containsKey(declared)) {
        Position position = explore(declared);
        positions.put(declared, position);
        classes.addAll(position.classes().keySet());
        position.classes().values().forEach(parts -> parts.forEach(part -> todo.add(part.type())));
      }
    }
  }

  /** The internal names of the classes that cross. */
  public SortedSet<String> classes() {
    return Collections.unmodifiableSortedSet(classes);
  }

  public Position at(TypeUse declared) {
    return requireNonNull(positions.get(declared));
  }

  public static boolean isGeneral(TypeUse declared) {
    return Candidates.isGeneral(declared.name());
  }

  private Position explore(TypeUse declared) {
    Position position =
        new Position(new TreeMap<>(), new TreeMap<>(), candidates.lambdaOf(declared.name()));
    for (String name : byDeclaredName.computeIfAbsent(declared.name(), candidates::of)) {
      Form form = forms.of(name);
      if (form instanceof Form.Impossible impossible) {
        position.impossible().put(name, impossible.why());
      } else if (name.startsWith("[")) {
        TypeUse array = name.equals(declared.name()) ? declared : TypeUse.of(name);
        position.classes().put(name, elements(array.arguments()));
      } else {
        position
            .classes()
            .put(name, parts(generics.specialize(forms.program().get(name), declared), form));
      }
    }
    return position;
  }

  private List<Part> parts(TypeUse holder, Form form) {
    List<Part> parts = new ArrayList<>();
    for (Slot slot : form.slots()) {
      // An exception's constructor takes its primitives boxed.
      Optional<TypeUse> boxed =
          form instanceof Form.Thrown && slot.isGetter()
              ? Optional.of(
                  TypeUse.of(
                      slot.type().equals(Type.CHAR_TYPE)
                          ? "java/lang/Character"
                          : "java/lang/Integer"))
              : Optional.empty();
      generics
          .slotType(holder, slot)
          .or(() -> boxed)
          .ifPresent(type -> parts.add(new Part(slot.toString(), type)));
    }
    if (form instanceof Form.Thrown) {
      parts.add(new Part("cause", TypeUse.THROWABLE));
    } else if (form instanceof Form.Written written && !holder.name().equals("java/lang/Class")) {
      written.extraParts().forEach(type -> parts.add(new Part("", type)));
      parts.addAll(elements(holder.arguments()));
    }
    return parts;
  }

  private static List<Part> elements(List<TypeUse> types) {
    return types.stream().map(type -> new Part("element", type)).toList();
  }
}
