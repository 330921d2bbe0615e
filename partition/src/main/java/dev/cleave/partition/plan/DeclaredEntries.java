package dev.cleave.partition.plan;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.cleave.Entry;
import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Injection;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The entries that {@code @Entry}, the {@code entry} setting and a framework's annotations declare.
 */
final class DeclaredEntries {
  private DeclaredEntries() {}

  /** Returns members of the proxies' skeletons. Declaring a class leaves out its remote entries. */
  static Map<JavaMethod, Reason> find(
      Inputs inputs,
      List<ProxyShape> proxies,
      RemotePlan remote,
      Config config,
      Diagnostics diagnostics) {
    Map<JavaMethod, Reason> declared = new LinkedHashMap<>();
    Map<String, JavaClass> skeletons = new TreeMap<>();
    proxies.forEach(proxy -> skeletons.put(proxy.skeleton().name(), proxy.skeleton()));
    Injection injection = new Injection(inputs.program(Side.HOST));
    Reason injected = new Reason.Root("its annotations have the framework call it");
    Reason annotated = new Reason.Root("declared with @Entry");
    for (JavaClass type : inputs.classes()) {
      JavaClass skeleton = skeletons.get(type.name());
      if (skeleton != null) {
        skeleton.methods().stream()
            .filter(
                method ->
                    method.hasAnnotation(Entry.class)
                        || (type.hasAnnotation(Entry.class) && isPublicMember(method)))
            .forEach(method -> declared.put(method, annotated));
        skeleton.methods().stream()
            .filter(injection::isCalled)
            .forEach(method -> declared.putIfAbsent(method, injected));
      } else if (isStray(type, proxies)) {
        diagnostics.error(
            type.place(),
            "this class has @Entry and is not trusted",
            "Mark it @Trusted, or remove @Entry.");
      }
    }
    for (Setting setting : config.entry()) {
      List<JavaMethod> named = members(setting, inputs, skeletons, diagnostics);
      if (setting.value().contains("#")
          && !named.isEmpty()
          && named.stream().allMatch(remote::has)) {
        diagnostics.error(
            setting.place(),
            "the host cannot call a remote entry, and entry names \"" + setting.value() + "\"",
            "Remove it from entry, or give the host a method of its own.");
      }
      Reason configured = new Reason.Root("declared in " + Config.FILE_NAME);
      named.forEach(method -> declared.putIfAbsent(method, configured));
    }
    // An engine may start any of the job's main classes, or none.
    Reason attached = new Reason.Root("it belongs to a shield that is attached");
    for (Setting shield : config.shields().values()) {
      members(shield, inputs, skeletons, diagnostics)
          .forEach(method -> declared.putIfAbsent(method, attached));
    }
    declared.keySet().removeIf(remote::has);
    return declared;
  }

  /** A neutral class may declare entries for its trusted subclasses. */
  private static boolean isStray(JavaClass type, List<ProxyShape> proxies) {
    return (type.hasAnnotation(Entry.class)
            || type.methods().stream().anyMatch(method -> method.hasAnnotation(Entry.class)))
        && proxies.stream()
            .flatMap(proxy -> proxy.targets().values().stream())
            .noneMatch(target -> target.owner().name().equals(type.name()));
  }

  /** A constructor counts too if it is as visible as its class, as a default one is. */
  private static boolean isPublicMember(JavaMethod method) {
    boolean openConstructor =
        method.isConstructor() && !method.is(ACC_PRIVATE) && !method.owner().is(ACC_PUBLIC);
    return (method.is(ACC_PUBLIC) || openConstructor) && !method.is(ACC_SYNTHETIC);
  }

  private static List<JavaMethod> members(
      Setting setting, Inputs inputs, Map<String, JavaClass> skeletons, Diagnostics diagnostics) {
    String[] parts = setting.value().split("#", 2);
    List<JavaClass> named =
        Names.match("entry", new Setting(parts[0], setting.place()), inputs.classes(), diagnostics);
    List<JavaMethod> all =
        named.stream()
            .map(type -> skeletons.get(type.name()))
            .filter(Objects::nonNull)
            .flatMap(type -> type.methods().stream())
            .toList();
    List<JavaMethod> found =
        all.stream()
            .filter(
                method -> parts.length == 1 ? isPublicMember(method) : isNamed(method, parts[1]))
            .toList();
    if (found.isEmpty() && !named.isEmpty()) {
      diagnostics.error(
          setting.place(),
          "entry names \"" + setting.value() + "\", which is no member of a trusted class",
          all.isEmpty()
              ? "Make " + parts[0] + " trusted, or remove the entry."
              : Nearest.question(
                      parts[parts.length - 1], all.stream().map(JavaMethod::name).toList())
                  + "Write Class#method, or Class#<init> for a constructor.");
    }
    return found;
  }

  /** A bare name stands for all overloads. With parameter types, as in the report, it picks one. */
  static boolean isNamed(JavaMethod method, String member) {
    return method.name().equals(member)
        || method.toString().replace(" ", "").endsWith("#" + member.replace(" ", ""));
  }
}
