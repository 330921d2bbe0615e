package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;

import dev.cleave.enclave.hook.FolderFiles;
import dev.cleave.enclave.hook.Folders;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes the JDK's file code ask {@link Folders} first, and leave to it the paths that it covers.
 */
final class FolderPatches {
  private static final String FOLDERS = Type.getInternalName(Folders.class);
  private static final String FILES = Type.getInternalName(FolderFiles.class);
  private static final String PROVIDER = "java/nio/file/spi/FileSystemProvider";
  private static final String UNIX_PROVIDER = "sun/nio/fs/UnixFileSystemProvider#";
  private static final String PATH = "Ljava/nio/file/Path;";

  private static final List<String> PROVIDED =
      List.of(
          "newFileChannel",
          "newByteChannel",
          "newDirectoryStream",
          "createDirectory",
          "copy",
          "move",
          "isSameFile",
          "checkAccess",
          "exists",
          "readAttributes",
          "readAttributesIfExists",
          "getFileAttributeView",
          "getFileStore");

  /** These make names, so they take the way through NIO and its guards for every path. */
  private static final Set<String> ALWAYS =
      Set.of("createFileExclusively", "createDirectory", "rename");

  /** A method that first passes its arguments, from one on, to a hook that may refuse them. */
  private record Guard(String member, String hook, int local) {}

  private static final String KERNEL = "sun/nio/fs/UnixNativeDispatcher#";
  private static final List<Guard> GUARDS =
      List.of(
          new Guard(KERNEL + "copyToNativeBuffer", "refusePath", 0),
          new Guard(KERNEL + "open", "refuseOpening", 0),
          new Guard(KERNEL + "mkdir", "refuseMaking", 0),
          new Guard(KERNEL + "rename", "refuseMaking", 1),
          new Guard(KERNEL + "openat", "refuseOpeningAt", 2),
          new Guard(KERNEL + "renameat", "refuseMakingAt", 0),
          new Guard("java/io/FileInputStream#open", "refuseReader", 1),
          new Guard("java/io/FileOutputStream#open", "refuseWriter", 1),
          new Guard("java/io/RandomAccessFile#open", "refuseRandomAccess", 1));

  private FolderPatches() {}

  /** {@code find} gives the methods whose class, name and descriptor start so, to be changed. */
  static void apply(Program program, Function<String, List<MethodNode>> find) {
    Stream.concat(
            PROVIDED.stream().map(name -> UNIX_PROVIDER + name + "(" + PATH),
            Stream.of(
                "java/nio/file/Files#newOutputStream(",
                "sun/nio/fs/AbstractFileSystemProvider#readAttributes(",
                "sun/nio/fs/AbstractFileSystemProvider#delete(",
                "sun/nio/fs/AbstractFileSystemProvider#deleteIfExists(",
                "sun/nio/fs/LinuxFileSystemProvider#getFileAttributeView(",
                "sun/nio/fs/LinuxFileSystemProvider#readAttributes("))
        .flatMap(member -> find.apply(member).stream())
        .filter(method -> program.get(PROVIDER).method(method.name + method.desc) != null)
        .forEach(FolderPatches::toProvider);
    for (JavaMethod standIn : program.get(FILES).methods()) {
      if (standIn.is(ACC_PUBLIC) && !standIn.name().startsWith("to")) {
        String owner =
            standIn.descriptor().contains(PATH) ? UNIX_PROVIDER : "java/io/UnixFileSystem#";
        find.apply(owner + standIn.signature()).forEach(method -> toStandIn(method, standIn, 1));
      } else if (standIn.is(ACC_PUBLIC)) {
        find.apply("sun/nio/fs/UnixPath#" + standIn.name() + "(")
            .forEach(method -> toStandIn(method, standIn, 0));
      }
    }
    // It would map the file, and later unmap what is only a copy. Its caller then reads it.
    find.apply("java/nio/file/Files#createFileChannelLinesStream(")
        .forEach(method -> JdkPatches.returnAtOnce(method, -1));
    JavaClass hooks = program.get(FOLDERS);
    for (Guard guard : GUARDS) {
      find.apply(guard.member() + "(")
          .forEach(method -> JdkPatches.callFirst(method, hooks, guard.hook(), guard.local()));
    }
  }

  private static void toProvider(MethodNode method) {
    Type[] arguments = Type.getArgumentTypes(method.desc);
    MethodNode code = new MethodNode();
    Type[] paths = paths(arguments);
    int first = (method.access & ACC_STATIC) != 0 ? 0 : 1;
    load(code, paths, first);
    code.visitMethodInsn(
        INVOKESTATIC,
        FOLDERS,
        "provider",
        Type.getMethodDescriptor(Type.getObjectType(PROVIDER), paths),
        false);
    load(code, arguments, first);
    code.visitMethodInsn(INVOKEVIRTUAL, PROVIDER, method.name, method.desc, false);
    returnIfCovered(method, paths, first, code);
  }

  private static void toStandIn(MethodNode method, JavaMethod standIn, int firstLocal) {
    Type[] arguments = Type.getArgumentTypes(standIn.descriptor());
    MethodNode code = new MethodNode();
    load(code, arguments, firstLocal);
    code.visitMethodInsn(INVOKESTATIC, FILES, standIn.name(), standIn.descriptor(), false);
    returnIfCovered(
        method, ALWAYS.contains(standIn.name()) ? new Type[0] : paths(arguments), firstLocal, code);
  }

  /** The first argument, and the second if that is a path too. */
  private static Type[] paths(Type[] arguments) {
    return Arrays.copyOf(
        arguments, arguments.length > 1 && arguments[1].equals(arguments[0]) ? 2 : 1);
  }

  private static void load(MethodNode code, Type[] types, int firstLocal) {
    int local = firstLocal;
    for (Type type : types) {
      code.visitVarInsn(type.getOpcode(ILOAD), local);
      local += type.getSize();
    }
  }

  private static void returnIfCovered(
      MethodNode method, Type[] paths, int firstLocal, MethodNode result) {
    MethodNode code = new MethodNode();
    Label asBefore = new Label();
    load(code, paths, firstLocal);
    code.visitMethodInsn(
        INVOKESTATIC,
        FOLDERS,
        paths.length == 0 ? "guards" : "covers",
        Type.getMethodDescriptor(Type.BOOLEAN_TYPE, paths),
        false);
    code.visitJumpInsn(IFEQ, asBefore);
    code.instructions.add(result.instructions);
    code.visitInsn(Type.getReturnType(method.desc).getOpcode(IRETURN));
    code.visitLabel(asBefore);
    code.visitFrame(F_SAME, 0, null, 0, null);
    // The method's first instruction may have a frame of its own.
    code.visitInsn(NOP);
    method.instructions.insert(code.instructions);
    method.maxStack = Math.max(method.maxStack, Type.getArgumentsAndReturnSizes(method.desc) >> 2);
  }
}
