package programs.absence;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** Null and the optional types cross wherever a value can. */
public final class Main {
  public static void main(String[] args) {
    Lookup lookup = new Lookup(null);
    System.out.println(lookup.name() + " " + (lookup.parent() == null));
    System.out.println(lookup.describe(null, null, null, null, null));
    System.out.println(lookup.count((Object[]) null) + " " + lookup.count(null, null));
    System.out.println(lookup.echo(null) + " " + lookup.echo(new Form(null, null, null)));
    System.out.println(lookup.echo(Arrays.asList(null, "x", null)));
    System.out.println(Arrays.toString((Lookup[]) lookup.echo(new Lookup[2])));
    Map<String, String> map = new HashMap<>();
    map.put(null, "no key");
    map.put("no value", null);
    System.out.println(lookup.echo(map));
    try {
      System.out.println(lookup.length(null));
    } catch (NullPointerException e) {
      System.out.println("refused: " + e.getMessage());
    }

    System.out.println(lookup.find("key") + " " + lookup.find(null));
    System.out.println(lookup.echo(Optional.of(Optional.empty())));
    System.out.println(
        lookup.echo(List.of(OptionalInt.of(Integer.MIN_VALUE), OptionalInt.empty())));
    System.out.println(lookup.echo(List.of(OptionalLong.of(Long.MAX_VALUE), OptionalLong.empty())));
    System.out.println(lookup.echo(OptionalDouble.of(-0.0)));
    System.out.println(lookup.mean(1, 2) + " " + lookup.mean());
  }
}

record Form(String text, Integer number, Form next) {}

@Trusted
final class Lookup {
  private final String name;

  Lookup(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  Lookup parent() {
    return name == null ? null : new Lookup(null);
  }

  String describe(Long box, int[] array, TimeUnit unit, Form form, Lookup other) {
    return box + " " + Arrays.toString(array) + " " + unit + " " + form + " " + (other == null);
  }

  int count(Object... values) {
    return values == null ? -1 : values.length;
  }

  Object echo(Object value) {
    return value;
  }

  int length(String text) {
    return Objects.requireNonNull(text, "text is null").length();
  }

  Optional<String> find(String key) {
    return Optional.ofNullable(key).map(found -> found + "!");
  }

  OptionalDouble mean(int... values) {
    return Arrays.stream(values).average();
  }
}
