package dev.cleave.partition.hint;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;

/** The {@code keep} setting: a class or pattern, with {@code #member} for less than all of it. */
final class Keep {
  private static final String WHY = Config.FILE_NAME + " keeps it";

  private Keep() {}

  static List<Hint> read(Inputs inputs, Config config, Diagnostics diagnostics) {
    Program program = inputs.program(Side.ENCLAVE);
    List<Hint> hints = new ArrayList<>();
    for (Setting setting : config.keep()) {
      String[] parts = setting.value().split("#", 2);
      List<JavaClass> types = inJdk(program, parts[0]);
      if (types.isEmpty() && program.jdk().moduleOf(parts[0].replace('.', '/')) != null) {
        diagnostics.error(
            setting.place(),
            "keep names \"" + setting.value() + "\", which is no class of the JDK",
            "Check its spelling.");
      } else if (types.isEmpty()) {
        types =
            Names.match(
                "keep", new Setting(parts[0], setting.place()), inputs.classes(), diagnostics);
      }
      if (parts.length == 1) {
        types.forEach(type -> hints.addAll(Hint.whole(Hint.ALWAYS, type, program, WHY)));
        continue;
      }
      List<String> members =
          types.stream()
              .flatMap(type -> type.methods().stream())
              .map(JavaMethod::name)
              .distinct()
              .toList();
      if (!types.isEmpty() && !members.contains(parts[1])) {
        diagnostics.error(
            setting.place(),
            "keep names \"" + setting.value() + "\", and there is no such method",
            Nearest.question(parts[1], members)
                + "Write Class#method, Class#<init>, or the class alone.");
      }
      types.forEach(
          type ->
              hints.add(
                  new Hint(
                      Hint.ALWAYS,
                      type.name(),
                      Hint.toUse(type),
                      method -> method.name().equals(parts[1]),
                      WHY)));
    }
    return hints;
  }

  /** Only a name that starts with one of the JDK's packages is looked for there. */
  private static List<JavaClass> inJdk(Program program, String text) {
    NamePattern pattern = NamePattern.ofClasses(text);
    String path = text.replaceFirst("\\*.*", "").replace('.', '/');
    for (; path.contains("/"); path = path.substring(0, path.lastIndexOf('/'))) {
      String module = program.jdk().moduleOf(path);
      if (module != null) {
        return program.jdk().classNames(module).stream()
            .filter(pattern::matches)
            .map(program::get)
            .toList();
      }
    }
    return List.of();
  }
}
