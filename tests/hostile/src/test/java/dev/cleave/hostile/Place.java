package dev.cleave.hostile;

import dev.cleave.boundary.codec.Schema;
import dev.cleave.hostile.app.Ledger;
import dev.cleave.hostile.app.Listener;
import dev.cleave.hostile.app.Range;
import dev.cleave.hostile.app.Rejected;
import dev.cleave.hostile.app.Token;
import dev.cleave.hostile.app.Vertex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A place where values enter the enclave, and what may stand there, stated without the schema. */
enum Place {
  NAMES("java.util.List<java.lang.String>"),
  ANYTHING("java.util.List<java.lang.Object>"),
  TOKEN(Token.class.getName()),
  RANGE(Range.class.getName()),
  RANGES("java.util.Map<java.lang.String, " + Range.class.getName() + ">"),
  GRAPH(Vertex.class.getName()),
  BYTES("byte[]"),
  LEDGER(Ledger.class.getName()),
  LISTENER(Listener.class.getName()),
  REJECTED(Rejected.class.getName());

  final int profile;

  Place(String type) {
    // The schema lists the profiles toward the host first.
    profile =
        Image.SCHEMA.profiles().stream().map(Schema.ProfileLine::name).toList().lastIndexOf(type);
  }

  boolean allows(Object value) {
    return value == null
        || switch (this) {
          case NAMES -> value instanceof List<?> list && all(list, String.class);
          case ANYTHING -> value instanceof List;
          case TOKEN -> value instanceof Token;
          case RANGE -> value instanceof Range range && range.low() <= range.high();
          case RANGES ->
              value instanceof Map<?, ?> map
                  && all(map.keySet(), String.class)
                  && map.values().stream().allMatch(RANGE::allows);
          case GRAPH -> isGraph(value);
          case BYTES -> value instanceof byte[];
          case LEDGER -> value instanceof Ledger;
          case LISTENER -> value instanceof Listener;
          case REJECTED -> value instanceof Rejected;
        };
  }

  private static boolean all(Iterable<?> values, Class<?> type) {
    for (Object value : values) {
      if (value != null && !type.isInstance(value)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isGraph(Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> open = new ArrayList<>(List.of(root));
    while (!open.isEmpty()) {
      Object next = open.removeLast();
      if (next == null || !seen.add(next)) {
        continue;
      }
      if (!(next instanceof Vertex vertex)
          || !RANGE.allows(vertex.range)
          || (vertex.named != null && !all(vertex.named.keySet(), String.class))) {
        return false;
      }
      open.add(vertex.next);
      open.addAll(vertex.peers == null ? List.of() : Arrays.asList(vertex.peers));
      open.addAll(vertex.children == null ? List.of() : vertex.children);
      open.addAll(vertex.named == null ? List.of() : vertex.named.values());
    }
    return true;
  }
}
