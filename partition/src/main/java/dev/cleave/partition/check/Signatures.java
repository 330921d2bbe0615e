package dev.cleave.partition.check;

import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.Slot;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import java.util.HashSet;
import java.util.List;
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

  private record Visit(TypeUse type, boolean certain) {}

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
    for (EntryPoint entry : plan.entries()) {
      String place = entry.target().place();
      for (int i = 0;
          i < entry.parameters().size() && !entry.target().signature().equals(EntryPoint.EQUALS);
          i++) {
        String path = "parameter " + (i + 1) + " of " + entry.name();
        entry
            .parameters()
            .get(i)
            .ifPresent(
                type ->
                    new Signatures(plan, diagnostics, plan.inward(), place)
                        .visit(type, path, true));
      }
      entry
          .result()
          .ifPresent(
              type ->
                  new Signatures(plan, diagnostics, plan.outward(), place)
                      .visit(type, "the result of " + entry.name(), true));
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

  private void visit(TypeUse declared, String path, boolean certain) {
    if (!seen.add(new Visit(declared, certain))) {
      return;
    }
    Crossing.Position position = crossing.at(declared);
    JavaClass type = plan.forms().program().find(declared.name());
    boolean nothing = position.classes().isEmpty();
    if (nothing && plan.forms().isHopeless(Type.getObjectType(declared.name()))) {
      report(
          certain,
          path
              + " is a "
              + declared
              + ", which cannot cross: "
              + (type == null ? "it is in none of the jars" : "it is not data"));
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
      position
          .lambda()
          .ifPresent(
              made ->
                  report(
                      certain && nothing,
                      path + " may be a lambda (" + made.describe() + "), which cannot cross"));
    }
    position
        .classes()
        .forEach(
            (name, parts) -> {
              boolean exact = name.equals(declared.name());
              boolean sealed = type != null && type.header().permittedSubclasses != null;
              for (Crossing.Part part : parts) {
                // A comparator or a cause is no part of what was declared.
                if ((exact || (type != null && !type.isJdk()))
                    && !part.label().isEmpty()
                    && !part.label().equals("cause")) {
                  visit(part.type(), part.label() + " in " + path, certain && (exact || sealed));
                }
              }
            });
    if (type != null && type.isJdk() && !position.classes().containsKey(declared.name())) {
      position.classes().values().stream()
          .flatMap(List::stream)
          .filter(part -> declared.arguments().contains(part.type()))
          .forEach(part -> visit(part.type(), "element in " + path, certain));
    }
  }

  private void report(boolean error, String cause) {
    if (error) {
      diagnostics.error(place, cause, FIX);
    } else {
      diagnostics.warn(place, cause, FIX);
    }
  }
}
