package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.NativeLibrary;
import dev.cleave.partition.read.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;

/** The JDK's native libraries: which are loaded, and what they use through JNI. */
final class JdkNatives implements Feature {
  private final Analysis analysis;
  private final World world;
  private final Map<String, NativeLibrary> libraries = new LinkedHashMap<>();

  JdkNatives(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
  }

  @Override
  public void start() {
    Point root = analysis.root("the JVM loads libjava");
    analysis.agenda.later(() -> load("libjava.so", root));
    for (String loader : List.of("jdk/internal/loader/BootLoader", "java/lang/System")) {
      analysis.afterCall(
          loader,
          "loadLibrary",
          call ->
              call.operand(0).constants().forEach(name -> load("lib" + name + ".so", call.at())));
    }
  }

  private void load(String file, Point at) {
    Path folder = world.inputs().jdk().folder().resolve("lib");
    if (libraries.containsKey(file)
        || !file.matches("\\w+\\.so")
        || !Files.exists(folder.resolve(file))) {
      return;
    }
    NativeLibrary library = NativeLibrary.read(folder.resolve(file));
    libraries.put(file, library);
    world.findings().jdkFiles().add("lib/" + file);
    library.needs().forEach(needed -> load(needed, at));
    Point cause = analysis.beside(at, "from " + file);
    for (String name : library.classNames()) {
      TypeNode type = analysis.types.named(name);
      analysis.classes.need(type, Need.MEMBERS, cause);
      // One library serves many classes, so only what it throws is taken for granted.
      if (type.declaration != null
          && (type.has(Need.INITIALIZED) || analysis.program.isSubtype(name, Program.THROWABLE))) {
        Jni.useMembers(analysis, library, type.declaration, cause);
      }
    }
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    // Registering a class's native methods fails if one is missing.
    if (level == Need.MEMBERS
        && declaration.isJdk()
        && !type.name.startsWith("java/lang/invoke/VarHandle")) {
      declaration.methods().stream()
          .filter(method -> method.is(ACC_NATIVE))
          .forEach(method -> analysis.link(method, at));
    }
    for (NativeLibrary library :
        level == Need.INITIALIZED && declaration.isJdk()
            ? List.copyOf(libraries.values())
            : List.<NativeLibrary>of()) {
      if (library.classNames().contains(type.name)) {
        Jni.useMembers(analysis, library, declaration, analysis.beside(at, "from native code"));
      }
    }
  }

  @Override
  public void onReached(JavaMethod method) {
    if (!method.is(ACC_NATIVE) || !method.owner().isJdk()) {
      return;
    }
    Point at = analysis.onBehalfOf(method, "from native code");
    for (NativeLibrary library : List.copyOf(libraries.values())) {
      if (library.implementsClass(method.owner().name())) {
        Jni.useMembers(analysis, library, method.owner(), at);
      }
    }
    Type result = Type.getReturnType(method.descriptor());
    Type element = result.getSort() == Type.ARRAY ? result.getElementType() : result;
    JavaClass made =
        element.getSort() == Type.OBJECT
            ? analysis.types.named(element.getInternalName()).declaration
            : null;
    if (made != null && made.isConcrete()) {
      analysis.classes.need(analysis.types.named(made.name()), Need.INSTANCES, at);
      analysis.pools.escape(Value.of(analysis.types.named(made.name()).exact));
      analysis.fields.open(
          made, name -> (requireNonNull(made.field(name)).access & ACC_STATIC) == 0);
    }
  }
}
