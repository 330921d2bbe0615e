package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.lang.module.ModuleDescriptor;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** Finds the JDK modules that an enclave needs. */
public final class Modules {
  private static final Pattern PLAIN_LOCALE =
      Pattern.compile("ROOT|US|ENGLISH|getDefault|toString|equals|hashCode|toLanguageTag");
  private static final Pattern TAKES_CHARSET_NAME =
      Pattern.compile(
          "java/nio/charset/Charset\\.(forName|isSupported|availableCharsets).*"
              + "|java/(lang/String\\.(getBytes|<init>)|io/(InputStreamReader|OutputStreamWriter)\\.<init>)\\(.*Ljava/lang/String;\\).*");

  private Modules() {}

  public static SortedSet<String> needed(Reach reach, Config config, Diagnostics diagnostics) {
    Jdk jdk = reach.program().jdk();
    Set<String> roots = new TreeSet<>(Set.of("java.base"));
    reach.mentioned().keySet().stream()
        .map(jdk::moduleOf)
        .filter(Objects::nonNull)
        .forEach(roots::add);
    roots.addAll(providers(reach, config));
    for (Setting setting : config.modules()) {
      if (!jdk.modules().containsKey(setting.value())) {
        diagnostics.error(
            setting.place(),
            "modules names \"" + setting.value() + "\", which is no module of the JDK",
            Nearest.question(setting.value(), jdk.modules().keySet())
                + "java --list-modules shows them all.");
      }
      roots.add(setting.value());
    }
    diagnostics.stopOnErrors();

    SortedSet<String> all = new TreeSet<>();
    Deque<String> todo = new ArrayDeque<>(roots);
    for (String name; (name = todo.poll()) != null; ) {
      ModuleDescriptor module = jdk.modules().get(name);
      if (module != null && all.add(name)) {
        module.requires().stream()
            .filter(
                required ->
                    !required.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
            .forEach(required -> todo.add(required.name()));
      }
    }
    return all;
  }

  /** Modules that no code names, and whose absence would silently change a result. */
  private static Set<String> providers(Reach reach, Config config) {
    Set<String> modules = new HashSet<>();
    if (reach.instances().containsKey("java/util/Locale")
        || config.locale().filter(locale -> !locale.equals(Locale.US)).isPresent()) {
      modules.add("jdk.localedata");
    }
    if (reach.instances().containsKey("java/nio/charset/Charset")
        || config.charset().filter(charset -> !isInBase(charset.name())).isPresent()) {
      modules.add("jdk.charsets");
    }
    Operands operands = new Operands();
    for (Site site : reach.sites(JavaClass::isInput)) {
      for (Use use : site.uses()) {
        if (use.owner().equals("java/util/Locale") && !PLAIN_LOCALE.matcher(use.name()).matches()) {
          modules.add("jdk.localedata");
        } else if (TAKES_CHARSET_NAME.matcher(use.owner() + "." + use.signature()).matches()) {
          int last = Type.getArgumentCount(use.descriptor()) - 1;
          if (last < 0
              || !operands
                  .constants(site, last, String.class)
                  .map(names -> names.stream().allMatch(Modules::isInBase))
                  .orElse(false)) {
            modules.add("jdk.charsets");
          }
        }
      }
    }
    return modules;
  }

  private static boolean isInBase(String charset) {
    return Charset.forName(charset, UTF_8).getClass().getModule().equals(Object.class.getModule());
  }
}
