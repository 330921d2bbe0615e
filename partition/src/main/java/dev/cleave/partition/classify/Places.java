package dev.cleave.partition.classify;

import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** Finds the parameters, results and fields that a setting names. */
public final class Places {
  private static final Pattern PLACE =
      Pattern.compile("(.+)#([^:\\[]+)(?::(\\d{1,3}|result))?(\\[])?");

  private Places() {}

  /** Each place as class#member:which, where a field has no "which". */
  public static List<String> of(
      String key, Setting setting, Inputs inputs, Diagnostics diagnostics) {
    Matcher place = PLACE.matcher(setting.value());
    List<String> found = new ArrayList<>();
    List<JavaClass> types =
        place.matches()
            ? Names.match(
                key, new Setting(place.group(1), setting.place()), inputs.classes(), diagnostics)
            : List.of();
    for (JavaClass type : types) {
      String member = place.group(2);
      String which = place.group(3);
      if (which == null
          ? type.field(member) != null
          : type.methods().stream()
              .anyMatch(method -> method.name().equals(member) && has(method, which))) {
        found.add(type.name() + "#" + member + (which == null ? "" : ":" + which));
      }
    }
    if (found.isEmpty() && (!types.isEmpty() || !place.matches())) {
      diagnostics.error(
          setting.place(),
          key
              + " names \""
              + setting.value()
              + "\", and there is no such parameter, result or field",
          "Write Class#method:1 for a first parameter, Class#method:result, or Class#field.");
    }
    return found;
  }

  private static boolean has(JavaMethod method, String which) {
    return which.equals("result")
        || (Integer.parseInt(which) >= 1
            && Integer.parseInt(which) <= Type.getArgumentCount(method.descriptor()));
  }
}
