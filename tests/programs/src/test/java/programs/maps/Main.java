package programs.maps;

import dev.cleave.Trusted;
import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Sets and maps keep their iteration order, their comparator and what they allow. */
@SuppressWarnings("JdkObsolete") // Hashtable must cross too.
public final class Main {
  private static final List<String> WORDS = List.of("pear", "Fig", "apple", "Aa", "BB", "quince");

  public static void main(String[] args) {
    show(fill(new HashMap<>()));
    show(fill(new HashMap<>(1024)));
    show(new HashMap<>(fill(new TreeMap<>())));
    show(fill(new LinkedHashMap<>()));
    show(fill(new Hashtable<>()));
    show(fill(new ConcurrentHashMap<>()));
    show(fill(new TreeMap<>(Comparator.reverseOrder())));
    show(new HashSet<>(WORDS));
    Set<String> roomy = new HashSet<>(4096);
    roomy.addAll(WORDS);
    show(roomy);
    show(new LinkedHashSet<>(WORDS));
    show(new TreeSet<>(WORDS));
    show(fill(new HashMap<>()).keySet());
    show(fill(new TreeMap<>()).entrySet());
    show(Map.entry("key", 1));
    show(new AbstractMap.SimpleEntry<>("key", null));

    Map<String, Integer> folded = Porter.echo(fill(new TreeMap<>(String.CASE_INSENSITIVE_ORDER)));
    System.out.println(folded + " " + folded.get("FIG"));

    for (Map<String, Integer> map :
        List.of(Map.of("a", 1), Collections.unmodifiableMap(folded), folded)) {
      try {
        System.out.println("replaced " + Porter.echo(map).put("PEAR", 0));
      } catch (UnsupportedOperationException e) {
        System.out.println("refused by " + map);
      }
    }
    System.out.println(new TreeSet<>(Porter.echo(Set.copyOf(WORDS))));

    Properties defaults = new Properties();
    defaults.setProperty("colour", "blue");
    Properties settings = new Properties(defaults);
    settings.setProperty("size", "9");
    show(settings);
    System.out.println(Porter.echo(settings).getProperty("colour"));
  }

  private static Map<String, Integer> fill(Map<String, Integer> map) {
    WORDS.forEach(word -> map.put(word, word.length()));
    return map;
  }

  private static void show(Object value) {
    Object back = Porter.echo(value);
    Class<?> type = back.getClass();
    boolean named = Modifier.isPublic(type.getModifiers());
    System.out.println((named ? type.getSimpleName() : "unnamed") + " " + back);
    System.out.println("  inside " + Porter.render(value));
  }
}

@Trusted
final class Porter {
  private Porter() {}

  static <T> T echo(T value) {
    return value;
  }

  static String render(Object value) {
    return value.toString();
  }
}
