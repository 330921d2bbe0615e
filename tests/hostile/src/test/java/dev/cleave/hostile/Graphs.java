package dev.cleave.hostile;

import dev.cleave.hostile.app.Range;
import dev.cleave.hostile.app.Vertex;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Makes random graphs with sharing and cycles, and describes them up to isomorphism. */
final class Graphs {
  private final Random random;
  private final List<Vertex> vertices = new ArrayList<>();

  private Graphs(Random random) {
    this.random = random;
  }

  static Vertex random(Random random, int size) {
    Graphs graph = new Graphs(random);
    for (int i = 0; i < size; i++) {
      graph.vertices.add(new Vertex());
    }
    graph.vertices.forEach(graph::fill);
    return graph.vertices.getFirst();
  }

  static Vertex chain(int length) {
    Vertex head = null;
    for (int i = 0; i < length; i++) {
      Vertex added = new Vertex();
      added.next = head;
      head = added;
    }
    return head;
  }

  /** Each field is new, or is another vertex's, which is null if that one is not yet filled. */
  private void fill(Vertex vertex) {
    vertex.id = random.nextLong();
    vertex.label = shares() ? any().label : text();
    vertex.bytes = shares() ? any().bytes : text().getBytes(StandardCharsets.UTF_8);
    vertex.numbers = shares() ? any().numbers : random.ints(random.nextInt(3)).toArray();
    vertex.range = shares() ? any().range : new Range(-random.nextInt(9), random.nextInt(9));
    vertex.next = shares() ? null : any();
    vertex.peers = shares() ? any().peers : some().toArray(Vertex[]::new);
    vertex.children = shares() ? any().children : some();
    vertex.named = shares() ? any().named : named();
  }

  private boolean shares() {
    return random.nextInt(3) == 0;
  }

  private Vertex any() {
    return vertices.get(random.nextInt(vertices.size()));
  }

  private List<Vertex> some() {
    List<Vertex> some = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      some.add(random.nextInt(8) == 0 ? null : any());
    }
    return some;
  }

  private Map<String, Vertex> named() {
    Map<String, Vertex> map = random.nextBoolean() ? new LinkedHashMap<>() : new TreeMap<>();
    some().forEach(vertex -> map.put(text(), vertex));
    return map;
  }

  /** Latin-1, or any UTF-16 units, unpaired surrogates among them. */
  private String text() {
    int bound = random.nextBoolean() ? 1 << 8 : 1 << 16;
    StringBuilder text = new StringBuilder();
    random.ints(1 + random.nextInt(4), 0, bound).forEach(unit -> text.append((char) unit));
    return text.toString();
  }

  /** Two graphs have equal descriptions if their values are equal and they share alike. */
  static List<String> describe(Vertex root) {
    IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    List<String> lines = new ArrayList<>();
    List<Object> open = new ArrayList<>(List.of(root));
    while (!open.isEmpty()) {
      Object next = open.removeLast();
      Integer earlier = next == null ? null : numbers.putIfAbsent(next, numbers.size());
      lines.add(earlier != null ? "#" + earlier : describe(next, open));
    }
    return lines;
  }

  private static String describe(Object value, List<Object> open) {
    int before = open.size();
    String text = "";
    switch (value) {
      case null -> {
        return "null";
      }
      case Vertex v -> {
        Collections.addAll(
            open, v.label, v.bytes, v.numbers, v.range, v.next, v.peers, v.children, v.named);
        text = Long.toString(v.id);
      }
      case Object[] array -> Collections.addAll(open, array);
      case List<?> list -> open.addAll(list);
      case Map<?, ?> map -> map.forEach((key, held) -> Collections.addAll(open, key, held));
      case byte[] bytes -> text = Arrays.toString(bytes);
      case int[] ints -> text = Arrays.toString(ints);
      default -> text = value.toString();
    }
    return value.getClass().getName() + " of " + (open.size() - before) + ": " + text;
  }
}
