package dev.cleave.partition.leak;

import dev.cleave.partition.leak.Findings.Step;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a secret at one instruction.
 *
 * @param what with {@code %s} for the subject, which is put into words only for a path that is
 *     shown
 * @param subject a member, or text
 * @param declarer where there is no instruction, the class that is meant
 * @param vital whether a path shows it even beside another step of the same line
 */
record Note(
    @Nullable Site site, String what, Object subject, @Nullable JavaClass declarer, boolean vital) {
  static final String PASSES = "passes it to ";

  Note(@Nullable Site site, String what, Object subject) {
    this(site, what, subject, null, false);
  }

  Note(@Nullable Site site, String what) {
    this(site, what, "");
  }

  Note asVital() {
    return new Note(site, what, subject, declarer, true);
  }

  boolean isPassing() {
    return what.startsWith(PASSES);
  }

  String words() {
    return what.replace(
        "%s",
        switch (subject) {
          case Use use -> member(use.owner(), use.name());
          case JavaMethod method -> member(method.owner().name(), method.name());
          default -> subject.toString();
        });
  }

  static String simple(String type) {
    return type.substring(type.lastIndexOf('/') + 1);
  }

  static String member(String owner, String name) {
    String type = owner.startsWith("[") ? "an array" : simple(owner);
    if (name.startsWith("lambda$")) {
      return "a lambda";
    }
    return name.equals("<init>") ? "new " + type : type + "." + name;
  }

  Optional<Step> step() {
    if (site != null) {
      return Optional.of(step(site.place(), site.method().owner(), site.line()));
    }
    return Optional.ofNullable(declarer).map(type -> step(type.place(), type, 0));
  }

  private Step step(String place, JavaClass type, int line) {
    String file = type.header().sourceFile;
    String folder = type.packageName().isEmpty() ? "" : type.packageName() + "/";
    return new Step(place, type.toString(), file == null ? "" : folder + file, line, words());
  }
}
