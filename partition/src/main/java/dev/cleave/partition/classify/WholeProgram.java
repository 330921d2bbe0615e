package dev.cleave.partition.classify;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.MainClass;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.io.InputStream;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Puts an entire program inside, by giving it one trusted class that calls its {@code main}. */
public final class WholeProgram {
  private static final Method RUN = Method.getMethod("void run(String[], java.io.InputStream)");
  private static final Method MAIN = Method.getMethod("void main(String[])");
  private static final Type SYSTEM = Type.getType(System.class);
  private static final Type STREAM = Type.getType(InputStream.class);

  private WholeProgram() {}

  /**
   * Adds that class and the host's new main class to the inputs, and returns the settings that
   * split there.
   */
  public static Config wrap(Inputs inputs, Config config) {
    Program program = inputs.program(Side.ENCLAVE);
    JavaClass main =
        MainClass.find(inputs, program, config, new Diagnostics(_ -> {}))
            .orElseThrow(
                () ->
                    new BuildFailure(
                        "whole",
                        "there is no one main class to run inside",
                        "Name it with --main."));
    Type inside = Type.getObjectType(main.name() + "$$Inside");
    Type start = Type.getObjectType(main.name() + "$$Start");
    JavaMethod entry = MainClass.methods(main, program).getFirst();
    inputs.add(write(main, inside, RUN, code -> callMain(code, main, entry)));
    inputs.add(
        write(
            main,
            start,
            MAIN,
            code -> {
              code.loadArg(0);
              code.getStatic(SYSTEM, "in", STREAM);
              code.invokeStatic(inside, RUN);
            }));
    return config.splitAt(
        new Setting(inside.getClassName(), "whole"), new Setting(start.getClassName(), "whole"));
  }

  private static void callMain(GeneratorAdapter code, JavaClass main, JavaMethod entry) {
    Type type = Type.getObjectType(main.name());
    code.loadArg(1);
    code.invokeStatic(SYSTEM, Method.getMethod("void setIn(java.io.InputStream)"));
    if (!entry.is(ACC_STATIC)) {
      code.newInstance(type);
      code.dup();
      code.invokeConstructor(type, Method.getMethod("void <init>()"));
    }
    if (Type.getArgumentCount(entry.descriptor()) > 0) {
      code.loadArg(0);
    }
    code.visitMethodInsn(
        entry.is(ACC_STATIC) ? INVOKESTATIC : INVOKEVIRTUAL,
        main.name(),
        "main",
        entry.descriptor(),
        main.is(ACC_INTERFACE));
  }

  private static JavaClass write(
      JavaClass beside, Type type, Method method, Consumer<GeneratorAdapter> body) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        V17,
        ACC_PUBLIC | ACC_FINAL | ACC_SUPER,
        type.getInternalName(),
        null,
        Program.OBJECT,
        null);
    GeneratorAdapter code =
        new GeneratorAdapter(ACC_PUBLIC | ACC_STATIC, method, null, null, writer);
    body.accept(code);
    code.returnValue();
    code.endMethod();
    return new JavaClass(beside.origin(), writer.toByteArray());
  }
}
