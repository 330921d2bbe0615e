package dev.cleave.partition.crossing;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Side;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Everything that can cross in one direction, starting from some places. */
public final class Crossing {
  /** A field, element or getter of an object, and what is expected there. */
  public record Part(String label, Expected expected) {}

  /** The parts of one class in one place. Those after the first {@code fixed} repeat. */
  public record Parts(List<Part> list, int fixed) {
    static final Parts NONE = new Parts(List.of(), 0);
  }

  /**
   * What can stand in one place.
   *
   * @param classes those that cross, with their parts. A live object is here by its proxy's name.
   * @param impossible those that cannot, with why
   */
  public record Position(SortedMap<String, Parts> classes, SortedMap<String, String> impossible) {}

  /**
   * What the analysis knows of the sending side.
   *
   * @param held the receiver's live objects of which the sender has proxies, and may send home
   * @param receiverNames whether the other side's code names a class
   */
  public record Sender(
      Side side,
      Candidates candidates,
      Liveness liveness,
      Function<Slot, Flow> fields,
      Collection<Facet> held,
      Predicate<String> receiverNames) {}

  /** The site of elements is their container's and this, up to so many times. */
  private static final String ELEMENTS = "[]";

  private static final int MOST_NAMED_LEVELS = 3;

  private final Forms forms;
  private final Program program;
  private final Generics generics;
  private final Sender sender;
  private final Map<Expected, Position> positions = new LinkedHashMap<>();
  private final Map<String, SortedSet<String>> byDeclaredName = new HashMap<>();
  private final SortedSet<String> classes = new TreeSet<>();

  public Crossing(Forms forms, Sender sender, Collection<Expected> roots) {
    this.forms = forms;
    this.sender = sender;
    program = forms.program();
    generics = new Generics(program);
    reachable(roots);
    positions.values().forEach(position -> classes.addAll(position.classes().keySet()));
  }

  /** The places, and all places within them. */
  public Set<Expected> reachable(Collection<Expected> roots) {
    Set<Expected> found = new LinkedHashSet<>();
    Deque<Expected> todo = new ArrayDeque<>(roots);
    for (Expected next; (next = todo.poll()) != null; ) {
      if (found.add(next)) {
        positions
            .computeIfAbsent(next, this::explore)
            .classes()
            .values()
            .forEach(parts -> parts.list().forEach(part -> todo.add(part.expected())));
      }
    }
    return found;
  }

  public Set<Expected> places() {
    return Collections.unmodifiableSet(positions.keySet());
  }

  /** The internal names of the classes that cross. */
  public SortedSet<String> classes() {
    return Collections.unmodifiableSortedSet(classes);
  }

  /** The sender's live objects that cross. */
  public List<Facet> facets() {
    return classes.stream()
        .flatMap(
            name ->
                forms.of(name) instanceof Form.Live live && live.facet().owner() == sender.side()
                    ? Stream.of(live.facet())
                    : Stream.<Facet>empty())
        .toList();
  }

  public Position at(Expected place) {
    return requireNonNull(positions.get(place));
  }

  public static boolean isGeneral(TypeUse declared) {
    return Candidates.isGeneral(declared.name());
  }

  private Position explore(Expected place) {
    TypeUse declared = place.type();
    Position position = new Position(new TreeMap<>(), new TreeMap<>());
    JavaClass type = program.find(declared.name());
    boolean canBeLive = type != null && forms.canBeLive(type);
    boolean live =
        canBeLive
            && sender.candidates().hasUnnamedObjects(requireNonNull(type))
            && mayBeUnnamed(place);
    Set<String> names =
        new TreeSet<>(byDeclaredName.computeIfAbsent(declared.name(), sender.candidates()::of));
    place.flow().exact().stream()
        .filter(name -> program.isSubtype(name, declared.name()))
        .forEach(names::add);
    for (String name : names) {
      Form form = forms.of(name);
      if (!flowsHere(name, place.flow())
          || crossesAsSuperclass(name, declared)
          || (!name.startsWith("[") && !generics.fits(TypeUse.of(name), declared))) {
        continue;
      }
      if (name.startsWith("[")) {
        TypeUse array = name.equals(declared.name()) ? declared : TypeUse.of(name);
        position.classes().put(name, new Parts(elements(array.arguments(), place), 0));
      } else if (canBeLive && sender.liveness().isLive(program.get(name), requireNonNull(type))) {
        live = true;
      } else if (form instanceof Form.Impossible impossible) {
        position.impossible().put(name, impossible.why());
      } else {
        position
            .classes()
            .put(name, parts(generics.specialize(program.get(name), declared), form, place));
      }
    }
    for (Facet held : sender.held()) {
      if (program.isSubtype(held.type().name(), declared.name())
          && place.flow().admits(held.type().name(), program)) {
        if (generics.fits(held.type(), declared)) {
          position.classes().put(held.proxyName(), Parts.NONE);
        } else {
          // After an unchecked cast, the proxy itself crosses as a live object.
          live |= canBeLive && requireNonNull(type).isInput();
        }
      }
    }
    Set<String> locked = forms.lock().under(place.heading(sender.side().other()));
    if (live
        || (canBeLive
            && !locked.isEmpty()
            && locked.contains(Facet.of(sender.side(), declared, program).describe()))) {
      position.classes().put(forms.facet(sender.side(), declared).proxyName(), Parts.NONE);
    }
    addLocked(place, locked, position);
    return position;
  }

  /**
   * A lock must outlast a JDK's updates and the use of another of its modules. So it lists no
   * internal exception, and gains no other that the receiver could not catch by name.
   */
  private boolean crossesAsSuperclass(String name, TypeUse declared) {
    JavaClass type = forms.lock().isOn() ? program.find(name) : null;
    return type != null
        && type.isJdk()
        && program.isSubtype(name, Program.THROWABLE)
        && !name.equals(declared.name())
        && program.isSubtype(declared.name(), Program.THROWABLE)
        && !sender.receiverNames().test(name)
        && (!forms.lock().isEmpty()
            || !type.is(Opcodes.ACC_PUBLIC)
            || !program.jdk().exports(name));
  }

  /** A line that no longer names a class of the right kind is left for the comparison to show. */
  private void addLocked(Expected place, Set<String> locked, Position position) {
    TypeUse declared = place.type();
    sender.held().stream()
        .filter(held -> locked.contains(held.describe()))
        .forEach(held -> position.classes().put(held.proxyName(), Parts.NONE));
    for (String line : locked) {
      String name = internalName(line);
      if (name.startsWith("[")) {
        Type element = Type.getType(name).getElementType();
        if ((!TypeUse.isReference(element) || program.find(element.getInternalName()) != null)
            && program.isSubtype(name, declared.name())) {
          TypeUse array = name.equals(declared.name()) ? declared : TypeUse.of(name);
          position.classes().putIfAbsent(name, new Parts(elements(array.arguments(), place), 0));
        }
      } else if (!position.classes().containsKey(name)
          && program.find(name) != null
          && program.isSubtype(name, declared.name())
          && !(forms.of(name) instanceof Form.Impossible)) {
        position
            .classes()
            .put(
                name,
                parts(generics.specialize(program.get(name), declared), forms.of(name), place));
      }
    }
  }

  private static String internalName(String className) {
    return className.endsWith(ELEMENTS)
        ? org.objectweb.asm.commons.Method.getMethod(className.replace(' ', '_') + " any()", true)
            .getReturnType()
            .getDescriptor()
        : className.replace('.', '/');
  }

  /** Only where the flow is open can a lambda or one of the JDK's hidden classes arrive. */
  private boolean mayBeUnnamed(Expected place) {
    return new Flow(Set.of(), place.flow().open()).overlaps(place.type().name(), program);
  }

  /** A family stands for its subtypes, so it is needed wherever one of them flows. */
  private boolean flowsHere(String name, Flow flow) {
    boolean enumeration = !name.startsWith("[") && program.isSubtype(name, "java/lang/Enum");
    boolean family =
        enumeration
            || forms.jdkTypes().isFamily(name)
            || program.isSubtype(name, Program.THROWABLE);
    return family ? flow.overlaps(name, program) : flow.admits(name, program);
  }

  private Parts parts(TypeUse holder, Form form, Expected place) {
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
          .ifPresent(
              type ->
                  parts.add(
                      new Part(
                          slot.toString(),
                          slot.isGetter()
                              ? Expected.of(type)
                              : forms.expect(
                                  slot.owner().replace('/', '.') + "#" + slot.name(),
                                  forms.bounded(type),
                                  () -> sender.fields().apply(slot)))));
    }
    if (form instanceof Form.Thrown) {
      parts.add(new Part("cause", Expected.THROWABLE));
      return new Parts(parts, parts.size() - 1);
    }
    if (form instanceof Form.Written written && !holder.name().equals("java/lang/Class")) {
      written
          .firstParts()
          .forEach(part -> parts.add(new Part("", Expected.of(part.apply(holder)))));
      int fixed = parts.size();
      parts.addAll(elements(holder.arguments(), place));
      parts.addAll(elements(written.laterParts(), Expected.of(holder)));
      return new Parts(parts, fixed);
    }
    return new Parts(parts, parts.size());
  }

  private List<Part> elements(List<TypeUse> types, Expected container) {
    String site = container.site();
    boolean deep = site.endsWith(ELEMENTS.repeat(MOST_NAMED_LEVELS));
    Flow flow = deep ? Flow.ANY : container.flow().elements().orElse(Flow.ANY);
    return types.stream()
        .map(
            type ->
                new Part(
                    "element",
                    forms.expect(deep || site.isEmpty() ? "" : site + ELEMENTS, type, () -> flow)))
        .toList();
  }
}
