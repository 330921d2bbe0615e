package dev.cleave.partition.rewrite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.JdkTypes;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The numbers that the two sides agree on: of types, profiles and calls. */
final class Wire {
  private record Place(Side toward, Expected expected) {}

  final Plan plan;
  final Guards guards;
  private final List<String> types = new ArrayList<>();
  private final Map<String, Integer> typeNumbers = new HashMap<>();
  private final Map<Place, Integer> profiles = new LinkedHashMap<>();
  private final Map<String, Integer> calls = new HashMap<>();

  Wire(Plan plan, Guards guards) {
    this.guards = guards;
    this.plan = plan;
    Set<String> rest = new TreeSet<>(plan.inward().classes());
    rest.addAll(plan.outward().classes());
    if (rest.size() > TypeTable.MAX_TYPES) {
      throw new BuildFailure(
          "",
          rest.size() + " classes can cross, and the limit is " + TypeTable.MAX_TYPES,
          "Give the entries narrower types than Object.");
    }
    // The order of the table decides between families.
    plan.forms().jdkTypes().rows().stream()
        .map(JdkTypes.Row::name)
        .filter(rest::remove)
        .forEach(types::add);
    types.addAll(rest);
    types.forEach(name -> typeNumbers.put(name, typeNumbers.size()));

    profiles.put(new Place(Side.HOST, Expected.THROWABLE), Schema.thrownToward(Side.HOST));
    profiles.put(new Place(Side.ENCLAVE, Expected.THROWABLE), Schema.thrownToward(Side.ENCLAVE));
    for (Side side : Side.values()) {
      plan.toward(side)
          .places()
          .forEach(place -> profiles.putIfAbsent(new Place(side, place), profiles.size()));
    }
    plan.calls().forEach(call -> calls.put(call.proxy() + "." + call.signature(), calls.size()));
  }

  List<String> types() {
    return types;
  }

  int type(String name) {
    return requireNonNull(typeNumbers.get(name));
  }

  int profile(Side toward, Expected expected) {
    return requireNonNull(profiles.get(new Place(toward, expected)));
  }

  int number(EntryPoint call) {
    return requireNonNull(calls.get(call.proxy() + "." + call.signature()));
  }

  Optional<EntryPoint> call(String proxy, String signature) {
    return Optional.ofNullable(calls.get(proxy + "." + signature)).map(plan.calls()::get);
  }

  /** Whether a call is of a constructor that tells its caller of the object before it returns. */
  boolean announces(EntryPoint call) {
    return Announcements.isNeeded(plan, call);
  }

  List<Schema.ProfileLine> profileLines() {
    return profiles.keySet().stream().map(this::line).toList();
  }

  private Schema.ProfileLine line(Place place) {
    Side toward = place.toward();
    List<String> cells = new ArrayList<>();
    if (plan.toward(toward).places().contains(place.expected())) {
      plan.toward(toward)
          .at(place.expected())
          .classes()
          .forEach(
              (name, parts) ->
                  cells.add(
                      type(name)
                          + ","
                          + parts.fixed()
                          + parts.list().stream()
                              .map(part -> "," + profile(toward, part.expected()))
                              .collect(joining())));
    }
    boolean copiedBack = requireNonNull(plan.copiedBack().get(toward)).contains(place.expected());
    return new Schema.ProfileLine(
        Diagnostic.plain(place.expected().type().toString()),
        copiedBack ? profile(toward.other(), Expected.of(place.expected().type())) : -1,
        cells);
  }
}
