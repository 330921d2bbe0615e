package dev.cleave.partition.check;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Injection;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.Slot;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.read.JavaClass;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Everything that an entry declares must be able to cross. It is an error where the declared type
 * itself cannot, and a warning where only some of the application's subtypes cannot.
 */
final class Signatures {
  private static final String FIX =
      "Pass its data instead (a record, string, array or collection), or keep it inside a trusted"
          + " class and pass that.";

  private static final Map<String, String> FIXES =
      Map.of(
          "java/util/concurrent/CompletableFuture",
          "Declare a Future or a CompletionStage, which cross by reference, and wait with get"
              + " or thenAccept.",
          "java/util/stream/Collector",
          "Pass or return the stream, and collect it on the collector's side.");

  private record Visit(Expected place, boolean certain) {}

  private final Plan plan;
  private final Diagnostics diagnostics;
  private final Crossing crossing;
  private final String place;
  private final Set<Visit> seen = new HashSet<>();

  private Signatures(Plan plan, Diagnostics diagnostics, Crossing crossing, String place) {
    this.plan = plan;
    this.diagnostics = diagnostics;
    this.crossing = crossing;
    this.place = place;
  }

  static void check(Plan plan, Diagnostics diagnostics) {
    for (EntryPoint entry : plan.calls()) {
      for (int i = 0;
          i < entry.parameters().size() && !entry.signature().equals(EntryPoint.EQUALS);
          i++) {
        String path = "parameter " + (i + 1) + " of " + entry.name();
        String key = entry.holder() + "#" + entry.target().name() + ":" + (i + 1);
        entry
            .parameters()
            .get(i)
            .expected()
            .ifPresent(
                place -> checkPlace(plan, diagnostics, entry, entry.owner(), place, path, key));
      }
      String key = entry.holder() + "#" + entry.target().name() + ":result";
      entry
          .result()
          .ifPresent(
              place ->
                  checkPlace(
                      plan,
                      diagnostics,
                      entry,
                      entry.owner().other(),
                      place,
                      "the result of " + entry.name(),
                      key));
    }
    for (String name :
        Stream.concat(plan.inward().classes().stream(), plan.outward().classes().stream())
            .toList()) {
      Form form = plan.forms().of(name);
      if ((form instanceof Form.Thrown thrown ? thrown.own() : form)
          instanceof Form.Filled filled) {
        for (Slot slot : filled.skipped()) {
          JavaClass owner = plan.forms().program().get(slot.owner());
          if (plan.classification().isApplication(owner)) {
            diagnostics.warn(
                owner.place(),
                "the field "
                    + slot
                    + " is a "
                    + slot.type().getClassName()
                    + ", which cannot cross, so it is null in a copy",
                FIX);
          }
        }
      }
    }
  }

  private static void checkPlace(
      Plan plan,
      Diagnostics diagnostics,
      EntryPoint entry,
      Side toward,
      Expected place,
      String path,
      String key) {
    // A live object may have methods that are never called with anything.
    new Signatures(plan, diagnostics, plan.toward(toward), entry.place())
        .visit(place, path, entry.facet().isEmpty() || entry.reason() instanceof Reason.At);
    JavaClass type = plan.forms().program().find(place.type().name());
    boolean choice =
        place.type().equals(TypeUse.OBJECT)
            || (entry.declared()
                && type != null
                && type.isInput()
                && !type.isConcrete()
                // Any feed will do for a shield, which believes nothing that comes from it.
                && !type.name().startsWith("dev/cleave/shield/")
                && !isGivenABean(plan, entry, plan.toward(toward).at(place)));
    boolean elements =
        place.type().arguments().contains(TypeUse.OBJECT)
            && (type == null
                || type.name().matches("java/util/\\w*(Collection|List|Set|Map|Queue|Deque)"));
    Flow flow = elements ? place.flow().elements().orElse(Flow.ANY) : place.flow();
    if (toward == Side.ENCLAVE
        && (choice || elements)
        && flow.equals(Flow.ANY)
        && entry.target().owner().isInput()) {
      diagnostics.warn(
          entry.place(),
          "the build cannot follow what flows into "
              + (elements ? "the elements of " : "")
              + path
              + ", so the enclave accepts any "
              + (elements ? TypeUse.OBJECT : place.type())
              + " that can cross",
          "Declare a narrower type, or list the classes in cleave.toml: [profiles] \""
              + key
              + (elements ? "[]" : "")
              + "\" = [...].");
    }
  }

  /** A container's bean arrives as a proxy, which leaves the host no class to choose. */
  private static boolean isGivenABean(Plan plan, EntryPoint entry, Crossing.Position position) {
    return new Injection(plan.forms().program()).isCalled(entry.target())
        && position.classes().keySet().stream()
            .map(plan.forms()::of)
            .allMatch(form -> form instanceof Form.Live || form instanceof Form.Reference);
  }

  private void visit(Expected expected, String path, boolean certain) {
    if (!seen.add(new Visit(expected, certain))) {
      return;
    }
    TypeUse declared = expected.type();
    Crossing.Position position = crossing.at(expected);
    JavaClass type = plan.forms().program().find(declared.name());
    boolean nothing = position.classes().isEmpty();
    if (nothing && plan.forms().isHopeless(Type.getObjectType(declared.name()))) {
      report(
          certain,
          path
              + " is a "
              + declared
              + ", which cannot cross: "
              + (type == null ? "it is in none of the jars" : "it is not data"),
          FIXES.getOrDefault(declared.name(), FIX));
      return;
    }
    if (!Crossing.isGeneral(declared)) {
      position
          .impossible()
          .forEach(
              (name, why) -> {
                if (!plan.forms().program().get(name).isJdk()) {
                  report(
                      certain && (nothing || name.equals(declared.name())),
                      path
                          + " may be a "
                          + name.replace('/', '.')
                          + ", which cannot cross: "
                          + why);
                }
              });
    }
    position
        .classes()
        .forEach(
            (name, parts) -> {
              boolean exact = name.equals(declared.name());
              boolean sealed = type != null && type.header().permittedSubclasses != null;
              for (Crossing.Part part : parts.list()) {
                // A comparator or a cause is no part of what was declared.
                if ((exact || (type != null && !type.isJdk()))
                    && !part.label().isEmpty()
                    && !part.label().equals("cause")) {
                  visit(
                      part.expected(), part.label() + " in " + path, certain && (exact || sealed));
                }
              }
            });
    if (type != null && type.isJdk()) {
      // Elements are checked by their declared type, also where nothing but null is passed.
      for (TypeUse element :
          declared.name().equals("java/lang/Class") || plan.forms().canBeLive(type)
              ? List.<TypeUse>of()
              : declared.arguments()) {
        if (crossing.places().contains(Expected.of(element))) {
          visit(Expected.of(element), "element in " + path, certain);
        } else if (plan.forms().isHopeless(Type.getObjectType(element.name()))) {
          report(
              certain,
              "element in " + path + " is a " + element + ", which cannot cross: it is not data");
        }
      }
    }
  }

  private void report(boolean error, String cause) {
    report(error, cause, FIX);
  }

  private void report(boolean error, String cause, String fix) {
    if (error) {
      diagnostics.error(place, cause, fix);
    } else {
      diagnostics.warn(place, cause, fix);
    }
  }
}
