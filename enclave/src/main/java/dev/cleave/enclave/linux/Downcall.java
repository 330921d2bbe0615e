package dev.cleave.enclave.linux;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import jdk.internal.access.SharedSecrets;
import jdk.internal.foreign.abi.ABIDescriptor;
import jdk.internal.foreign.abi.NativeEntryPoint;
import jdk.internal.foreign.abi.StubLocations;
import jdk.internal.foreign.abi.VMStorage;
import jdk.internal.foreign.abi.aarch64.AArch64Architecture;
import jdk.internal.foreign.abi.x64.X86_64Architecture;
import jdk.internal.loader.NativeLibrary;
import jdk.internal.loader.RawNativeLibraries;

/**
 * Calls C functions of up to seven integers. It asks the JVM for the stub itself, as {@code
 * java.lang.foreign.Linker} does in the end. The linker's general machinery would add some 1,500
 * methods to every image, and 90 ms to the start of each JVM.
 */
final class Downcall {
  static final int ARGUMENTS = 7;
  private static final int CAPTURE_ERRNO = 1 << 2;
  private static final int STACK_ALIGNMENT = 16;

  /**
   * Takes the function, the address of an int that receives {@code errno}, and the arguments. Both
   * architectures pass integers to a variadic function as to any other.
   */
  static final MethodHandle HANDLE =
      Architecture.current() == Architecture.X86_64 ? systemV() : aapcs64();

  /** It is loaded already. A search in it goes on in the system's libraries, which it needs. */
  private static final NativeLibrary LIBJAVA =
      RawNativeLibraries.newInstance(MethodHandles.lookup())
          .load(System.getProperty("java.home") + "/lib/libjava.so");

  private Downcall() {}

  /** The address of a function of the C library. */
  static long find(String name) {
    long address = LIBJAVA.find(name);
    if (address == 0) {
      throw new UnsatisfiedLinkError("the C library has no " + name);
    }
    return address;
  }

  private static MethodHandle systemV() {
    return link(
        X86_64Architecture.INSTANCE,
        X86_64Architecture.StorageType.PLACEHOLDER,
        new VMStorage[] {X86_64Architecture.Regs.r10, X86_64Architecture.Regs.r11},
        X86_64Architecture.Regs.rax,
        X86_64Architecture.Regs.rdi,
        X86_64Architecture.Regs.rsi,
        X86_64Architecture.Regs.rdx,
        X86_64Architecture.Regs.rcx,
        X86_64Architecture.Regs.r8,
        X86_64Architecture.Regs.r9,
        X86_64Architecture.stackStorage((short) Long.BYTES, 0));
  }

  private static MethodHandle aapcs64() {
    return link(
        AArch64Architecture.INSTANCE,
        AArch64Architecture.StorageType.PLACEHOLDER,
        new VMStorage[] {AArch64Architecture.Regs.r9, AArch64Architecture.Regs.r10},
        AArch64Architecture.Regs.r0,
        AArch64Architecture.Regs.r0,
        AArch64Architecture.Regs.r1,
        AArch64Architecture.Regs.r2,
        AArch64Architecture.Regs.r3,
        AArch64Architecture.Regs.r4,
        AArch64Architecture.Regs.r5,
        AArch64Architecture.Regs.r6);
  }

  private static MethodHandle link(
      jdk.internal.foreign.abi.Architecture processor,
      byte placeholder,
      VMStorage[] scratch,
      VMStorage result,
      VMStorage... arguments) {
    // Only a stub for an upcall reads these lists, which are by kind of register.
    VMStorage[][] unread = {{}, {}, {}};
    ABIDescriptor convention =
        new ABIDescriptor(
            processor,
            unread,
            unread,
            unread,
            STACK_ALIGNMENT,
            /* shadowSpace= */ 0,
            scratch[0],
            scratch[1],
            StubLocations.TARGET_ADDRESS.storage(placeholder),
            StubLocations.RETURN_BUFFER.storage(placeholder),
            StubLocations.CAPTURED_STATE_BUFFER.storage(placeholder));
    VMStorage[] places = new VMStorage[2 + ARGUMENTS];
    places[0] = convention.targetAddrStorage();
    places[1] = convention.capturedStateStorage();
    System.arraycopy(arguments, 0, places, 2, ARGUMENTS);
    Class<?>[] parameters = new Class<?>[places.length];
    Arrays.fill(parameters, long.class);
    return SharedSecrets.getJavaLangInvokeAccess()
        .nativeMethodHandle(
            NativeEntryPoint.make(
                convention,
                places,
                new VMStorage[] {result},
                MethodType.methodType(long.class, parameters),
                /* needsReturnBuffer= */ false,
                CAPTURE_ERRNO,
                /* needsTransition= */ true,
                /* usingAddressPairs= */ false));
  }
}
