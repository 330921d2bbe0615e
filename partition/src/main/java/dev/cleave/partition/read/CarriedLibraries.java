package dev.cleave.partition.read;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.partition.config.Platform;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The JNI libraries that jars carry. Such a jar unpacks its library into a temporary folder, which
 * an enclave lacks. So the build puts the library into the image, and rewrites the method that
 * loads it.
 */
public final class CarriedLibraries {
  /** The image's folder for them, which is the enclave's library path. */
  public static final String FOLDER = "native";

  private static final Pattern SHARED_OBJECT =
      Pattern.compile("(?:.*/)?(?:lib)?([\\w.+-]+?)\\.so(\\.\\d+)*");
  private static final Pattern OTHER_SYSTEM =
      Pattern.compile("(?i).*(android|musl|alpine|bsd|solaris|sunos).*");

  /** One library, with the jar whose classes it implements. */
  public record Carried(String name, NativeLibrary library, Container jar) {
    public String fileName() {
      return "lib" + name + ".so";
    }
  }

  private CarriedLibraries() {}

  static List<Carried> find(
      Collection<JavaClass> classes,
      Map<String, List<Inputs.Resource>> resources,
      Predicate<Container> provided,
      Platform platform) {
    List<JavaClass> withNatives =
        classes.stream()
            .filter(type -> type.methods().stream().anyMatch(method -> method.is(ACC_NATIVE)))
            .toList();
    Map<String, Carried> found = new TreeMap<>();
    resources.forEach(
        (path, files) -> {
          Matcher file = SHARED_OBJECT.matcher(path);
          if (withNatives.isEmpty()
              || !path.contains(".so")
              || !file.matches()
              || provided.test(files.getFirst().container())
              || OTHER_SYSTEM.matcher(path).matches()
              || found.containsKey(file.group(1))) {
            return;
          }
          NativeLibrary library = new NativeLibrary(files.getFirst().read());
          if (library.fits(platform)
              && library.needs().stream()
                  .noneMatch(name -> name.equals("libc.so") || name.contains("musl"))) {
            withNatives.stream()
                .filter(
                    type ->
                        library.implementsClass(type.name())
                            || (library.hasString("JNI_OnLoad") && library.hasString(type.name())))
                .findFirst()
                .ifPresent(
                    type ->
                        found.put(
                            file.group(1),
                            new Carried(
                                file.group(1),
                                library,
                                ((Origin.Input) type.origin()).container())));
          }
        });
    return List.copyOf(found.values());
  }

  /** The classes whose loading methods now load from the image. */
  static List<JavaClass> redirect(Collection<JavaClass> classes, List<Carried> carried) {
    Set<String> listed =
        Table.rows(CarriedLibraries.class, "native-loaders.txt").stream()
            .map(List::getFirst)
            .collect(Collectors.toSet());
    List<JavaClass> changed = new ArrayList<>();
    for (JavaClass type : classes) {
      List<String> names =
          carried.stream()
              .filter(one -> type.origin().equals(new Origin.Input(one.jar())))
              .map(Carried::name)
              .toList();
      Set<String> loaders =
          names.isEmpty()
              ? Set.of()
              : type.methods().stream()
                  .filter(
                      method -> listed.contains(type + "#" + method.name()) || loadsFile(method))
                  .map(JavaMethod::signature)
                  .collect(Collectors.toSet());
      if (!loaders.isEmpty()) {
        ClassNode node = type.copy();
        node.methods.stream()
            .filter(method -> loaders.contains(method.name + method.desc))
            .forEach(method -> load(method, names));
        changed.add(type.rewritten(node));
      }
    }
    return changed;
  }

  private static boolean loadsFile(JavaMethod method) {
    return !method.name().startsWith("<")
        && method.descriptor().matches(".*\\)[VZ]")
        && method.sites().stream()
            .flatMap(site -> site.uses().stream())
            .anyMatch(
                use -> use.is("java/lang/System", "load") || use.is("java/lang/Runtime", "load"));
  }

  private static void load(MethodNode method, List<String> names) {
    Bodies.clear(method, 1);
    for (String name : names) {
      method.visitLdcInsn(name);
      method.visitMethodInsn(
          INVOKESTATIC, "java/lang/System", "loadLibrary", "(Ljava/lang/String;)V", false);
    }
    Type result = Type.getReturnType(method.desc);
    if (result.getSort() != Type.VOID) {
      method.visitInsn(result.getSort() == Type.BOOLEAN ? Opcodes.ICONST_1 : ACONST_NULL);
    }
    method.visitInsn(result.getOpcode(Opcodes.IRETURN));
  }
}
