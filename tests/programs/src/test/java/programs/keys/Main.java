package programs.keys;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Host collections use a trusted class's equals, hashCode, compareTo and toString. */
public final class Main {
  public static void main(String[] args) {
    List<Version> seen = Stream.of("1.10", "1.2", "2.0", "1.02", "0.31").map(Version::new).toList();
    Map<Version, Integer> counts = new HashMap<>();
    seen.forEach(version -> counts.merge(version, 1, Integer::sum));
    System.out.println(counts);
    System.out.println(counts.get(new Version("01.2")) + " " + counts.get(new Version("9.9")));

    NavigableSet<Version> sorted = new TreeSet<>(seen);
    System.out.println(sorted + " " + sorted.ceiling(new Version("1.3")));
    System.out.println(seen.lastIndexOf(new Version("1.2")));
    List<Object> mixed = Arrays.asList("2.0", null, new Version("2.0"));
    System.out.println(mixed.indexOf(seen.get(2)));

    // Rebuilding these collections calls into the enclave while a result is being read.
    Map<Version, Integer> bumped = Version.bumpAll(counts);
    System.out.println(bumped + " " + bumped.get(new Version("1.3")));
    System.out.println(Version.from(sorted, new Version("1.0")));
  }
}

@Trusted
final class Version implements Comparable<Version> {
  private final int major;
  private final int minor;

  Version(String text) {
    int dot = text.indexOf('.');
    major = Integer.parseInt(text.substring(0, dot));
    minor = Integer.parseInt(text.substring(dot + 1));
  }

  static Map<Version, Integer> bumpAll(Map<Version, Integer> counts) {
    Map<Version, Integer> result = new HashMap<>();
    counts.forEach(
        (key, count) -> result.put(new Version(key.major + "." + (key.minor + 1)), count));
    return result;
  }

  static Set<Version> from(NavigableSet<Version> versions, Version lowest) {
    return new TreeSet<>(versions.tailSet(lowest));
  }

  @Override
  public int compareTo(Version other) {
    return major != other.major
        ? Integer.compare(major, other.major)
        : Integer.compare(minor, other.minor);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Version version && compareTo(version) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * major + minor;
  }

  @Override
  public String toString() {
    return "v" + major + "." + minor;
  }
}
