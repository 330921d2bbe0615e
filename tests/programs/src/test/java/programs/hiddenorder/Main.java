package programs.hiddenorder;

import dev.cleave.Trusted;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** A map keeps an order that no method reveals: by access, or by a comparator behind a wrapper. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Map<String, Integer> headers = Maps.headers();
    System.out.println(headers + " " + headers.get("ACCEPT") + " " + headers.containsKey("host"));

    Map<String, Integer> recent = Maps.recent();
    System.out.println(recent + " " + recent.get("a"));
    System.out.println(recent);
  }
}

@Trusted
final class Maps {
  private Maps() {}

  static Map<String, Integer> headers() {
    Map<String, Integer> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    map.putAll(Map.of("accept", 1, "Host", 2));
    return Collections.unmodifiableMap(map);
  }

  static Map<String, Integer> recent() {
    Map<String, Integer> map = new LinkedHashMap<>(16, 0.75f, true);
    map.put("a", 1);
    map.put("b", 2);
    return map;
  }
}
