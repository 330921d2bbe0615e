package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Leaf;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.codec.WireType;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.handle.Imports;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Objects that stay on their side, and cross as handles. */
public final class References {
  /** The field in which a proxy keeps its handle. */
  public static final String HANDLE_FIELD = "cleave$handle";

  private References() {}

  public static Codec trusted(WireType type) throws ReflectiveOperationException {
    return type.table().side() == Side.ENCLAVE ? new Owned(type) : new Proxied(type);
  }

  private static final class Owned extends Leaf {
    private final Exports exports;
    private final Class<?> javaClass;

    Owned(WireType type) {
      exports = type.table().exports();
      javaClass = type.javaClass();
    }

    @Override
    public void write(Object value, Message out) {
      out.writeLong(exports.export(value));
    }

    @Override
    public void retract(Object value) {
      exports.release(exports.export(value), 2);
    }

    @Override
    public Object read(Message in) {
      Object value = exports.get(in.readLong());
      if (value.getClass() != javaClass) {
        throw new Refusal("the handle does not name a " + javaClass.getName());
      }
      return value;
    }
  }

  private static final class Proxied extends Leaf {
    private final Imports imports;
    private final MethodHandle allocate;
    private final MethodHandle getHandle;
    private final MethodHandle setHandle;

    Proxied(WireType type) throws ReflectiveOperationException {
      imports = type.table().imports();
      Class<?> proxy = type.javaClass();
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(proxy, MethodHandles.lookup());
      allocate = Members.allocator(proxy);
      MethodHandle getter = lookup.findGetter(proxy, HANDLE_FIELD, long.class);
      MethodHandle setter = lookup.findSetter(proxy, HANDLE_FIELD, long.class);
      getHandle = getter.asType(getter.type().erase());
      setHandle = setter.asType(setter.type().erase());
    }

    @Override
    public void write(Object value, Message out) {
      try {
        out.writeLong((long) getHandle.invokeExact(value));
      } catch (Throwable e) {
        throw Members.unchecked(e);
      }
    }

    @Override
    public Object read(Message in) {
      long handle = in.readLong();
      Object known = imports.find(handle);
      if (known != null) {
        return known;
      }
      try {
        Object fresh = (Object) allocate.invokeExact();
        setHandle.invokeExact(fresh, handle);
        return imports.adopt(handle, fresh);
      } catch (Throwable e) {
        throw Members.unchecked(e);
      }
    }
  }
}
