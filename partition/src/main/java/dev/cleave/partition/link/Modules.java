package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.lang.module.ModuleDescriptor;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** Finds the JDK modules that an enclave needs. */
public final class Modules {
  private static final int CONSTANT_CLASS = 7;
  private static final Pattern PLAIN_LOCALE =
      Pattern.compile("ROOT|US|ENGLISH|getDefault|toString|equals|hashCode|toLanguageTag");
  private static final Pattern TAKES_CHARSET_NAME =
      Pattern.compile(
          "java/nio/charset/Charset\\.(forName|isSupported|availableCharsets).*"
              + "|java/(lang/String\\.(getBytes\\(|<init>\\(\\[)|io/(InputStreamReader|OutputStreamWriter)\\.<init>\\().*Ljava/lang/String;\\).*");

  private Modules() {}

  public static SortedSet<String> needed(
      Reach reach, Config config, Set<String> more, Diagnostics diagnostics) {
    Jdk jdk = reach.program().jdk();
    Set<String> roots = new TreeSet<>(Set.of("java.base"));
    reach.mentioned().keySet().stream()
        .map(jdk::moduleOf)
        .filter(Objects::nonNull)
        .forEach(roots::add);
    roots.addAll(providers(reach, config));
    roots.addAll(more);
    if (config.shredding() == Shredding.NONE) {
      roots.addAll(namedAnywhere(reach.program()));
    }
    if (config.recordIn().isPresent()) {
      roots.addAll(List.of("jdk.localedata", "jdk.charsets"));
    }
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

  private static Set<String> namedAnywhere(Program program) {
    Set<String> modules = new HashSet<>();
    for (JavaClass type : program.classes().stream().filter(JavaClass::isInput).toList()) {
      ClassReader reader = new ClassReader(type.bytes());
      char[] buffer = new char[reader.getMaxStringLength()];
      for (int i = 1; i < reader.getItemCount(); i++) {
        int at = reader.getItem(i);
        if (at > 0 && reader.readByte(at - 1) == CONSTANT_CLASS) {
          Optional.ofNullable(program.jdk().moduleOf(reader.readUTF8(at, buffer)))
              .ifPresent(modules::add);
        }
      }
    }
    return modules;
  }

  /** Modules that no code names, and whose absence would silently change a result. */
  private static Set<String> providers(Reach reach, Config config) {
    Set<String> modules = new HashSet<>();
    if (isCalled(reach, "java/util/Locale", "forLanguageTag")
        || config.locale().filter(locale -> !locale.equals(Locale.US)).isPresent()) {
      modules.add("jdk.localedata");
    }
    if (isCalled(reach, "java/nio/file/FileSystems", "newFileSystem")) {
      modules.add("jdk.zipfs");
    }
    Jdk jdk = reach.program().jdk();
    if (asksFor(reach, name -> !isInBase(name, jdk))
        || config.charset().filter(charset -> !isInBase(charset.name(), jdk)).isPresent()) {
      modules.add("jdk.charsets");
    }
    if (reach.sites(JavaClass::isInput).stream()
        .flatMap(site -> site.uses().stream())
        .anyMatch(
            use ->
                use.owner().matches("java/util/Locale(\\$Builder)?")
                    && !PLAIN_LOCALE.matcher(use.name()).matches())) {
      modules.add("jdk.localedata");
    }
    return modules;
  }

  private static boolean isCalled(Reach reach, String owner, String name) {
    return reach.sites(_ -> true).stream()
        .flatMap(site -> site.uses().stream())
        .anyMatch(use -> use.is(owner, name));
  }

  public static boolean asksForAnyCharset(Reach reach) {
    return asksFor(reach, _ -> false);
  }

  /** Whether code asks for a charset whose name is not known, or passes the test. */
  private static boolean asksFor(Reach reach, Predicate<String> test) {
    Operands operands = new Operands();
    for (Site site : reach.sites(_ -> true)) {
      for (Use use : site.uses()) {
        int last = use.isField() ? -1 : Type.getArgumentCount(use.descriptor()) - 1;
        if (use.owner().startsWith("java/")
            && TAKES_CHARSET_NAME.matcher(use.owner() + "." + use.signature()).matches()
            && (last < 0
                || operands
                    .constants(site, last, String.class)
                    .map(names -> names.stream().anyMatch(test))
                    .orElse(true))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isInBase(String charset, Jdk jdk) {
    return jdk.classOf(Charset.forName(charset, UTF_8))
        .filter(name -> "java.base".equals(jdk.moduleOf(name)))
        .isPresent();
  }
}
