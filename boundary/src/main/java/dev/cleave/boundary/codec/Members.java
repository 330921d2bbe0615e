package dev.cleave.boundary.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * Links generated code to members that it may not name directly. Each handle is found once and is
 * then a constant, which the JIT compiler treats as a plain call or field access. That way no class
 * of the application needs rewriting in order to cross.
 */
public final class Members {
  /** Makes an object and runs no constructor. The other kinds are the JVM's reference kinds. */
  public static final int ALLOCATE = 0;

  /** Returns its argument if that is of the class. */
  public static final int CAST = -1;

  private Members() {}

  /** The bootstrap of a dynamic constant. All reference types in the result are {@code Object}. */
  public static MethodHandle handle(
      MethodHandles.Lookup caller,
      String unusedName,
      Class<?> unusedType,
      int kind,
      String ownerName,
      String name,
      String descriptor)
      throws ReflectiveOperationException {
    ClassLoader loader = caller.lookupClass().getClassLoader();
    Class<?> owner = Class.forName(ownerName, false, loader);
    if (kind == CAST) {
      return MethodHandles.identity(owner).asType(MethodType.genericMethodType(1));
    }
    MethodHandles.Lookup lookup = lookupIn(owner);
    MethodType type = MethodType.fromMethodDescriptorString(descriptor, loader);
    MethodHandle found =
        switch (kind) {
          case ALLOCATE -> allocator(owner);
          case MethodHandleInfo.REF_getField -> lookup.findGetter(owner, name, type.returnType());
          case MethodHandleInfo.REF_putField -> setter(lookup, owner.getDeclaredField(name));
          case MethodHandleInfo.REF_invokeStatic -> lookup.findStatic(owner, name, type);
          case MethodHandleInfo.REF_newInvokeSpecial -> lookup.findConstructor(owner, type);
          default -> lookup.findVirtual(owner, name, type);
        };
    return found.asFixedArity().asType(found.type().erase());
  }

  /** Has access to a class's private members. */
  public static MethodHandles.Lookup lookupIn(Class<?> type) throws IllegalAccessException {
    // In an image with a JDK of its own this class lies in java.base, which reads no other module.
    // An inherited member needs its own module read too, as an SQLException's getters do.
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Members.class.getModule().addReads(owner.getModule());
    }
    return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
  }

  /** Only a reflected field yields a setter when it is final. */
  private static MethodHandle setter(MethodHandles.Lookup lookup, Field field)
      throws IllegalAccessException {
    field.setAccessible(true);
    return lookup.unreflectSetter(field);
  }

  /** A handle of type {@code ()Object} that makes an object whose fields are all zero. */
  public static MethodHandle allocator(Class<?> type) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    MethodHandle allocate =
        MethodHandles.publicLookup()
            .findVirtual(
                unsafe, "allocateInstance", MethodType.methodType(Object.class, Class.class));
    return MethodHandles.insertArguments(allocate, 0, instance.get(null), type);
  }

  /** Throws any exception as it is, as the JVM allows. Write {@code throw unchecked(e)}. */
  public static RuntimeException unchecked(Throwable failure) {
    return Members.<RuntimeException>raise(failure);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> RuntimeException raise(Throwable failure) throws T {
    throw (T) failure;
  }
}
