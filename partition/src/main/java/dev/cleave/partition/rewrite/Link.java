package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.inside.Inside;
import dev.cleave.host.Connection;
import dev.cleave.partition.read.JavaClass;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** Generates the class through which one side's proxies begin their calls. */
final class Link {
  static final Type TYPE = Type.getObjectType(Generated.PACKAGE + "Link");
  static final Method BEGIN = new Method("begin", Code.CALL, new Type[] {Type.INT_TYPE});

  /** Inside: begins a call to the host that a proxy's connection names. */
  static final Method BEGIN_ON =
      new Method("beginOn", Code.CALL, new Type[] {Generated.OBJECT, Type.INT_TYPE});

  static final Method BORN = Method.getMethod("void born(Object)");

  static final Method HEALTH = Method.getMethod("java.util.Map health()");
  private static final Type CONNECTION = Type.getType(Connection.class);
  private static final Type INSIDE = Type.getType(Inside.class);
  private static final Type ERROR = Type.getType(Error.class);
  private static final Method PROBE = Method.getMethod("void probe()");

  /** 32 KiB of local variables. */
  private static final int PROBE_SLOTS = 4096;

  private Link() {}

  static JavaClass write(Side side, String imagePath) {
    Generated link = new Generated("Link", Object.class);
    writeProbe(link);
    Code begin = link.method(ACC_PUBLIC | ACC_STATIC, BEGIN);
    begin.invokeStatic(TYPE, PROBE);
    Code born = link.method(ACC_PUBLIC | ACC_STATIC, BORN);
    if (side == Side.HOST) {
      forward(begin, BEGIN);
      forward(born, BORN);
      forward(link.method(ACC_PUBLIC | ACC_STATIC, HEALTH), HEALTH);
      writeConnection(link, imagePath);
      return link.finish();
    }
    begin.invokeStatic(INSIDE, Code.methodOf(Inside.class, "endpoint"));
    beginInside(begin, 0);
    born.loadArgs();
    born.invokeStatic(INSIDE, BORN);
    born.finish();
    Code beginOn = link.method(ACC_PUBLIC | ACC_STATIC, BEGIN_ON);
    beginOn.invokeStatic(TYPE, PROBE);
    beginOn.loadArg(0);
    beginOn.invokeStatic(INSIDE, Code.methodOf(Inside.class, "endpointOf"));
    beginInside(beginOn, 1);
    return link.finish();
  }

  /** Stack: endpoint. */
  private static void beginInside(Code code, int entryArgument) {
    code.loadArg(entryArgument);
    code.invokeVirtual(Type.getType(Endpoint.class), BEGIN);
    code.finish();
  }

  private static void forward(Code code, Method method) {
    code.getStatic(TYPE, "CONNECTION", CONNECTION);
    code.loadArgs();
    code.invokeVirtual(CONNECTION, method);
    code.finish();
  }

  private static void writeConnection(Generated link, String imagePath) {
    link.field(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "CONNECTION", CONNECTION);
    Code code = link.method(ACC_STATIC, Method.getMethod("void <clinit>()"));
    code.newInstance(CONNECTION);
    code.dup();
    code.push(TYPE);
    code.push(imagePath);
    code.invokeConstructor(CONNECTION, Method.getMethod("void <init>(Class, String)"));
    code.putStatic(TYPE, "CONNECTION", CONNECTION);
    code.finish();
  }

  /**
   * A method with a huge frame, so that a stack that is nearly full overflows here, and not halfway
   * through a message. Compiled, it costs a few stores: HotSpot still checks for room to interpret
   * it, because of the branch that is never taken.
   */
  private static void writeProbe(Generated link) {
    link.field(ACC_PRIVATE | ACC_STATIC | ACC_VOLATILE, "never", ERROR);
    MethodVisitor probe = link.rawMethod(ACC_PRIVATE | ACC_STATIC, PROBE);
    Label taken = new Label();
    probe.visitFieldInsn(GETSTATIC, TYPE.getInternalName(), "never", ERROR.getDescriptor());
    probe.visitJumpInsn(Opcodes.IFNONNULL, taken);
    probe.visitInsn(Opcodes.RETURN);
    probe.visitLabel(taken);
    probe.visitFieldInsn(GETSTATIC, TYPE.getInternalName(), "never", ERROR.getDescriptor());
    probe.visitInsn(DUP);
    probe.visitVarInsn(Opcodes.ASTORE, PROBE_SLOTS - 1);
    probe.visitInsn(ATHROW);
    probe.visitMaxs(0, 0);
  }
}
