package dev.cleave.partition.shred;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETSTATIC;

import dev.cleave.enclave.hook.Probes;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** An unshredded image in which each method marks its place in {@link Probes} when it starts. */
public final class Instrumented {
  /** In the recording's folder: the line of a trace for each place. */
  public static final String NAMES = "probes";

  /**
   * Beside it: the line for each class and resource that exists. A name that matched nothing may be
   * a secret.
   */
  public static final String CONTENTS = "contents";

  private Instrumented() {}

  /** The JDK's methods are numbered first, so that its image can be cached. */
  public static Shredded of(Shredded whole, Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    List<Kept> classes = new ArrayList<>();
    for (Kept type :
        whole.classes().stream()
            .sorted(Comparator.comparing(type -> !type.original().isJdk()))
            .toList()) {
      boolean plain =
          type.original().origin() instanceof Origin.Cleave || type.name().equals(Program.OBJECT);
      if (type.name().matches("java/lang/invoke/\\w+\\$Holder")) {
        classes.add(withoutMethods(type));
      } else if (!type.name().matches("java/lang/invoke/BoundMethodHandle\\$Species_(?!LL?$).*")) {
        classes.add(plain ? type : instrument(type, names));
      }
    }
    if (names.size() > Probes.MOST) {
      throw new BuildFailure(
          "",
          "the program has " + names.size() + " methods, and a trace can follow " + Probes.MOST,
          "Leave the libraries that only the host uses off the class path.");
    }
    Files.write(folder.resolve(NAMES), names);
    Stream<String> resources =
        Stream.concat(
            whole.resources().keySet().stream(),
            whole.jdk().orElseThrow().resources().values().stream().flatMap(Set::stream));
    Files.write(
        folder.resolve(CONTENTS),
        Stream.concat(
                classes.stream()
                    .map(Kept::original)
                    .filter(type -> !(type.origin() instanceof Origin.Cleave))
                    .map(type -> Trace.LOAD + type),
                resources.map(name -> Trace.RESOURCE + name))
            .toList());
    return new Shredded(
        classes,
        whole.resources(),
        whole.libraries(),
        whole.preserved(),
        whole.modules(),
        whole.jdk(),
        whole.chains(),
        whole.embedded());
  }

  /**
   * A shredded image has none of the JDK's ready-made method handles and generates those that it
   * needs, so a trace must see that happen too.
   */
  private static Kept withoutMethods(Kept type) {
    ClassNode node = type.original().copy();
    node.methods.clear();
    return new Kept(type.original(), JavaClass.bytesOf(node), List.of());
  }

  private static Kept instrument(Kept type, List<String> names) {
    ClassReader reader = new ClassReader(type.bytes());
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] thrown) {
            return new MethodVisitor(
                ASM9, super.visitMethod(access, name, descriptor, signature, thrown)) {
              @Override
              public void visitCode() {
                super.visitCode();
                super.visitFieldInsn(GETSTATIC, Type.getInternalName(Probes.class), "HITS", "[B");
                super.visitLdcInsn(names.size());
                super.visitInsn(Opcodes.ICONST_1);
                super.visitInsn(Opcodes.BASTORE);
                names.add(Trace.lineOf(requireNonNull(type.original().method(name + descriptor))));
              }

              @Override
              public void visitMaxs(int stack, int locals) {
                super.visitMaxs(Math.max(3, stack), locals);
              }
            };
          }
        },
        0);
    try {
      return new Kept(type.original(), writer.toByteArray(), type.real());
    } catch (org.objectweb.asm.MethodTooLargeException
        | org.objectweb.asm.ClassTooLargeException e) {
      // The JVM's log still shows that it was loaded.
      return type;
    }
  }
}
