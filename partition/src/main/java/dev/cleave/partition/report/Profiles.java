package dev.cleave.partition.report;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.objectweb.asm.Type;

/** Spells out, for the report, which classes a call lets into the enclave and where. */
final class Profiles {
  private record Place(String path, Expected expected) {}

  private Profiles() {}

  /** By path. A place that is reached again by a longer path is listed once. */
  static Map<String, List<String>> of(Plan plan, EntryPoint call) {
    Deque<Place> todo = new ArrayDeque<>();
    for (int i = 0; i < call.parameters().size() && call.owner() == Side.ENCLAVE; i++) {
      String path = "parameter " + (i + 1);
      call.parameters()
          .get(i)
          .expected()
          .ifPresent(expected -> todo.add(new Place(path, expected)));
    }
    if (call.owner() == Side.HOST) {
      call.result().ifPresent(expected -> todo.add(new Place("result", expected)));
    }
    Map<String, SortedSet<String>> profiles = new LinkedHashMap<>();
    Set<Expected> opened = new HashSet<>();
    for (Place place; (place = todo.poll()) != null; ) {
      String path = place.path();
      boolean first = opened.add(place.expected());
      for (Map.Entry<String, Crossing.Parts> cell :
          plan.inward().at(place.expected()).classes().entrySet()) {
        Form form = plan.forms().of(cell.getKey());
        profiles.computeIfAbsent(path, _ -> new TreeSet<>()).add(describe(cell.getKey(), form));
        if (first
            && !(form instanceof Form.Thrown
                && plan.forms().program().get(cell.getKey()).isJdk())) {
          cell.getValue().list().stream()
              .filter(part -> !part.label().isEmpty())
              .forEach(
                  part ->
                      todo.add(
                          new Place(
                              path + " > " + part.label().replaceFirst(".*\\.", ""),
                              part.expected())));
        }
      }
    }
    Map<String, List<String>> listed = new LinkedHashMap<>();
    profiles.forEach((path, classes) -> listed.put(path, List.copyOf(classes)));
    return listed;
  }

  private static String describe(String name, Form form) {
    return form instanceof Form.Live live
        ? "reference to "
            + live.facet().type()
            + (live.facet().owner() == Side.HOST ? " on the host" : " in the enclave")
        : Type.getObjectType(name).getClassName();
  }
}
