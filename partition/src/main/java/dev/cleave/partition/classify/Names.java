package dev.cleave.partition.classify;

import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.read.JavaClass;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Finds the classes that a setting names. */
public final class Names {
  private Names() {}

  /** Reports an error, with the nearest name, if there are none. */
  public static List<JavaClass> match(
      String key, Setting setting, Collection<JavaClass> classes, Diagnostics diagnostics) {
    NamePattern pattern = NamePattern.ofClasses(setting.value());
    List<JavaClass> found = classes.stream().filter(type -> pattern.matches(type.name())).toList();
    if (found.isEmpty()) {
      Stream<String> names =
          pattern.isExact()
              ? classes.stream().map(JavaClass::toString)
              : classes.stream().map(type -> type.packageName().replace('/', '.') + ".**");
      diagnostics.error(
          setting.place(),
          key
              + " names \""
              + setting.value()
              + "\", which matches no class of the application or its libraries",
          Nearest.question(setting.value(), names.distinct().toList())
              + "If it is in another jar, add that with --classpath.");
    }
    return found;
  }
}
