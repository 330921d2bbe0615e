package dev.cleave.partition.hint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/**
 * Reads the keep rules that a library ships for ProGuard or R8. Members are told apart by name and
 * annotation, so a rule may keep more overloads than it says. Other options are passed over.
 */
final class ProGuardRules {
  private static final Pattern FILE =
      Pattern.compile("META-INF/(proguard|com\\.android\\.tools/[^/]+)/[^/]+");
  private static final Pattern RULE =
      Pattern.compile(
          "(?<if>-if\\s[^-]*)?-keep(?<kind>classmembers|classeswithmembers)?(?<options>(\\s*,\\s*\\w+)*)\\s+"
              + "(@(?!interface)(?<annotation>\\S+)\\s+)?(!?[a-z]+\\s+)*?(?<sort>!?@?(class|interface|enum))\\s+(?<names>[^\\s{,]+(\\s*,\\s*[^\\s{,]+)*)"
              + "(\\s+(extends|implements)\\s+(@\\S+\\s+)?(?<parent>[^\\s{]+))?\\s*(\\{(?<members>[^}]*)})?");
  private static final Pattern MEMBER =
      Pattern.compile(
          "(@(?<annotation>\\S+)\\s+)?(.*\\s)?(?<name>[^\\s(]+)\\s*(?<parameters>\\(.*\\))?.*");

  private ProGuardRules() {}

  static boolean isAt(String name) {
    return FILE.matcher(name).matches();
  }

  static List<Hint> read(Inputs inputs, Program program, Inputs.Resource file) {
    // An engine has 100,000 classes, and none of its jars has rules for another's.
    Origin own = new Origin.Input(file.container());
    boolean provided = inputs.isProvided(file.container());
    List<JavaClass> subjects =
        program.classes().stream()
            .filter(JavaClass::isInput)
            .filter(type -> !provided || !inputs.isProvided(type) || type.origin().equals(own))
            .toList();
    String why = "the ProGuard rules of " + file.container().fileName() + " keep it";
    List<Hint> hints = new ArrayList<>();
    for (Matcher rule = RULE.matcher(new String(file.read(), UTF_8).replaceAll("#.*", ""));
        rule.find(); ) {
      if (rule.group("options").contains("allowshrinking")) {
        continue;
      }
      List<Matcher> members =
          Stream.ofNullable(rule.group("members"))
              .flatMap(text -> Stream.of(text.split(";", -1)))
              .map(
                  text ->
                      MEMBER.matcher(
                          text.strip().replaceAll("\\s+", " ").replaceAll("\\([^)]+\\)", "(...)")))
              .filter(Matcher::matches)
              .toList();
      Predicate<JavaMethod> methods =
          members.stream().map(ProGuardRules::methods).reduce(_ -> false, Predicate::or);
      Predicate<JavaClass> classes = classes(rule, program);
      List<Predicate<JavaClass>> required = members.stream().map(ProGuardRules::has).toList();
      boolean withMembers = "classeswithmembers".equals(rule.group("kind"));
      // Rules such as "every class with a native method" are about the whole application, host side
      // too.
      boolean ifUsed = rule.group("kind") != null || rule.group("if") != null;
      for (JavaClass type : subjects) {
        if (classes.test(type)
            && (!withMembers || required.stream().allMatch(member -> member.test(type)))) {
          hints.add(
              new Hint(
                  ifUsed ? new Hint.ClassUsed(type.name()) : new Hint.JarUsed(file.container()),
                  type.name(),
                  ifUsed ? Need.MEMBERS : Need.INITIALIZED,
                  ifUsed ? methods : methods.or(method -> method.signature().equals("<init>()V")),
                  why));
        }
      }
    }
    return hints;
  }

  private static Predicate<JavaClass> classes(Matcher rule, Program program) {
    Predicate<String> names = names(rule.group("names"));
    Optional<Predicate<String>> parent =
        Optional.ofNullable(rule.group("parent")).map(ProGuardRules::names);
    Predicate<@Nullable List<AnnotationNode>> annotated = annotated(rule.group("annotation"));
    String sort = rule.group("sort");
    int flag =
        sort.endsWith("enum")
            ? ACC_ENUM
            : sort.endsWith("@interface")
                ? ACC_ANNOTATION
                : sort.endsWith("interface") ? ACC_INTERFACE : 0;
    // Most rules name a class or a package, and a class path may have 100,000 others.
    String start =
        rule.group("names").contains(",")
            ? ""
            : rule.group("names").replaceFirst("[!*?<].*", "").replace('.', '/');
    return type ->
        type.name().startsWith(start)
            && (flag == 0 || type.is(flag) != sort.startsWith("!"))
            && (annotated.test(type.header().visibleAnnotations)
                || annotated.test(type.header().invisibleAnnotations))
            && names.test(type.toString())
            && parent
                .map(
                    above ->
                        program.supertypes(type.name()).stream()
                            .skip(1)
                            .anyMatch(name -> above.test(name.replace('/', '.'))))
                .orElse(true);
  }

  private static Predicate<JavaMethod> methods(Matcher member) {
    String name = member.group("name");
    Predicate<String> names =
        name.equals("<methods>") || name.equals("*")
            ? _ -> true
            : member.group("parameters") != null ? names(name) : _ -> false;
    Predicate<@Nullable List<AnnotationNode>> annotated = annotated(member.group("annotation"));
    boolean noParameters = "()".equals(member.group("parameters"));
    boolean onlyNative = member.group().contains("native ");
    return method ->
        names.test(method.name())
            && (!noParameters || method.descriptor().startsWith("()"))
            && (!onlyNative || method.is(ACC_NATIVE))
            && (annotated.test(method.header().visibleAnnotations)
                || annotated.test(method.header().invisibleAnnotations));
  }

  private static Predicate<JavaClass> has(Matcher member) {
    Predicate<JavaMethod> methods = methods(member);
    Predicate<String> names =
        member.group("name").equals("<fields>") ? _ -> true : names(member.group("name"));
    Predicate<@Nullable List<AnnotationNode>> annotated = annotated(member.group("annotation"));
    return type ->
        type.methods().stream().anyMatch(methods)
            || (member.group("parameters") == null
                && type.header().fields.stream()
                    .anyMatch(
                        field ->
                            names.test(field.name)
                                && (annotated.test(field.visibleAnnotations)
                                    || annotated.test(field.invisibleAnnotations))));
  }

  private static Predicate<@Nullable List<AnnotationNode>> annotated(@Nullable String wanted) {
    Predicate<String> names = names(Objects.requireNonNullElse(wanted, "*"));
    return present ->
        wanted == null
            || (present != null
                && present.stream()
                    .anyMatch(found -> names.test(Type.getType(found.desc).getClassName())));
  }

  /** The first name in a list that matches decides, and one after {@code !} excludes. */
  private static Predicate<String> names(String list) {
    Predicate<String> rest = _ -> false;
    for (String item : List.of(list.split("\\s*,\\s*", -1)).reversed()) {
      String name = item.replaceFirst("^!", "").replaceAll("<\\d+>", "**");
      String regex =
          name.equals("*")
              ? ".*"
              : Pattern.compile("\\*+|.")
                  .matcher(name)
                  .results()
                  .map(
                      piece ->
                          switch (piece.group()) {
                            case "*" -> "[^.]*";
                            case "?" -> "[^.]";
                            case String other ->
                                other.startsWith("**") ? ".*" : Pattern.quote(other);
                          })
                  .collect(joining());
      Predicate<String> matches =
          regex.equals(".*") ? _ -> true : Pattern.compile(regex).asMatchPredicate();
      rest = item.startsWith("!") ? matches.negate().and(rest) : matches.or(rest);
    }
    return rest;
  }
}
