package dev.cleave.partition.classify;

import dev.cleave.boundary.Side;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Where classes live.
 *
 * @param homes the one side of each trusted or untrusted class. A class that is not here is
 *     neutral.
 * @param application the jars and folders that hold the user's own code, as opposed to libraries
 * @param singletons the trusted classes whose objects are made again after a restart
 */
public record Classification(SortedMap<String, Side> homes, Set<Container> application, Set<String> singletons) {
  public Optional<Side> home(@Nullable String name) {
    return name == null ? Optional.empty() : Optional.ofNullable(homes.get(name));
  }

  public List<String> livingOn(Side side) {
    return homes.keySet().stream().filter(name -> homes.get(name) == side).toList();
  }

  public boolean isNeutral(@Nullable String name) {
    return home(name).isEmpty();
  }

  public boolean isNeutral(JavaClass type) {
    return isNeutral(type.name());
  }

  /** Whether a side has only a proxy of the class. */
  public boolean isProxyOn(Side side, @Nullable String name) {
    return home(name).equals(Optional.of(side.other()));
  }

  public boolean isTrusted(@Nullable String name) {
    return isProxyOn(Side.HOST, name);
  }

  public boolean isTrusted(JavaClass type) {
    return isTrusted(type.name());
  }

  public boolean isApplication(JavaClass type) {
    return type.origin() instanceof Origin.Input input && application.contains(input.container());
  }

  /** "trusted" or "untrusted", for the classes that live on a side. */
  public static String word(Side home) {
    return home == Side.ENCLAVE ? "trusted" : "untrusted";
  }

  public static String annotation(Side home) {
    return home == Side.ENCLAVE ? "@Trusted" : "@Untrusted";
  }
}
