package dev.cleave.partition.hint;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.read.Bodies;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Makes the changes that {@code engine-patches.txt} lists with their reasons. A line that does not
 * fit an engine's version is passed over, which costs only size.
 */
public final class EnginePatches {
  private EnginePatches() {}

  public static void apply(Inputs inputs, Config config, Classification classification) {
    for (List<String> row : Table.rows(EnginePatches.class, "engine-patches.txt")) {
      if (!classification.isTrusted(row.getFirst())) {
        continue;
      }
      Program program = inputs.program(Side.ENCLAVE);
      JavaClass type = program.find(row.get(2));
      if (type != null && !isKept(type, config)) {
        ClassNode node = type.copy();
        for (MethodNode method : node.methods) {
          if (row.get(1).equals("unset") && method.name.equals("<clinit>")) {
            unset(node.name, row.get(3), method);
          } else if (row.get(1).equals("fail") && method.name.equals(row.get(3))) {
            Bodies.leaveOut(method);
          } else if (row.get(1).equals("return") && method.name.equals(row.get(3))) {
            returnAtOnce(method, row.subList(4, row.size()), program);
          }
        }
        inputs.replaceInside(type.rewritten(node));
      }
    }
  }

  private static boolean isKept(JavaClass type, Config config) {
    return config.keep().stream()
        .map(setting -> NamePattern.ofClasses(setting.value().replaceFirst("#.*", "")))
        .anyMatch(pattern -> pattern.matches(type.name()));
  }

  private static void returnAtOnce(MethodNode method, List<String> value, Program program) {
    JavaClass holder = value.isEmpty() ? null : program.find(value.get(0));
    FieldNode field = holder == null ? null : holder.field(value.get(1));
    if (field != null) {
      Bodies.clear(method, 1);
      method.visitFieldInsn(GETSTATIC, value.get(0), field.name, field.desc);
      method.visitInsn(ARETURN);
    } else if (method.desc.endsWith(")V")) {
      Bodies.clear(method, 0);
      method.visitInsn(RETURN);
    }
  }

  /** Replaces the expression that gives the field its value, if that has no branch. */
  private static void unset(String owner, String field, MethodNode initializer) {
    Frame<BasicValue>[] frames;
    try {
      frames = new Analyzer<>(new BasicInterpreter()).analyze(owner, initializer);
    } catch (AnalyzerException invalid) {
      return;
    }
    AbstractInsnNode[] code = initializer.instructions.toArray();
    int start = 0;
    for (int i = 0; i < code.length; i++) {
      if (frames[i] == null || frames[i].getStackSize() == 0) {
        start = i;
      } else if (code[i] instanceof FieldInsnNode put
          && put.getOpcode() == PUTSTATIC
          && put.name.equals(field)
          && frames[i].getStackSize() == 1) {
        List<AbstractInsnNode> expression = List.of(code).subList(start, i);
        if (expression.stream().noneMatch(one -> one.getType() == AbstractInsnNode.FRAME)) {
          expression.stream()
              .filter(one -> one.getOpcode() >= 0)
              .forEach(initializer.instructions::remove);
          initializer.instructions.insertBefore(put, new InsnNode(ACONST_NULL));
        }
      }
    }
  }
}
